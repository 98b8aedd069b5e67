"""`kermesse play`: the boards, the way in, the menu, and the boards again."""

import logging
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx

from jeux import User
from jeux._terminal.console import INTERRUPTIONS, printable, say
from jeux.rules.errors import Refusal
from kermesse.client.calls import Client
from kermesse.client.remote import remote_client, to_server_url
from kermesse.system.logs import start_logging
from kermesse.terminal.boards import show_boards
from kermesse.terminal.entrance import enter
from kermesse.terminal.menu import offer_games
from kermesse.terminal.room import PLAIN_TITLE, read_room


@click.command("play")
@click.option(
    "--url", type=to_server_url, metavar="URL", help="Play on this server, not on the data folder."
)
@click.option("--room", "slug", metavar="ID", help="Play in this room, not in the main one.")
def play(url: httpx.URL | None, slug: str | None) -> None:
    """Play the games in the terminal, in French."""
    start_logging(logging.WARNING)
    try:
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
    from kermesse.actions.hosting.rooms import to_room_id

    return remote_client(url.copy_with(path=f"{url.path.rstrip('/')}/rooms/{to_room_id(slug)}"))


@contextmanager
def _local(slug: str | None) -> Iterator[httpx.Client]:
    # These bring the whole service, which a remote player should not wait for.
    from kermesse.actions.maintenance.score_files import warn_of_unknown_names
    from kermesse.actions.maintenance.store import is_stray_folder
    from kermesse.api.app import create_app
    from kermesse.cli.hosting import store_with_room
    from kermesse.client.in_process import in_process_client
    from kermesse.settings import load_settings
    from kermesse.storage.folder import DataFolder
    from kermesse.storage.queries.rooms import MAIN

    settings = load_settings()
    with ExitStack() as stack:
        if slug is not None:
            stack.enter_context(store_with_room(settings, slug, create=True))
        if is_stray_folder(settings):
            # The app keeps a score.txt, which has no place in this folder.
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            settings = settings.model_copy(update={"data_dir": scratch})
        elif slug in (None, MAIN):
            say(f"Le tableau des scores est dans {DataFolder(settings.data_dir).score_file}")
        http = stack.enter_context(in_process_client(create_app(settings)))
        warn_of_unknown_names(settings)
        if slug is not None:
            http.base_url = http.base_url.join(f"/rooms/{slug}")
        yield http


def _visit(client: Client) -> None:
    room = read_room(client)
    if room.title != PLAIN_TITLE:
        say("", room.title)
    if not room.is_closed:
        show_boards(client, room)
    session = enter(client, is_closed=room.is_closed)
    with client.signed_in(session):
        user = User(session["player"]["name"], session["player"]["balance"])
        if room.is_closed:
            show_boards(client, room, user.name)
        with suppress(*INTERRUPTIONS):
            offer_games(client, user, room)
        show_boards(client, read_room(client), user.name)
        say(f"À bientôt, {user.name} !")
