"""Measure in interleaved rounds, and print the medians as Markdown."""

import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks import lessons, moves, rooms, scale
from benchmarks.neighbours import report as neighbours
from benchmarks.plan import Plan
from benchmarks.sites import Sites
from benchmarks.versions import CURRENT, current_on, export
from benchmarks.wrk import CONNECTIONS
from tests.support.postgres import Cluster, find_binaries

# Each with its usual rounds, and the seconds of each load.
_PARTS = {
    "speed": (moves.run, 5, 3),
    "scale": (scale.run, 3, 3),
    "rooms": (rooms.run, 5, 3),
    "lessons": (lessons.run, 5, 3),
    "neighbours": (neighbours.run, 1, 2),
}


def _some_of(flag: str, name: str, choices: list[str] | list[int]):
    return click.option(
        flag, name, multiple=True, type=click.Choice(choices), help="Repeatable. All by default."
    )


@click.command()
@click.option("--against", metavar="COMMIT", help="Measure this commit too, in the same rounds.")
@click.option(
    "--python",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="Serve the checkout with this Python. The commit of --against keeps the usual one.",
)
@_some_of("--part", "parts", list(_PARTS))
@_some_of("--database", "databases", ["sqlite", "postgres"])
@_some_of("--load", "chosen_moves", list(moves.TITLES))
@_some_of("--workers", "workers", list(moves.WORKERS))
@click.option(
    "--route", "routes", multiple=True, metavar="ID", help="For neighbours: only this operation."
)
@click.option(
    "--connections",
    default=CONNECTIONS,
    type=click.IntRange(1, 512),
    show_default=True,
    help="For neighbours: how many a flood has.",
)
@click.option("--rounds", type=click.IntRange(1, 20), help="5; for scale 3, and for neighbours 1.")
@click.option("--seconds", type=click.IntRange(1, 60), help="Of each load: 3; for neighbours 2.")
@click.option("--quick", is_flag=True, help="Short for --part speed --load spins --workers 1.")
def main(
    against: str | None,
    python: Path | None,
    parts: tuple[str, ...],
    databases: tuple[str, ...],
    chosen_moves: tuple[str, ...],
    workers: tuple[int, ...],
    routes: tuple[str, ...],
    connections: int,
    rounds: int | None,
    seconds: int | None,
    quick: bool,
) -> None:
    if not shutil.which("wrk"):
        raise click.ClickException("wrk is not installed")
    if quick:
        parts, chosen_moves, workers = ("speed",), ("spins",), (1,)
    current = current_on(python) if python else CURRENT
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kermesse-bench-")))
        versions = [current, export(against, folder / "earlier")] if against else [current]
        clusters = _clusters(databases, stack)
        sites = {name: Sites(folder / name, cluster, current) for name, cluster in clusters.items()}
        played = [move for move in moves.TITLES if move in chosen_moves or not chosen_moves]
        for part in parts or _PARTS:
            run, usual_rounds, usual_seconds = _PARTS[part]
            lengths = rounds or usual_rounds, seconds or usual_seconds
            run(
                Plan(
                    sites, versions, played, workers or moves.WORKERS, routes, connections, *lengths
                )
            )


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
