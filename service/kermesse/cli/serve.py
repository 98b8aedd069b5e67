"""`kermesse serve`: the app of `kermesse.asgi`, with limits on its connections."""

import logging
import os
import shutil
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from jeux.rules.house import HouseRules
from kermesse.actions.house import House
from kermesse.actions.maintenance.store import open_store_to_serve
from kermesse.api.metrics import SHARED_FOLDER_VARIABLE
from kermesse.catalogue import CASINO_GAMES
from kermesse.cli.host_link import link_to
from kermesse.files.rules import load_rules
from kermesse.logs import server_log
from kermesse.network import own_address, url_of
from kermesse.program import command_line
from kermesse.server.listener import listen, raise_open_file_limit
from kermesse.server.supervisor import supervise
from kermesse.server.worker import Stop, Worker
from kermesse.settings import Settings, load_settings
from kermesse.storage.folder import os_errors
from kermesse.storage.served_url import ServedUrl

# For each way to listen on every interface.
_LOOPBACK_OF = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}

_log = logging.getLogger(__name__)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64))
@click.option("--open", "opens", is_flag=True, help="Open the host's page in a browser.")
@server_log()
def serve(host: str, port: int, workers: int, opens: bool) -> None:
    """Serve the API, its Swagger UI, the play page and the host's page."""
    settings = load_settings()
    rules = load_rules(settings.rules_file)
    raise_open_file_limit()
    with listen(host, port) as listener, ExitStack() as stack:
        port = listener.getsockname()[1]
        url = url_of(_LOOPBACK_OF.get(host, host), port) + settings.root_path

        def announce() -> None:
            served_url = ServedUrl(settings.data_dir)
            served_url.keep(url)
            stack.callback(served_url.forget)
            _warn_of_generous_games(rules)
            _tell_the_ways_in(settings, port if host in _LOOPBACK_OF else None)
            _log.info("Kermesse is open: play at %s/ and try the API at %s/docs", url, url)
            if opens:
                # A text browser would hold the server up.
                threading.Thread(target=_open, args=[link_to(url, settings)], daemon=True).start()

        worker = Worker(listener, settings, workers)
        if workers == 1:
            worker.run(Stop(), announce)
        else:
            # A migration or an import is done once, here. The last save outlives failed workers.
            with (
                open_store_to_serve(settings, House(rules, (), settings.claim_imported)),
                _shared_metrics(),
            ):
                supervise(worker, Stop(), announce)
    _log.info("Kermesse is closed")


def _tell_the_ways_in(settings: Settings, port_open_to_all: int | None) -> None:
    if settings.public_url:
        _log.info("Players come to %s/", settings.public_url)
    elif port_open_to_all and (address := own_address()):
        _log.info("Players come to %s%s/", url_of(address, port_open_to_all), settings.root_path)
    _log.info("For the host's page, run: %s", command_line("host-link"))


def _open(link: str) -> None:
    if not webbrowser.open(link):
        _log.warning("No browser could be opened. Run: %s", command_line("host-link"))


def _warn_of_generous_games(rules: HouseRules) -> None:
    for game in CASINO_GAMES:
        if (share := game.return_to_player(rules)) > 1:
            _log.warning(
                "The house pays back more than it takes at %s: %.2f times the stake (%s). "
                "KERMESSE_RULES_FILE changes that.",
                game.name,
                share,
                share,
            )


@contextmanager
def _shared_metrics() -> Iterator[None]:
    with os_errors("cannot make a temporary folder for the workers' metrics"):
        folder = tempfile.mkdtemp(prefix="kermesse-metrics-")
    os.environ[SHARED_FOLDER_VARIABLE] = folder
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
