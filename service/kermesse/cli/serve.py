"""`kermesse serve`. All that can go wrong is tried before the first worker starts."""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import click

from kermesse.actions.casino import returns_to_player
from kermesse.actions.house import House
from kermesse.actions.store import load_house, tended_store
from kermesse.api.app import create_app
from kermesse.api.metrics import SHARED_FOLDER_VARIABLE
from kermesse.cli.logs import SERVER_FORMAT, start_logging
from kermesse.cli.serving.listener import listen, raise_open_file_limit, url_of
from kermesse.cli.serving.supervisor import supervise
from kermesse.cli.serving.worker import AppFactory, Stop, Worker
from kermesse.settings import load_settings
from kermesse.storage.folder import os_errors

_log = logging.getLogger(__name__)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64))
def serve(host: str, port: int, workers: int) -> None:
    """Serve the API, its Swagger UI and the play page."""
    start_logging(line_format=SERVER_FORMAT)
    settings = load_settings()
    house = load_house(settings)
    raise_open_file_limit()
    with listen(host, port) as listener, ExitStack() as store:
        store.enter_context(tended_store(settings))
        _warn_of_generous_games(house)
        url = url_of(host, listener.getsockname()[1]) + settings.root_path
        worker = Worker(listener, settings.trusted_proxies, workers)
        try:
            _run(worker, partial(create_app, settings, house), url)
        finally:
            # People may have played before a worker failed, so score.txt is saved even then.
            store.close()
    _log.info("Kermesse is closed, and score.txt is saved")


def _run(worker: Worker, app_factory: AppFactory, url: str) -> None:
    def announce() -> None:
        _log.info("Kermesse is open: play at %s/ and try the API at %s/docs", url, url)

    if worker.processes == 1:
        worker.run(app_factory, Stop(), announce)
    else:
        with _shared_metrics():
            supervise(worker, app_factory, Stop(), announce)


def _warn_of_generous_games(house: House) -> None:
    for game, share in returns_to_player(house.rules).items():
        if share > 1:
            _log.warning(
                "The house pays back more than it takes at %s: %.2f times the stake (%s). "
                "KERMESSE_RULES_FILE changes that.",
                game,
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
