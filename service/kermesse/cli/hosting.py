"""What the host's commands share: finding a room, asking first, and reading a list."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce, wraps
from pathlib import Path
from typing import Any, get_args

import click

from kermesse.actions.context import find_room
from kermesse.actions.maintenance.store import Store, open_store
from kermesse.actions.players import board
from kermesse.errors import NotFound, OperatorError
from kermesse.files.choices import NOTHING_SAID, Choices, Separator, to_choices
from kermesse.files.text import quote
from kermesse.files.words import WordList, load_words
from kermesse.settings import Settings
from kermesse.storage.queries.rooms import MAIN
from kermesse.system.program import command_line

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]

FILE = click.Path(readable=False, path_type=Path)

room_option = click.option(
    "--room", "slug", default=MAIN, show_default=True, metavar="ID", help="The room."
)
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@contextmanager
def store_with_room(settings: Settings, slug: str, *, create: bool = False) -> Iterator[Store]:
    """Open the store, and refuse if it has no such room.

    A new database would have no room but the main one, so `create` is for that room alone.
    """
    with open_store(settings, create=create and slug == MAIN) as store:
        try:
            with store.database.read() as tx:
                find_room(tx, slug)
        except NotFound:
            listing = command_line("room", "list")
            raise OperatorError(f"there is no room {quote(slug)}: see {listing}") from None
        yield store


def confirm(store: Store, slug: str, deed: str) -> None:
    """Ask before a deed, whose words read on into the room's name, with no transaction open."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise OperatorError(f"there is no terminal to ask on: add --yes to {deed} the room {slug}")
    with store.reading(slug) as here:
        size = board.read_casino_board(here, board.Window(limit=1))["total"]
    question = f"{deed.capitalize()} the room {slug} ({here.room.title}; players: {size:,})?"
    click.confirm(question, abort=True, err=True)


def combine(*decorators: _Decorator) -> _Decorator:
    """Make one decorator of several options, which `--help` then lists in this order."""
    return lambda command: reduce(lambda inner, each: each(inner), reversed(decorators), command)


def list_options(roles: Sequence[str]) -> _Decorator:
    """Give a command the options that say how to read its list, gathered as `said`."""

    def gather(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            said = to_choices(roles, *map(given.pop, Choices._fields))
            command(said=said, **given)

        return run

    roles_help = f"Each column's role, between commas: {', '.join(roles)}, or nothing to skip it."
    return combine(
        click.option("--sheet", metavar="NAME", help="The list's sheet, in a workbook."),
        click.option(
            "--separator",
            type=click.Choice(get_args(Separator)),
            metavar="SIGN",
            help=f"What divides its lines, one of: {' '.join(get_args(Separator))}",
        ),
        click.option("--header/--no-header", default=None, help="Whether its first row is labels."),
        click.option("--columns", metavar="ROLES", help=roles_help),
        gather,
    )


def read_words(file: Path | None, said: Choices) -> WordList | None:
    """Read the word list of `--words`, and print its notes."""
    if file is None and said != NOTHING_SAID:
        raise OperatorError("--sheet, --separator, --header and --columns go with --words FILE")
    return load_words(file, lambda note: click.echo(note, err=True), said) if file else None
