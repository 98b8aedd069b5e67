"""Prometheus metrics. With several workers, each writes to files that any of them can add up."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics(Collector):
    def __init__(self, score_file: Path) -> None:
        self._score_file = score_file
        self._own = own = CollectorRegistry()
        requests = Counter(
            "kermesse_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        latency = Histogram(
            "kermesse_request_seconds",
            "Time taken to answer.",
            ["method", "route"],
            buckets=_SECONDS,
            registry=own,
        )
        moves = Counter("kermesse_moves", "Moves played, not replays.", ["game"], registry=own)
        self._commits = Histogram(
            "kermesse_commit_moves",
            "Moves that shared one commit.",
            buckets=(1, 2, 4, 8, 16, 32, 64, 128),
            registry=own,
        )
        # Labels are few, and finding a series by them costs more than counting in it.
        self._requests = cache(requests.labels)
        self._latency = cache(latency.labels)
        self._moves = cache(moves.labels)

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._latency(method, route).observe(seconds)

    def count_move(self, game: str) -> None:
        self._moves(game).inc()

    def count_commit(self, moves: int) -> None:
        self._commits.observe(moves)

    def render(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        if SHARED_FOLDER_VARIABLE in os.environ:
            yield from MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        else:
            yield from self._own.collect()
        with suppress(OSError):
            yield GaugeMetricFamily(
                "kermesse_score_file_age_seconds",
                "Time since score.txt was last written. It grows while the board does not change.",
                time.time() - self._score_file.stat().st_mtime,
            )
