"""Measure in interleaved rounds, and print the medians as Markdown."""

import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks import lessons, moves, rooms, scale
from benchmarks.plan import Plan
from benchmarks.sites import Sites
from benchmarks.versions import CURRENT, export
from tests.support.postgres import Cluster, find_binaries

# Each with the rounds that it can make in about five minutes.
_PARTS = {
    "moves": (moves.run, 5),
    "scale": (scale.run, 3),
    "rooms": (rooms.run, 5),
    "lessons": (lessons.run, 5),
}


def _some_of(flag: str, name: str, choices: list[str]):
    return click.option(
        flag, name, multiple=True, type=click.Choice(choices), help="Repeatable. All by default."
    )


@click.command()
@click.option("--against", metavar="COMMIT", help="Measure this commit too, in the same rounds.")
@_some_of("--part", "parts", list(_PARTS))
@_some_of("--database", "databases", ["sqlite", "postgres"])
@_some_of("--move", "chosen_moves", list(moves.TITLES))
@click.option("--rounds", type=click.IntRange(1, 20), help="5 by default, and 3 for scale.")
@click.option("--seconds", default=3, type=click.IntRange(1, 60), show_default=True)
@click.option("--quick", is_flag=True, help="Short for --part moves --move spins.")
def main(
    against: str | None,
    parts: tuple[str, ...],
    databases: tuple[str, ...],
    chosen_moves: tuple[str, ...],
    rounds: int | None,
    seconds: int,
    quick: bool,
) -> None:
    if not shutil.which("wrk"):
        raise click.ClickException("wrk is not installed")
    if quick:
        parts, chosen_moves = ("moves",), ("spins",)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kermesse-bench-")))
        versions = [CURRENT, export(against, folder / "earlier")] if against else [CURRENT]
        clusters = _clusters(databases, stack)
        sites = {name: Sites(folder / name, cluster) for name, cluster in clusters.items()}
        played = [move for move in moves.TITLES if move in chosen_moves or not chosen_moves]
        for part in parts or _PARTS:
            run, usual_rounds = _PARTS[part]
            run(Plan(sites, versions, played, rounds or usual_rounds, seconds))


def _clusters(asked: tuple[str, ...], stack: ExitStack) -> dict[str, Cluster | None]:
    clusters: dict[str, Cluster | None] = {}
    if not asked or "sqlite" in asked:
        clusters["SQLite"] = None
    if not asked or "postgres" in asked:
        if binaries := find_binaries():
            clusters["PostgreSQL"] = stack.enter_context(Cluster(binaries))
        elif asked:
            raise click.ClickException("PostgreSQL is not installed")
        else:
            print("PostgreSQL is not installed, and is left out", file=sys.stderr)
    return clusters


main()
