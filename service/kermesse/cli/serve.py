"""`kermesse serve`: the games, or an app built on them, with limits on its connections."""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import click

from kermesse.actions.maintenance.store import load_house, open_store_to_serve
from kermesse.api.app import create_app
from kermesse.api.http.metrics import SHARED_FOLDER_VARIABLE
from kermesse.api.service import kermesse_apps
from kermesse.cli.announcements import announced
from kermesse.server.listener import listen, raise_open_file_limit
from kermesse.server.own_app import import_app
from kermesse.server.supervisor import supervise
from kermesse.server.worker import Stop, Worker
from kermesse.settings import load_settings
from kermesse.storage.folder import os_errors
from kermesse.system.logs import server_log

_log = logging.getLogger(__name__)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64))
@click.option("--open", "opens", is_flag=True, help="Open the host's page in a browser.")
@click.option(
    "--app", "app_name", metavar="MODULE:NAME", help="Your app: from create_app, or mounting one."
)
@server_log()
def serve(host: str, port: int, workers: int, opens: bool, app_name: str | None) -> None:
    """Serve the API, its Swagger UI, the play page and the host's page."""
    make_app = partial(import_app, app_name) if app_name else partial(create_app, load_settings())
    app = make_app()
    raise_open_file_limit()
    with listen(host, port) as listener, ExitStack() as stack:
        port = listener.getsockname()[1]

        def announce() -> None:
            for mount_path, games in kermesse_apps(app).items():
                stack.enter_context(announced(games, host, port, mount_path, opens))

        worker = Worker(listener, workers, takes_websockets=bool(app_name))
        if workers == 1:
            worker.run(app, Stop(), announce)
        else:
            # A migration or an import is done once, here. The last save outlives failed workers.
            for games in kermesse_apps(app).values():
                games.state.house = load_house(games.state.settings)
                stack.enter_context(open_store_to_serve(games.state.settings, games.state.house))
            with _shared_metrics():
                supervise(worker, make_app, Stop(), announce)
    _log.info("Kermesse is closed")


@contextmanager
def _shared_metrics() -> Iterator[None]:
    with os_errors("cannot make a temporary folder for the workers' metrics"):
        folder = tempfile.mkdtemp(prefix="kermesse-metrics-")
    os.environ[SHARED_FOLDER_VARIABLE] = folder
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
