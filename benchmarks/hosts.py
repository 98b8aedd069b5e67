"""A server as its host sees it: rooms, one of them very large, and what that does to the others."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import httpx

from benchmarks.sites import CROWD, BenchSite, Sites, score_lines
from benchmarks.wrk import Player
from tests.support.api import ok
from tests.support.waiting import eventually

BOARDS = {"casino": "/players", "pendu": "/pendu/board", "duel": "/rpg/board"}
LARGE = "foule"

_SPIN = "/casino/slots/spin"


class Host:
    """A new server, and whoever holds its key."""

    def __init__(self, site: BenchSite) -> None:
        self.site = site
        self.server = site.serve()

    def restart(self) -> None:
        """Kill the server, and start another at the same address."""
        self.server.kill()
        self.server = self.site.serve(f"--port={httpx.URL(self.server.url).port}")

    def send(self, method: str, path: str, body: object = None) -> Any:
        return ok(self.request(method, path, body))

    def request(self, method: str, path: str, body: object = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.site.settings['host_key']}"}
        client = self.server.api.client
        return client.request(method, path, json=body, headers=headers).raise_for_status()

    def create_room(self, room: str, starting_balance: int = 10_000) -> None:
        rules = {"players": {"starting_balance": starting_balance}}
        self.send("POST", "/host/rooms", {"id": room, "rules": rules})

    def admit(self, room: str, number: int) -> Player:
        visitor = {"external_id": str(number), "name": f"Joueur {number}"}
        session = self.send("POST", f"/rooms/{room}/host/sessions", visitor)
        return Player(session["token"], f"/rooms/{room}")

    def admit_alone(self, number: int) -> Player:
        """Make a room for one player, with rules that no other has, so that no cache serves two."""
        self.create_room(f"salle-{number}", starting_balance=10_001 + number)
        return self.admit(f"salle-{number}", number)

    def spin(self, player: Player) -> Any:
        headers = {
            "Authorization": f"Bearer {player.token}",
            "Idempotency-Key": secrets.token_hex(16),
        }
        return self.server.api.client.post(player.room_path + _SPIN, headers=headers)


@contextmanager
def hosting(sites: Sites) -> Iterator[Host]:
    with sites.new() as site:
        yield Host(site)


def for_each(count: int, work: Callable[[int], Any]) -> list[Any]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(count)))


def fill_large_room(host: Host, slug: str = LARGE, size: int = CROWD) -> None:
    file = host.site.folder / "foule.txt"
    host.create_room(slug)
    file.write_text(score_lines(size))
    host.site.run("import-scores", file, "--room", slug).check_returncode()


def put_on_boards(
    host: Host, season: int, pendu_score: str = "1 + id % 100", slug: str = LARGE, size: int = CROWD
) -> None:
    """Put a large room on all three boards, with scores that are often tied, as real ones are."""
    site = host.site
    room = f"room_id = (SELECT id FROM rooms WHERE slug = '{slug}')"
    for board, score in ("pendu", pendu_score), ("duel", "1 + id % 100"):
        site.sql(
            "INSERT INTO scores (player_id, season, board, score, room_id, name_key) "
            f"SELECT id, {season}, '{board}', {score}, room_id, name_key FROM players WHERE {room}"
        )
    site.sql(
        "INSERT INTO board_sizes (room_id, season, board, size) "
        f"SELECT room_id, season, board, count(*) FROM scores WHERE {room} AND season = {season} "
        "GROUP BY room_id, season, board"
    )
    site.quiesce()
    for board, path in BOARDS.items():
        if (total := host.send("GET", f"/rooms/{slug}{path}")["total"]) != size:
            raise SystemExit(f"The {board} board has {total} players, not {size}")


def disturbance(
    host: Host, neighbour: Player, change: Callable[[], Any], work_left: str = ""
) -> str:
    """Time a neighbour's spins in another room, until the change has left no work behind."""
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
            times = f"answered in {time.perf_counter() - started:.2f} s"
            if work_left:
                with host.site.connect() as connection:
                    eventually(lambda: not connection.execute(work_left).fetchall(), seconds=600)
                times += f", finished in {time.perf_counter() - started:.1f} s"
        finally:
            over.set()
    spinning.result()
    if unexpected := set(statuses) - {200, 503}:
        raise SystemExit(f"Spins in another room were answered {unexpected}")
    return (
        f"{times}; of {len(waits):,} spins in another room, the slowest took "
        f"{max(waits) * 1000:.0f} ms, and {statuses.count(503)} got a 503"
    )
