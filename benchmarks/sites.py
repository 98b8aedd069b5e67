"""The installations that are measured.

They are set up through HTTP, commands and plain SQL alone, so that any commit can be.
"""

import os
import random
import re
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.versions import CURRENT, Version
from benchmarks.wrk import CONNECTIONS, Player
from kermesse.values.passwords import hash_password
from tests.support.api import PASSWORD, ok
from tests.support.postgres import Cluster
from tests.support.site import ROOT, Server, Site
from tests.support.waiting import eventually, free_port, is_listening

CROWD = 100_000
POOREST = "Foule0"


class BenchSite(Site):
    """A site whose players have money to spare, and whose rate limiter never refuses."""

    def __init__(self, folder: Path, database_url: str | None, version: Version) -> None:
        super().__init__(folder, database_url)
        self._version = version
        self.settings |= {"moves_per_minute": 10_000_000, "host_key": secrets.token_hex(32)}
        self.use_rules("[players]\nstarting_balance = 10_000")

    def serve(self, *arguments: str, **options: Any) -> Server:
        """Start a whole program, since a fork would have the checkout's code."""
        command = [self._version.python, "-m", "kermesse"]
        return super().serve(*arguments, command=command, **options)

    def environment(self, **settings: Any) -> dict[str, str]:
        path = f"{self._version.source}{os.pathsep}{ROOT}"
        # The user's own settings could name their real database.
        chosen = {f"KERMESSE_{name.upper()}" for name in self.settings | settings}
        return {
            name: value
            for name, value in super().environment(**settings).items()
            if name in chosen or not name.upper().startswith("KERMESSE_")
        } | {"PYTHONPATH": path}

    def quiesce(self) -> None:
        """Vacuum and checkpoint now, or PostgreSQL would in the middle of a measurement."""
        if self.database_url:
            self.sql("VACUUM ANALYZE")
            self.sql("CHECKPOINT")

    def database_megabytes(self) -> float:
        if self.database_url:
            return self.sql("SELECT pg_database_size(current_database())")[0][0] / 1e6
        return self.sqlite_file.stat().st_size / 1e6


class Sites:
    """Makes sites under one folder, on one kind of database."""

    def __init__(self, folder: Path, cluster: Cluster | None, usual: Version = CURRENT) -> None:
        self._folders = (folder / str(number) for number in count())
        self._cluster = cluster
        self._usual = usual

    @contextmanager
    def new(self, version: Version | None = None) -> Iterator[BenchSite]:
        with ExitStack() as stack:
            url = stack.enter_context(self._cluster.database()) if self._cluster else None
            yield stack.enter_context(BenchSite(next(self._folders), url, version or self._usual))


class Installation:
    """64 players, among `crowd` others who come from score.txt."""

    def __init__(self, site: BenchSite, crowd: int = 0) -> None:
        self.site = site
        self.peak_megabytes = 0.0
        site.score_file.write_text(score_lines(crowd))
        started = time.perf_counter()
        with self.serving() as server:
            self.first_start_seconds = time.perf_counter() - started
            self.players = sign_up_players(server)

    @contextmanager
    def serving(self) -> Iterator[Server]:
        """Serve for this block alone, so that its chores disturb no other's measurement."""
        server = self.site.serve()
        yield server
        self.peak_megabytes = max(self.peak_megabytes, memory_megabytes(server, "VmHWM"))
        server.stop()


def sign_up_players(server: Server) -> list[Player]:
    # Not through `server.api`, which holds answers against the current OpenAPI document.
    bodies = ({"name": f"Joueur {number}", "password": PASSWORD} for number in range(CONNECTIONS))
    return [Player(ok(server.api.client.post("/players", json=body))["token"]) for body in bodies]


def memory_megabytes(server: Server, field: str) -> float:
    """Read the server's memory: VmRSS is what it holds now, and VmHWM its most."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


@contextmanager
def serving_baseline(python: str) -> Iterator[str]:
    port = free_port()
    command = [python, "-m", "uvicorn", "benchmarks.baseline:app", f"--port={port}"]
    with subprocess.Popen([*command, "--no-access-log", "--log-level=warning"]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def score_lines(players: int) -> str:
    """Write a board with real hashes. The first is the poorest, whose rank costs most."""
    amounts, password_hash = random.Random(0), hash_password(PASSWORD, 220_000)
    return "".join(
        f"Foule{number};{number and amounts.randrange(1, 100_000)};{password_hash}\n"
        for number in range(players)
    )
