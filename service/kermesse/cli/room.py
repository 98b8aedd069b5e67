"""`kermesse room`: create, change, list and delete rooms, and replace their keys."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import click

from kermesse.actions.answers import Page
from kermesse.actions.hosting import rooms
from kermesse.actions.maintenance import upkeep
from kermesse.actions.maintenance.store import open_store
from kermesse.actions.play import stalls
from kermesse.cli.hosting import (
    FILE,
    combine,
    confirm,
    store_with_room,
    yes_option,
)
from kermesse.cli.lists import list_options, read_words
from kermesse.cli.seasons import describe_season
from kermesse.errors import MainRoom, OperatorError, RoomTaken
from kermesse.files.choices import WORD_ROLES, Choices
from kermesse.files.rules import load_own_rules
from kermesse.settings import load_settings
from kermesse.storage.queries.rooms import MAIN
from kermesse.system.program import command_line

_CLOSED_HELP = "No sign-up, and no board before signing in."

_id_argument = click.argument("slug", metavar="ID")
_choice_options = combine(
    click.option("--title", help="What its players see. At first, its id."),
    click.option("--rules", type=FILE, metavar="FILE", help="Its own house rules."),
    click.option("--words", type=FILE, metavar="FILE", help="Its own words for pendu."),
    list_options(WORD_ROLES),
    click.option(
        "--stalls",
        "stall_names",
        metavar="NAMES",
        help=f"The open games, of {','.join(stalls.NAMES)}, or none.",
    ),
    click.option(
        "--boards",
        type=click.Choice([*get_args(rooms.Boards), "default"]),
        help="Who reads its boards. By default, players in a closed room, or else everyone.",
    ),
    click.option(
        "--self-deletion/--no-self-deletion",
        default=None,
        help="Whether players may delete their own accounts. At first, unless it is closed.",
    ),
)


@click.group("room")
def room() -> None:
    """Create, change, list and delete rooms."""


@room.command("create")
@_id_argument
@click.option("--closed", is_flag=True, default=None, help=_CLOSED_HELP)
@_choice_options
@click.option("--seed", help="Deals every player the same luck. It cannot be changed.")
def create(slug: str, seed: str | None, **given: Any) -> None:
    """Create a room. Its key is the last word printed.

    ID has 1 to 40 characters of a-z, 0-9 and -.
    """
    settings, slug = load_settings(), rooms.to_room_id(slug)
    seed = None if seed is None else rooms.to_seed(seed)
    choices = _read_choices(**given)
    with open_store(settings) as store:
        try:
            with store.changing(MAIN) as main:
                created = rooms.create(main, slug, seed, choices)
        except RoomTaken:
            setting = command_line("room", "set")
            raise OperatorError(f"the room {slug} exists already: see {setting}") from None
        click.echo(f"The room {slug} is at {settings.root_path}/rooms/{slug}/")
        click.echo(f"Its key, shown this once: {created['key']}")


@room.command("set")
@_id_argument
@click.option("--closed/--open", default=None, help=_CLOSED_HELP)
@_choice_options
@click.option("--server-rules", is_flag=True, help="Go back to the server's rules.")
@click.option("--server-words", is_flag=True, help="Go back to the server's words.")
def change(slug: str, server_rules: bool, server_words: bool, **given: Any) -> None:
    """Change a room, at once. What is not named stays as it is."""
    for what, is_the_servers in ("rules", server_rules), ("words", server_words):
        if given[what] and is_the_servers:
            raise OperatorError(f"give either --{what} or --server-{what}, not both")
    choices = _read_choices(**given)
    if server_rules:
        choices["rules"] = None
    if server_words:
        choices["words"] = None
    if not choices:
        manual = command_line("room", "set", "--help")
        raise OperatorError(f"no option says what to change: see {manual}")
    with store_with_room(load_settings(), slug) as store, store.changing(slug) as here:
        rooms.change(here, choices)
    click.echo(f"Set in the room {slug}: {', '.join(choices)}")


@room.command("list")
def list_rooms() -> None:
    """List the rooms, oldest first."""
    with store_with_room(load_settings(), MAIN) as store, store.reading(MAIN) as main:
        newest_first = rooms.read_list(main, Page(rooms.MAX_ROOMS, None))["items"]
    width = max(len(each["id"]) for each in newest_first)
    for each in reversed(newest_first):
        click.echo(f"{each['id']:<{width}}  {each['title']} ({', '.join(_traits(each))})")


@room.command("key")
@_id_argument
def renew_key(slug: str) -> None:
    """Make a new key for a room. Its earlier one ends."""
    with store_with_room(load_settings(), slug) as store:
        with store.changing(slug) as here:
            key = rooms.renew_key(here)["key"]
        click.echo(f"The new key of the room {slug}, shown this once: {key}")


@room.command("delete")
@_id_argument
@yes_option
def delete(slug: str, yes: bool) -> None:
    """Delete a room and all that it holds, for good."""
    if slug == MAIN:
        raise MainRoom
    with store_with_room(load_settings(), slug) as store:
        if not yes:
            confirm(store, slug, "delete")
        with store.changing(MAIN) as main:
            rooms.delete(main, slug)
        click.echo(f"The room {slug} is deleted")
        upkeep.finish_deletions(store.database)


def _read_choices(
    title: str | None,
    closed: bool | None,
    rules: Path | None,
    words: Path | None,
    said: Choices,
    stall_names: str | None,
    boards: rooms.Boards | Literal["default"] | None,
    self_deletion: bool | None,
) -> rooms.Choices:
    choices: rooms.Choices = {}
    if title is not None:
        choices["title"] = rooms.to_title(title)
    if closed is not None:
        choices["closed"] = closed
    if rules:
        choices["rules"] = load_own_rules(rules)
    if word_list := read_words(words, said):
        choices["words"] = rooms.to_own_words(word_list)
    if stall_names is not None:
        chosen = stall_names.lower().replace(",", " ").split() or [stall_names]
        choices["stalls"] = stalls.to_stalls([] if chosen == ["none"] else chosen)
    if boards:
        choices["boards"] = None if boards == "default" else boards
    if self_deletion is not None:
        choices["self_deletion"] = self_deletion
    return choices


def _traits(shown: rooms.Room) -> Iterator[str]:
    yield "closed" if shown["closed"] else "open"
    if shown["seeded"]:
        yield "seeded"
    if len(shown["stalls"]) < len(stalls.NAMES):
        yield f"only {' and '.join(shown['stalls'])}" if shown["stalls"] else "no stall"
    if shown["boards"]:
        yield f"boards for {shown['boards']}"
    if not shown["self_deletion"]:
        yield "no self-deletion"
    yield describe_season(shown["season"])
