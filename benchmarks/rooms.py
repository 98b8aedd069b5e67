"""What rooms cost: a great many of them, and one that is very large. For the current code only."""

import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from benchmarks.figures import LOAD_COLUMNS, Figures, print_table
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import CROWD, BenchSite, Sites, memory_megabytes, score_lines
from benchmarks.wrk import Player, load, warm_up
from tests.support.api import ok
from tests.support.waiting import eventually

_IN_USE, _MANY = 1_000, 10_000
_TOGETHER, _APART = f"{_IN_USE:,} players in one room", f"{_IN_USE:,} rooms of one player"
_BOARDS = {"casino": "/players", "pendu": "/pendu/board", "duel": "/rpg/board"}
_LARGE = "foule"
_SPIN = "/casino/slots/spin"


class _Host:
    """A new server, and whoever holds its key."""

    def __init__(self, site: BenchSite) -> None:
        self.site, self._key = site, secrets.token_hex(32)
        self.server = site.serve(host_key=self._key)

    def send(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self._key}"}
        return ok(self.server.api.client.request(method, path, json=body, headers=headers))

    def create_room(self, room: str, starting_balance: int = 10_000) -> None:
        rules = {"players": {"starting_balance": starting_balance}}
        self.send("POST", "/host/rooms", {"id": room, "rules": rules})

    def admit(self, room: str, number: int) -> Player:
        visitor = {"external_id": str(number), "name": f"Joueur {number}"}
        session = self.send("POST", f"/rooms/{room}/host/sessions", visitor)
        return Player(session["token"], f"/rooms/{room}")

    def admit_alone(self, number: int) -> Player:
        """No two of these rooms have the same rules, so no cache can serve both."""
        self.create_room(f"salle-{number}", starting_balance=10_001 + number)
        return self.admit(f"salle-{number}", number)

    def spin(self, player: Player) -> Any:
        headers = {
            "Authorization": f"Bearer {player.token}",
            "Idempotency-Key": secrets.token_hex(16),
        }
        return self.server.api.client.post(player.room_path + _SPIN, headers=headers)


def run(plan: Plan) -> None:
    figures, facts = Figures(), []

    def note(database: str, measured: dict[str, str]) -> None:
        for fact, value in measured.items():
            facts.append([f"{database}, {fact}", value])
            print(*facts[-1], sep=": ", file=sys.stderr)

    for database, sites in plan.databases.items():
        with _hosting(sites) as host:
            _measure_spread(host, plan, database, figures)
        with _hosting(sites) as host:
            _fill_large_room(host)
            _measure_boards(host, plan, database, figures)
            note(database, _season_and_deletion(host))
        with _hosting(sites) as host:
            note(database, _memory(host))

    print_table(
        ["Spins", *LOAD_COLUMNS, "Share of one room"],
        figures.rows(plan.databases, [_TOGETHER, _APART], against=_TOGETHER),
    )
    print_table(
        [f"A board's top page, {CROWD:,} players", *LOAD_COLUMNS, "Times the casino's p50"],
        figures.rows(plan.databases, _BOARDS, against="casino", field="p50_ms"),
    )
    print_table(["Rooms", "Measured"], facts)


@contextmanager
def _hosting(sites: Sites) -> Iterator[_Host]:
    with sites.new() as site:
        yield _Host(site)


def _for_each(count: int, work: Callable[[int], Any]) -> list[Any]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(count)))


def _measure_spread(host: _Host, plan: Plan, database: str, figures: Figures) -> None:
    # Not `main`, which would also pay for writing score.txt.
    host.create_room("ensemble")
    players = {
        _TOGETHER: _for_each(_IN_USE, lambda number: host.admit("ensemble", number)),
        _APART: _for_each(_IN_USE, host.admit_alone),
    }
    host.site.settle()
    for group in players.values():
        warm_up(host.server.url, group)
    for round_number in range(plan.rounds):
        for case in in_turn(list(players), round_number):
            measured = load(host.server.url, "spins", players[case], plan.seconds)
            figures.add((database, case), measured)


def _fill_large_room(host: _Host) -> None:
    """Everyone is on all three boards, with scores that are often tied, as real ones are."""
    site, file = host.site, host.site.folder / "foule.txt"
    host.create_room(_LARGE)
    file.write_text(score_lines(CROWD))
    site.run("import-scores", file, "--room", _LARGE).check_returncode()
    for board in ("pendu", "duel"):
        site.sql(
            "INSERT INTO scores (player_id, season, board, score, room_id, name_key) "
            f"SELECT id, 1, '{board}', 1 + id % 100, room_id, name_key FROM players"
        )
    site.sql(
        "INSERT INTO board_sizes (room_id, season, board, size) "
        "SELECT room_id, season, board, count(*) FROM scores GROUP BY room_id, season, board"
    )
    site.settle()
    for board, path in _BOARDS.items():
        if (total := host.send("GET", f"/rooms/{_LARGE}{path}")["total"]) != CROWD:
            raise SystemExit(f"The {board} board has {total} players, not {CROWD}")


def _measure_boards(host: _Host, plan: Plan, database: str, figures: Figures) -> None:
    reader = [host.admit(_LARGE, 0)]
    for round_number in range(plan.rounds):
        for board in in_turn(list(_BOARDS), round_number):
            figures.add((database, board), load(host.server.url, _BOARDS[board], reader, 1))


def _season_and_deletion(host: _Host) -> dict[str, str]:
    neighbour = host.admit_alone(0)
    return {
        f"a new season for {CROWD:,} players": _disturbance(
            host,
            neighbour,
            change=lambda: host.send("POST", f"/rooms/{_LARGE}/host/seasons", {}),
            work_left="SELECT 1 FROM rooms WHERE resetting_after IS NOT NULL",
        ),
        "that room's deletion": _disturbance(
            host,
            neighbour,
            change=lambda: host.send("DELETE", f"/host/rooms/{_LARGE}"),
            work_left="SELECT 1 FROM rooms WHERE slug IS NULL",
        ),
    }


def _disturbance(host: _Host, neighbour: Player, change: Callable[[], Any], work_left: str) -> str:
    """The neighbour spins in another room until the change has left no work behind."""
    over, waits, statuses = threading.Event(), [], []

    def keep_spinning() -> None:
        while not over.is_set():
            sent = time.perf_counter()
            statuses.append(host.spin(neighbour).status_code)
            waits.append(time.perf_counter() - sent)

    with ThreadPoolExecutor(1) as pool:
        spinning, started = pool.submit(keep_spinning), time.perf_counter()
        try:
            change()
            answered = time.perf_counter() - started
            with host.site.connect() as connection:
                eventually(lambda: not connection.execute(work_left).fetchall(), seconds=600)
            finished = time.perf_counter() - started
        finally:
            over.set()
    spinning.result()
    if unexpected := set(statuses) - {200, 503}:
        raise SystemExit(f"Spins in another room were answered {unexpected}")
    return (
        f"answered in {answered:.2f} s, finished in {finished:.1f} s; of {len(waits):,} spins in "
        f"another room, the slowest took {max(waits) * 1000:.0f} ms, "
        f"and {statuses.count(503)} got a 503"
    )


def _memory(host: _Host) -> dict[str, str]:
    _for_each(_MANY, lambda number: ok(host.spin(host.admit_alone(number))))
    peak = memory_megabytes(host.server, "VmHWM")
    return {f"peak memory with {_MANY:,} rooms, all played in": f"{peak:.0f} MB"}
