"""Measure every case in each round, beside the baseline, and print the medians as Markdown."""

import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from statistics import median

import click

from benchmarks.sites import (
    CONNECTIONS,
    POOREST,
    Installation,
    Sites,
    database_megabytes,
    serving_baseline,
)
from benchmarks.wrk import Load, load
from tests.support.postgres import Cluster, find_binaries

CROWD, LONG_LEDGER = 100_000, 1_000_000


class Bench:
    def __init__(self, seconds: int) -> None:
        self.loads: dict[str, list[Load]] = defaultdict(list)
        self._seconds = seconds

    def measure(
        self,
        case: str,
        serving: Callable[[], AbstractContextManager[str]],
        what: str,
        tokens: list[str],
    ) -> None:
        with serving() as url:
            load(url, what, tokens, seconds=1)
            self.loads[case].append(load(url, what, tokens, self._seconds if tokens[1:] else 2))
        print(case, self.loads[case][-1], file=sys.stderr)

    def row(self, case: str, field: str, against: str) -> str:
        """The ratio is taken within each round, where the machine was in the same mood."""
        loads = self.loads[case]
        pairs = zip(loads, self.loads[against], strict=True)
        ratios = [getattr(ours, field) / getattr(theirs, field) for ours, theirs in pairs]
        per_second, p50_ms, p99_ms = map(median, zip(*loads, strict=True))
        return (
            f"| {case} | {per_second:,.0f} | {p50_ms:.2f} | {p99_ms:.2f} | "
            f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) |"
        )


class Cases:
    """All that is measured on one kind of database."""

    def __init__(self, name: str, sites: Sites, bench: Bench, quick: bool) -> None:
        self._name, self._sites, self._bench = name, sites, bench
        self._moves = ["spins"] if quick else ["spins", "keyed-spins", "pendu", "duel"]
        self._large: dict[str, Installation] = {}
        self.facts: list[str] = []
        if not quick:
            self._prepare_large()

    def measure(self) -> None:
        for what in self._moves:
            small = Installation(self._sites.new())
            self._bench.measure(f"{self._name}, {what}", small.serving, what, small.tokens)
        for case, large in self._large.items():
            self._bench.measure(case, large.serving, "spins", large.tokens)
        if self._large:
            for case, what in self._lookups().items():
                self._bench.measure(case, self._crowded.serving, what, self._crowded.tokens[:1])

    def against_baseline(self) -> list[str]:
        return [
            self._bench.row(f"{self._name}, {m}", "per_second", "Baseline") for m in self._moves
        ]

    def against_small(self) -> list[str]:
        return [self._bench.row(case, "per_second", f"{self._name}, spins") for case in self._large]

    def against_a_spin(self) -> list[str]:
        lookups = list(self._lookups()) if self._large else []
        return [self._bench.row(case, "p50_ms", lookups[0]) for case in lookups]

    def sizes(self) -> list[str]:
        if not self._large:
            return []
        peak = f"| {self._name}, peak memory with {CROWD:,} players, import included |"
        return [*self.facts, f"{peak} {self._crowded.peak_megabytes:.0f} MB |"]

    def _lookups(self) -> dict[str, str]:
        return {
            f"{self._name}, a spin": "spins",
            f"{self._name}, the board's top page": "/players",
            f"{self._name}, the poorest player's rank": f"/players/{POOREST}",
        }

    def _prepare_large(self) -> None:
        tenth = Installation(self._sites.new(), crowd=CROWD // 10).first_start_seconds
        self._crowded = Installation(self._sites.new(), crowd=CROWD)
        whole = self._crowded.first_start_seconds
        long = Installation(self._sites.new(), rounds=LONG_LEDGER)
        self._large = {
            f"{self._name}, {CROWD:,} players": self._crowded,
            f"{self._name}, {LONG_LEDGER:,} ledger rows": long,
        }
        self.facts = [
            f"| {self._name}, start-up importing {CROWD:,} lines against {CROWD // 10:,} | "
            f"{whole:.1f} s against {tenth:.1f} s: {whole / tenth:.1f} times |",
            f"| {self._name}, disk after {LONG_LEDGER:,} spins | "
            f"{database_megabytes(long.site):.0f} MB |",
        ]


def _table(columns: list[str], rows: list[str]) -> None:
    if rows:
        print("", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|", *rows, sep="\n")


@click.command()
@click.option("--rounds", default=5, type=click.IntRange(1, 20), show_default=True)
@click.option("--seconds", default=6, type=click.IntRange(1, 60), show_default=True)
@click.option("--quick", is_flag=True, help="Only spins on a small database.")
def main(rounds: int, seconds: int, quick: bool) -> None:
    if not shutil.which("wrk"):
        raise click.ClickException("wrk is not installed")
    bench = Bench(seconds)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kermesse-bench-")))
        clusters = {"SQLite": None}
        if binaries := find_binaries():
            clusters["PostgreSQL"] = stack.enter_context(Cluster(binaries))
        else:
            print("PostgreSQL is not installed, and is left out", file=sys.stderr)
        kinds = [
            Cases(name, stack.enter_context(Sites(folder / name, cluster)), bench, quick)
            for name, cluster in clusters.items()
        ]
        for _ in range(rounds):
            bench.measure("Baseline", serving_baseline, "spins", ["0" * 64] * CONNECTIONS)
            for cases in kinds:
                cases.measure()

    figures = ["Requests a second", "p50, ms", "p99, ms"]
    _table(
        ["64 connections", *figures, "Share of the baseline"],
        [bench.row("Baseline", "per_second", "Baseline")]
        + [row for cases in kinds for row in cases.against_baseline()],
    )
    _table(
        ["Spins on a large database", *figures, "Share of a small one"],
        [row for cases in kinds for row in cases.against_small()],
    )
    _table(
        [f"One connection, {CROWD:,} players", *figures, "Times a spin's p50"],
        [row for cases in kinds for row in cases.against_a_spin()],
    )
    _table(["Size", "Measured"], [row for cases in kinds for row in cases.sizes()])


main()
