"""What the host's commands share: finding a room, and asking first."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import click

from kermesse.actions.context import find_room
from kermesse.actions.maintenance.store import Store, open_store
from kermesse.errors import NotFound, OperatorError
from kermesse.files.text import quote
from kermesse.settings import Settings
from kermesse.storage.queries import board
from kermesse.storage.queries.rooms import MAIN
from kermesse.system.program import command_line

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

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
        size = board.wealth(here.tx, here.room.id).size()
    question = (
        f"{deed[0].upper()}{deed[1:]} the room {slug} ({here.room.title}; players: {size:,})?"
    )
    click.confirm(question, abort=True, err=True)


def combine(*decorators: Decorator) -> Decorator:
    """Make one decorator of several options, which `--help` then lists in this order."""
    return lambda command: reduce(lambda inner, each: each(inner), reversed(decorators), command)
