"""Five minutes of every game at full load, on SQLite with 10,000 players.

Each minute it prints the server's memory, and the longest that score.txt took to show a change.
Usage: python -m benchmarks.soak
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.sites import Installation, Sites, memory_megabytes
from benchmarks.wrk import load
from tests.support.api import Api
from tests.support.waiting import eventually

_SECONDS_EACH = 15


def _seconds_until_mirrored(witness: Api, score_file: Path) -> float:
    balance = witness.play("/casino/roulette/bets", {"stake": "0.03", "number": 0})["balance"]
    line, started = f"Témoin;{balance.removesuffix('.00')};".encode(), time.perf_counter()
    eventually(lambda: line in score_file.read_bytes())
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Sites(Path(folder), None).new() as site:
        players = Installation(site, crowd=10_000).players
        server, requests = site.serve(), 0.0
        witness = server.api.sign_up("Témoin")
        for minute in range(1, 6):
            delays = []
            for what in ("spins", "keyless-spins", "pendu", "duel"):
                with ThreadPoolExecutor(1) as pool:
                    run = pool.submit(load, server.url, what, players, _SECONDS_EACH)
                    while not run.done():
                        delays.append(_seconds_until_mirrored(witness, site.score_file))
                requests += run.result().per_second * _SECONDS_EACH
            print(
                f"minute {minute}: {requests:,.0f} requests, "
                f"{memory_megabytes(server, 'VmRSS'):.0f} MB, score.txt within {max(delays):.2f} s"
            )


if __name__ == "__main__":
    main()
