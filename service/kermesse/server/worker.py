"""One process that serves the app until it is asked to stop."""

import gc
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from typing import Any

import uvicorn
from starlette.applications import Starlette

from kermesse.api.service import kermesse_apps
from kermesse.errors import OperatorError
from kermesse.server.capacity import Capacity
from kermesse.server.connection import Connection
from kermesse.server.event_loop import EVENT_LOOP
from kermesse.server.memory import share_one_heap
from kermesse.threads import gil

SECONDS_TO_FINISH_REQUESTS = 8


class Stop:
    """Notes the signals that end the server, which would otherwise skip the last save."""

    def __init__(self) -> None:
        self.is_asked = False

    def catch_signals(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not under_nohup:
                signal.signal(number, self.ask)

    def ask(self, *_: object) -> None:
        self.is_asked = True


@dataclass(frozen=True)
class Worker:
    """Runs an app under uvicorn. It can be pickled, and so sent to another process."""

    listener: socket.socket
    processes: int
    takes_websockets: bool

    def run(self, app: Starlette, stop: Stop, on_open: Callable[[], None]) -> None:
        share_one_heap()
        gil.is_ours_to_tune = True
        trusted_proxies: list[str] = []
        for games in kermesse_apps(app).values():
            games.state.listens_on_loopback = ip_address(self.listener.getsockname()[0]).is_loopback
            trusted_proxies += games.state.settings.trusted_proxies
        config = uvicorn.Config(
            app,
            lifespan="off",
            workers=self.processes,
            loop=EVENT_LOOP,
            http=partial(Connection, Capacity()),  # type: ignore[arg-type]
            ws="auto" if self.takes_websockets else "none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(trusted_proxies),
            forwarded_allow_ips=trusted_proxies,
            timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
            # Longer than a proxy keeps an idle connection, so that none is closed under it.
            timeout_keep_alive=75,
        )
        _Server(config, app, stop, on_open).run([self.listener])


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, app: Starlette, stop: Stop, on_open: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._app = app
        self._stop = stop
        self._on_open = on_open
        self._lifespan_state: dict[str, Any] = {}

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would log a failed start as a traceback, and skip the end at a second Ctrl-C.
        async with self._app.router.lifespan_context(self._app) as state:
            self._lifespan_state.update(state or {})
            self._require_the_games_started()
            # Not before: a long import may be interrupted.
            self._stop.catch_signals()
            await super().serve(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.lifespan.state.update(self._lifespan_state)
        await super().startup(sockets)

    async def main_loop(self) -> None:
        # Moves waiting for a commit outlive young collections, and would set off full ones.
        gc.freeze()
        gc.set_threshold(20_000)
        self._on_open()
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_asked

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # This releases the requests that wait for an event.
        for games in kermesse_apps(self._app).values():
            games.state.is_stopping = True
        await super().shutdown(sockets)

    def _require_the_games_started(self) -> None:
        for path, games in kermesse_apps(self._app).items():
            if not games.state.kermesse_services:
                raise OperatorError(
                    f"the games at {path}/ were not started: "
                    "give the app that mounts them lifespan=games.router.lifespan_context"
                )
