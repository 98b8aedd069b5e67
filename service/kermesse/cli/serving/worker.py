"""One process that serves the app until it is asked to stop."""

import gc
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI

from kermesse.cli.serving.connection import Connection

SECONDS_TO_FINISH_REQUESTS = 8

AppFactory = Callable[[], FastAPI]


class Stop:
    """Notes the signals that end the server, which would otherwise skip the last save."""

    def __init__(self) -> None:
        self.is_asked = False
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not under_nohup:
                signal.signal(number, self.ask)

    def ask(self, *_: object) -> None:
        self.is_asked = True


@dataclass(frozen=True)
class Worker:
    """It can be pickled, and so run in another process."""

    listener: socket.socket
    trusted_proxies: list[str]
    processes: int

    def run(self, create_app: AppFactory, stop: Stop, on_open: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app,
            factory=True,
            workers=self.processes,
            http=Connection,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(self.trusted_proxies),
            forwarded_allow_ips=self.trusted_proxies,
            timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
            # Longer than a proxy keeps an idle connection, so that none is closed under it.
            timeout_keep_alive=75,
        )
        _Server(config, stop, on_open).run([self.listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop: Stop, on_open: Callable[[], None]) -> None:
        super().__init__(config)
        self._stop = stop
        self._on_open = on_open

    async def main_loop(self) -> None:
        # Moves waiting for a commit outlive young collections, and would set off full ones.
        gc.freeze()
        gc.set_threshold(20_000)
        self._on_open()
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_asked
