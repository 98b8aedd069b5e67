"""`kermesse serve`. All that can go wrong is tried before the first worker starts."""

import gc
import logging
import multiprocessing
import os
import shutil
import signal
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess

import click
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from kermesse.actions.casino import returns_to_player
from kermesse.actions.seat import House
from kermesse.actions.store import load_house, tended_store
from kermesse.api.app import create_app
from kermesse.api.metrics import SHARED_FOLDER_VARIABLE
from kermesse.cli.logs import SERVER_FORMAT, start_logging
from kermesse.errors import OperatorError
from kermesse.settings import Settings, load_settings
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
    with _listen(host, port) as listener, tended_store(settings):
        _warn_of_generous_games(house)
        config = uvicorn.Config(
            partial(_create_worker_app, settings, house),
            factory=True,
            workers=workers,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_graceful_shutdown=8,
            # Longer than a proxy keeps an idle connection, so that none is closed under it.
            timeout_keep_alive=75,
        )
        # Uvicorn raises the signal again once it has stopped, but score.txt is yet to be saved.
        server = uvicorn.Server(config)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        url = _url(host, listener.getsockname()[1]) + settings.root_path
        _log.info("Kermesse is open: play at %s/ and try the API at %s/docs", url, url)
        if workers == 1:
            server.run([listener])
        else:
            with _shared_metrics():
                Multiprocess(config, [listener]).run()
    _log.info("Kermesse is closed, and score.txt is saved")


def _create_worker_app(settings: Settings, house: House) -> FastAPI:
    start_logging(line_format=SERVER_FORMAT)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    app = create_app(settings, house)
    # Moves waiting for a commit outlive young collections, and would set off full ones.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def _stop_with(parent: BaseProcess) -> None:
    """A worker that outlived its parent would hold the port, with nobody to save score.txt."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise OperatorError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None


def _url(host: str, port: int) -> str:
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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
