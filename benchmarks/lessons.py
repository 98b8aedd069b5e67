"""What a word contest costs: its guesses, its board, and what its host reads."""

import random
import time
from statistics import median

from benchmarks.figures import LOAD_COLUMNS, Facts, Figures, print_table
from benchmarks.hosts import (
    BOARDS,
    LARGE,
    Host,
    disturbance,
    fill_large_room,
    for_each,
    hosting,
    put_on_boards,
)
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import CROWD, POOREST
from benchmarks.wrk import CONNECTIONS, load, warm_up
from jeux.rules.pendu.words import built_in_levels
from kermesse.actions.play.word_contests import MAX_WORDS

_ORDINARY, _CONTEST = "ordinary", "in a word contest"
_PUPILS, _LESSON_WORDS = 30, 12

# Of the level that an ordinary game starts at, so that both kinds of game are as long.
_WORDS = [
    {"word": word, "clue": "Une définition comme on en écrit pour sa classe"}
    for word in random.Random(0).sample(built_in_levels()[0], MAX_WORDS)
]


def run(plan: Plan) -> None:
    figures, facts = Figures(), Facts()
    for database, sites in plan.databases.items():
        with hosting(sites) as host:
            _measure_guesses(host, plan, database, figures)
        with hosting(sites) as host:
            _play_a_lesson(host)
            facts.add(database, _reads_of_a_class(host))
            _fill_a_large_contest(host)
            reader = [host.admit(LARGE, 0)]
            for round_number in range(plan.rounds):
                for board in in_turn(list(BOARDS), round_number):
                    figures.add((database, board), load(host.server.url, BOARDS[board], reader, 1))
            facts.add(database, _reads_of_a_crowd(host))

    print_table(
        ["Pendu guesses", *LOAD_COLUMNS, "Share of ordinary ones"],
        figures.rows(plan.databases, [_ORDINARY, _CONTEST], against=_ORDINARY),
    )
    print_table(
        [f"A board's top page, {CROWD:,} players", *LOAD_COLUMNS, "Times the casino's p50"],
        figures.rows(plan.databases, BOARDS, against="casino", field="p50_ms"),
    )
    print_table(["A host's reads", "Measured"], facts.rows)


def _measure_guesses(host: Host, plan: Plan, database: str, figures: Figures) -> None:
    rooms = {_ORDINARY: ("libre", {}), _CONTEST: ("concours", {"words": _WORDS})}
    players = {}
    for case, (room, _) in rooms.items():
        host.create_room(room)
        players[case] = [host.admit(room, number) for number in range(CONNECTIONS)]
        warm_up(host.server.url, players[case])
    for round_number in range(plan.rounds):
        for case in in_turn(list(rooms), round_number):
            room, season = rooms[case]
            # A new one each time, or the players would run out of words.
            host.send("POST", f"/rooms/{room}/host/seasons", season)
            figures.add(
                (database, case), load(host.server.url, "pendu", players[case], plan.seconds)
            )


def _play_a_lesson(host: Host) -> None:
    """Have a class meet every word, with six letters tried before it is found."""
    host.create_room("classe")
    words = [each["word"] for each in _WORDS[:_LESSON_WORDS]]
    season = {"words": [{"word": word, "clue": word} for word in words]}
    host.send("POST", "/rooms/classe/host/seasons", season)

    def play(number: int) -> None:
        pupil = host.server.api.holding(host.admit("classe", number).token)
        for _ in words:
            game = pupil.play("/rooms/classe/pendu/games")
            for guess in [*({"letter": letter} for letter in "wkxyze"), {"word": game["clue"]}]:
                pupil.post(f"/rooms/classe/pendu/games/{game['id']}/guesses", guess)

    for_each(_PUPILS, play)


def _fill_a_large_contest(host: Host) -> None:
    """Give everyone in the large room a score, and a copy of one of the class's games."""
    fill_large_room(host)
    host.send("POST", f"/rooms/{LARGE}/host/seasons", {"words": _WORDS[:_LESSON_WORDS]})
    host.site.sql(
        "INSERT INTO games (id, player_id, kind, status, created_at_ms, state, season, room_id) "
        "SELECT 'copy' || players.id, players.id, kind, status, 1, state, 2, players.room_id "
        "FROM players, (SELECT kind, status, state FROM games LIMIT 1) AS game "
        f"WHERE players.room_id = (SELECT id FROM rooms WHERE slug = '{LARGE}')"
    )
    put_on_boards(host, season=2, pendu_score=f"(1 + id % {_LESSON_WORDS}) * 1000000 - id % 17")


def _reads_of_a_class(host: Host) -> dict[str, str]:
    took = _milliseconds(host, "/rooms/classe/host/results?by=pendu")
    return {f"the results of {_PUPILS} players and {_LESSON_WORDS} words": f"{took:.0f} ms"}


def _reads_of_a_crowd(host: Host) -> dict[str, str]:
    room, neighbour = f"/rooms/{LARGE}", host.admit_alone(0)
    page = _milliseconds(host, f"{room}/host/players?limit=100")
    rank = _milliseconds(host, f"{room}/players/{POOREST}")
    measured = {f"100 of {CROWD:,} players": f"{page:.0f} ms: {page / rank:.1f} times one rank"}
    for title, path, at_once in (
        ("a search for one name", "/players?search=foule+99999", 1),
        ("a search that fits them all", "/pendu/board?search=foule", 1),
        ("four such searches at once", "/pendu/board?search=foule", 4),
        ("their results", "/host/results", 1),
        ("their results by word", "/host/results?by=pendu", 1),
    ):

        def read(path: str = path, at_once: int = at_once) -> None:
            for_each(at_once, lambda _: host.request("GET", room + path))

        measured[title] = disturbance(host, neighbour, read)
    return measured


def _milliseconds(host: Host, path: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        host.request("GET", path)
        return (time.perf_counter() - started) * 1000

    return median(once() for _ in range(9))
