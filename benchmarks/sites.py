"""The installations that are measured: small, crowded, or with a long ledger."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from jeux.rules.draws import sha256_hex
from kermesse.actions import casino
from kermesse.actions.seat import take_seat
from kermesse.actions.store import load_house, open_store
from kermesse.passwords import hash_password
from kermesse.settings import Settings
from kermesse.storage.schema import ledger
from tests.support.postgres import Cluster
from tests.support.site import Server, Site
from tests.support.waiting import eventually, free_port, is_listening

CONNECTIONS = 64
POOREST = "Foule0"


class Installation:
    """64 players with money to spare, among `crowd` others, who have played `rounds` in all."""

    def __init__(self, site: Site, crowd: int = 0, rounds: int = 0) -> None:
        self.site = site
        site.settings["moves_per_minute"] = 10_000_000
        site.use_rules("[players]\nstarting_balance = 10_000")
        site.score_file.write_text(_score_lines(crowd))
        started = time.perf_counter()
        server = site.serve()
        self.first_start_seconds = time.perf_counter() - started
        self.peak_megabytes = 0.0
        self.tokens = [server.api.sign_up(f"Joueur {n}").token for n in range(CONNECTIONS)]
        self._stop(server)
        self._spin(rounds)

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Only the server being measured runs, so that no other one's chores disturb it."""
        server = self.site.serve()
        yield server.url
        self._stop(server)

    def _stop(self, server: Server) -> None:
        self.peak_megabytes = max(self.peak_megabytes, memory_megabytes(server, "VmHWM"))
        server.stop()

    def _spin(self, rounds: int) -> None:
        """Real spins without HTTP, for a 64th of the rounds. Their rows are then copied."""
        settings = Settings(**self.site.settings)
        house, hashes = load_house(settings), list(map(sha256_hex, self.tokens))
        with open_store(settings) as store:
            for number in range(rounds // 64):
                with store.database.write() as tx:
                    casino.spin(take_seat(tx, house, hashes[number % CONNECTIONS], lock=True))
        columns = ", ".join(column.name for column in ledger.columns if column.name != "id")
        for _ in range(6):
            self.site.sql(
                f"INSERT INTO ledger ({columns}) "
                f"SELECT {columns} FROM ledger WHERE kind = 'slots' ORDER BY id"
            )
        if self.site.database_url:
            # PostgreSQL would otherwise do these in the middle of some other measurement.
            self.site.sql("VACUUM ANALYZE")
            self.site.sql("CHECKPOINT")


class Sites(ExitStack):
    """Makes sites under one folder, and ends all that runs on them."""

    def __init__(self, folder: Path, cluster: Cluster | None) -> None:
        super().__init__()
        self._folders = (folder / str(number) for number in count())
        self._cluster = cluster

    def new(self) -> Site:
        url = self.enter_context(self._cluster.database()) if self._cluster else None
        return self.enter_context(Site(next(self._folders), url))


def memory_megabytes(server: Server, field: str) -> float:
    """VmRSS is what it holds now, and VmHWM the most that it has held."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


def database_megabytes(site: Site) -> float:
    if site.database_url:
        return site.sql("SELECT pg_database_size(current_database())")[0][0] / 1e6
    return site.sqlite_file.stat().st_size / 1e6


@contextmanager
def serving_baseline() -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "benchmarks.baseline:app", f"--port={port}"]
    with subprocess.Popen([*command, "--no-access-log", "--log-level=warning"]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _score_lines(players: int) -> str:
    """Everyone has a hash, as on a real board. The first is the poorest, whose rank costs most."""
    amounts, password_hash = random.Random(0), hash_password("barbe à papa", 220_000)
    return "".join(
        f"Foule{number};{number and amounts.randrange(1, 100_000)};{password_hash}\n"
        for number in range(players)
    )
