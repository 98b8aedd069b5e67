"""`kermesse add-players`: a roster goes in, and a slip comes out for each newcomer."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from kermesse.actions.context import InRoom
from kermesse.actions.maintenance.score_files import some_names
from kermesse.actions.maintenance.store import Store
from kermesse.actions.players import members
from kermesse.cli import output
from kermesse.cli.hosting import FILE, room_option, store_with_room, yes_option
from kermesse.cli.lists import list_options, read_roster
from kermesse.errors import NameTaken, OperatorError
from kermesse.files.choices import NAME_ROLES, Choices
from kermesse.settings import load_settings
from kermesse.storage.folder import DataFolder
from kermesse.storage.queries import players
from kermesse.storage.queries.rooms import MAIN
from kermesse.system.program import command_line
from kermesse.values.passwords import generate_password, hash_password


@click.command("add-players")
@click.argument("file", type=FILE)
@click.option("--output", "slips", type=FILE, metavar="FILE", help="Add the lines to this file.")
@list_options(NAME_ROLES)
@room_option
@yes_option
def add_players(file: Path, slips: Path | None, said: Choices, slug: str, yes: bool) -> None:
    """Add the newcomers of a roster, and print their passwords.

    FILE has one name a line, or a table with the columns Nom and Prénom. Standard output gets one
    name;password line for each new player, and nothing else. Passwords are shown this once.
    """
    settings = load_settings()
    has_database = settings.database_url or DataFolder(settings.data_dir).sqlite_file.exists()
    if slug == MAIN and not has_database:
        raise _too_public(slug)
    with store_with_room(settings, slug) as store:
        with store.reading(slug) as here:
            if not here.room.closed and here.room.boards is None:
                raise _too_public(slug)
        roster = read_roster(file, said, yes)
        with store.reading(slug) as here:
            newcomers = _find_newcomers(here, roster.names)
        iterations = settings.password_iterations
        added = _add_all(store, slug, newcomers, iterations, slips) if newcomers else 0
    left_out = sum(note.is_fault for note in roster.notes)
    _tell(f"Players added to the room {slug}: {added}. Lines left out: {left_out}.")


def _too_public(slug: str) -> OperatorError:
    closed = command_line("room", "create", "ID", "--closed")
    chosen = command_line("room", "set", slug, "--boards", "everyone")
    return OperatorError(
        f"the room {slug} would show these names to anyone: run {closed} and give --room ID, "
        f"or if that is what you want, run {chosen}"
    )


def _find_newcomers(here: InRoom, names: list[str]) -> list[str]:
    known: list[str] = []
    newcomers: list[str] = []
    for name in names:
        (known if players.by_name(here.tx, here.room.id, name) else newcomers).append(name)
    members.require_places_for(here, len(newcomers))
    if known:
        _tell(f"Already in the room, and left as they are: {some_names(known)}")
    if retired := players.retired_among(here.tx, here.room.id, newcomers):
        _tell(f"Deleted or renamed earlier, and added afresh: {some_names(sorted(retired))}")
    return newcomers


def _add_all(store: Store, slug: str, names: list[str], iterations: int, file: Path | None) -> int:
    # On a terminal, the slips are their own progress.
    is_watched = file is None and sys.stdout is not None and sys.stdout.isatty()
    label = f"Adding players to {slug}"
    with (
        output.appending(file) as write,
        click.progressbar(
            names, label=label, show_pos=True, file=sys.stderr, hidden=is_watched
        ) as progress,
    ):
        return sum(_add(store, slug, name, iterations, write) for name in progress)


def _add(
    store: Store, slug: str, name: str, iterations: int, write: Callable[[bytes], None]
) -> bool:
    """Print a slip, then add its player: a crash never leaves a player without one."""
    password = generate_password()
    password_hash = hash_password(password, iterations)
    write(f"{name};{password}\n".encode())
    try:
        with store.changing(slug) as here:
            members.add(here, name, password_hash)
    except NameTaken:
        _tell(f"The line of {name} is void: somebody took that name meanwhile.")
        return False
    except BaseException:
        _tell(f"{name} may not have been added. If another run prints that name, its line holds.")
        raise
    return True


def _tell(line: str) -> None:
    click.echo(line, err=True)
