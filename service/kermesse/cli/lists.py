"""What the commands that read a list share: its options, and telling how it was read."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from kermesse.cli.hosting import Decorator, combine
from kermesse.errors import OperatorError
from kermesse.files.choices import NOTHING_SAID, Choices, Separator, to_choices
from kermesse.files.rosters import Roster, parse_roster
from kermesse.files.tables import Table
from kermesse.files.text import Note, escape, quote, read_file, summarise, unusable
from kermesse.files.words import WordEntry, WordList, parse_words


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
        click.option("--sheet", metavar="NAME", help="The list's sheet, if several hold data."),
        click.option(
            "--separator",
            type=click.Choice(get_args(Separator)),
            metavar="SIGN",
            help=f"What divides its lines, one of: {' '.join(get_args(Separator))}",
        ),
        click.option("--header/--no-header", default=None, help="Whether its first row is titles."),
        click.option("--columns", metavar="ROLES", help=roles_help),
        gather,
    )


def read_words(file: Path | None, said: Choices, yes: bool = False) -> WordList | None:
    """Read the word list of `--words`, and tell how."""
    if file is None:
        if said != NOTHING_SAID:
            raise OperatorError("--sheet, --separator, --header and --columns go with --words FILE")
        return None
    (entries, notes), table = read_file(file, lambda data: parse_words(data, said))
    words = WordList(entries, summarise(notes))
    _review(file, table, "word", list(map(_describe, entries)), words.notes, yes)
    return words


def read_roster(file: Path, said: Choices, yes: bool) -> Roster:
    """Read a roster, and tell how."""
    roster, table = read_file(file, lambda data: parse_roster(data, said))
    _review(file, table, "name", list(map(quote, roster.names)), roster.notes, yes)
    return roster


def _describe(entry: WordEntry) -> str:
    word = quote(" / ".join([entry.as_written, *entry.also]))
    return f"{word} (clue: {quote(entry.clue)})" if entry.clue else word


def _review(
    file: Path, table: Table, noun: str, entries: list[str], notes: list[Note], yes: bool
) -> None:
    """Print the notes and what was read. On a terminal, ask before a doubtful reading is used."""
    if table.sheet.names and not table.sheet.name:
        sheets = ", ".join(map(quote, table.sheet.names))
        raise unusable(file, f"several sheets hold data; give --sheet, one of {sheets}")
    name = escape(str(file))
    for note in notes:
        click.echo(f"{name}, {note}", err=True)
    if not entries:
        cure = f"write one {noun} a line, or give --columns"
        raise unusable(file, f"the file has no usable {noun}; {cure}")
    ends = f"from {entries[0]} to {entries[-1]}" if entries[1:] else entries[0]
    click.echo(f"{name}, {noun}s read: {len(entries):,}, {ends}", err=True)
    if any(note.is_doubt for note in notes):
        click.echo("To read it otherwise: --header, --no-header, --separator, --columns", err=True)
        if not yes and sys.stdin and sys.stdin.isatty():
            click.confirm("This reading is doubtful. Use it?", abort=True, err=True)
