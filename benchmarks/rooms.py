"""What rooms cost: a great many of them, and one that is very large. For the current code only."""

from benchmarks.figures import LOAD_COLUMNS, Facts, Figures, print_table
from benchmarks.hosts import (
    LARGE,
    Host,
    disturbance,
    fill_large_room,
    for_each,
    hosting,
    put_on_boards,
)
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import CROWD, POOREST, memory_megabytes
from benchmarks.wrk import load, warm_up
from tests.support.api import ok

_IN_USE, _MANY = 1_000, 10_000
_TOGETHER, _APART = f"{_IN_USE:,} players in one room", f"{_IN_USE:,} rooms of one player"


def run(plan: Plan) -> None:
    figures, facts = Figures(), Facts()
    for database, sites in plan.databases.items():
        with hosting(sites) as host:
            _measure_spread(host, plan, database, figures)
        with hosting(sites) as host:
            fill_large_room(host)
            put_on_boards(host, season=1)
            facts.add(database, _disturbances(host))
        with hosting(sites) as host:
            facts.add(database, _memory(host))

    print_table(
        ["Spins", *LOAD_COLUMNS, "Share of one room"],
        figures.rows(plan.databases, [_TOGETHER, _APART], against=_TOGETHER),
    )
    print_table(["Rooms", "Measured"], facts.rows)


def _measure_spread(host: Host, plan: Plan, database: str, figures: Figures) -> None:
    # Not `main`, which would also pay for writing score.txt.
    host.create_room("ensemble")
    players = {
        _TOGETHER: for_each(_IN_USE, lambda number: host.admit("ensemble", number)),
        _APART: for_each(_IN_USE, host.admit_alone),
    }
    host.site.quiesce()
    for group in players.values():
        warm_up(host.server.url, group)
    for round_number in range(plan.rounds):
        for case in in_turn(list(players), round_number):
            measured = load(host.server.url, "spins", players[case], plan.seconds)
            figures.add((database, case), measured)


def _disturbances(host: Host) -> dict[str, str]:
    neighbour = host.admit_alone(0)
    is_untidy = "SELECT 1 FROM pragma_user_version WHERE user_version < 2"
    return {
        f"the erasure of one of {CROWD:,} players": disturbance(
            host,
            neighbour,
            change=lambda: host.send("DELETE", f"/rooms/{LARGE}/host/players/{POOREST}"),
            work_left="" if host.site.database_url else is_untidy,
        ),
        f"a new season for {CROWD:,} players": disturbance(
            host,
            neighbour,
            change=lambda: host.send("POST", f"/rooms/{LARGE}/host/seasons", {}),
            work_left="SELECT 1 FROM rooms WHERE resetting_after IS NOT NULL",
        ),
        "that room's deletion": disturbance(
            host,
            neighbour,
            change=lambda: host.send("DELETE", f"/host/rooms/{LARGE}"),
            work_left="SELECT 1 FROM rooms WHERE slug IS NULL",
        ),
    }


def _memory(host: Host) -> dict[str, str]:
    for_each(_MANY, lambda number: ok(host.spin(host.admit_alone(number))))
    peak = memory_megabytes(host.server, "VmHWM")
    return {f"peak memory with {_MANY:,} rooms, all played in": f"{peak:.0f} MB"}
