"""What the commands that read a list share: its options, and telling how it was read."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from kermesse.cli.hosting import Decorator, combine
from kermesse.errors import OperatorError
from kermesse.files.choices import NOTHING_SAID, Choices, Separator, to_choices
from kermesse.files.words import WordList, load_words


def list_options(roles: Sequence[str]) -> Decorator:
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
