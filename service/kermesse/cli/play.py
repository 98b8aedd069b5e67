"""`kermesse play`: the boards, the way in, the menu, and the boards again."""

import logging
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

import click
import httpx

from jeux import User
from jeux._terminal.console import INTERRUPTIONS, printable, say
from jeux._terminal.table import Answer
from jeux.rules.errors import Refusal
from kermesse.cli.boards import show_boards
from kermesse.cli.client import Client
from kermesse.cli.entrance import enter
from kermesse.cli.logs import start_logging
from kermesse.cli.menu import offer_games
from kermesse.cli.remote import remote_client, to_server_url
from kermesse.errors import NotFound

_PLAIN_FAIR = {"title": "Kermesse", "closed": False, "season": None}


@click.command("play")
@click.option(
    "--url", type=to_server_url, metavar="URL", help="Play on this server, not on the data folder."
)
@click.option("--room", "slug", metavar="ID", help="Play in this room, not in the main one.")
def play(url: httpx.URL | None, slug: str | None) -> None:
    """Play the four games in the terminal, in French."""
    start_logging(logging.WARNING)
    try:
        # Ctrl-C is caught inside the client's block, which saves score.txt only if it ends well.
        with _remote(url, slug) if url else _local(slug) as http, suppress(*INTERRUPTIONS):
            _visit(Client(http, on_delay=lambda cause: say(cause.message)))
    except Refusal as refusal:
        raise SystemExit(printable(refusal.message)) from None


def _remote(url: httpx.URL, slug: str | None) -> AbstractContextManager[httpx.Client]:
    if slug is None:
        return remote_client(url)
    if re.search("/rooms/[^/]+/?$", url.path):
        raise click.UsageError("--url names a room already: leave --room out")
    # It brings the whole service, which other remote players should not wait for.
    from kermesse.actions.rooms import to_room_id

    return remote_client(url.copy_with(path=f"{url.path.rstrip('/')}/rooms/{to_room_id(slug)}"))


@contextmanager
def _local(slug: str | None) -> Iterator[httpx.Client]:
    # These bring the whole service, which a remote player should not wait for.
    from kermesse.cli.hosting import store_with_room
    from kermesse.cli.in_process import in_process_client
    from kermesse.settings import load_settings

    settings = load_settings()
    if slug is None:
        with in_process_client(settings) as http:
            yield http
    else:
        with store_with_room(settings, slug, create=True), in_process_client(settings) as http:
            http.base_url = http.base_url.join(f"/rooms/{slug}")
            yield http


def _visit(client: Client) -> None:
    room = _read_room(client)
    if room["title"] != _PLAIN_FAIR["title"]:
        say("", room["title"])
    if not room["closed"]:
        show_boards(client)
    session = enter(client, is_closed=room["closed"])
    with client.signed_in(session):
        user = User(session["player"]["name"], session["player"]["balance"])
        if room["closed"]:
            show_boards(client, user.name)
        with suppress(*INTERRUPTIONS):
            offer_games(client, user, room["season"])
        show_boards(client, user.name)
        say(f"À bientôt, {user.name} !")


def _read_room(client: Client) -> Answer:
    try:
        return client.get("/room")
    except NotFound:
        # An older server has no rooms. If it is the room that is missing, its board will say so.
        return _PLAIN_FAIR
