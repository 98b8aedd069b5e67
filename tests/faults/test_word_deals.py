"""However a word contest is played, each player meets each word once, and all in the end."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api import refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.migrated

GAMES = "/pendu/games"
MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
WORD_OF_CLUE = {f"Mois {number}": word for number, word in enumerate(MONTHS.split(), 1)}
STEPS = ("start", "win", "lose", "give_up", "follow", "retry", "start_three_at_once")
LAWFUL_REFUSALS = {"no_games_left", "game_over", "game_not_won", "already_continued"}


class Pupil:
    """Sends each request to the next server, and again with its key while none answers."""

    def __init__(self, host, name, apis):
        self.name, self._apis = name, apis
        self._player = host.session(name)
        self._turns, self._keys = itertools.count(), itertools.count()
        self._starts = []

    def play(self, steps):
        self.start(0)
        for step, which in steps:
            getattr(self, step)(which)
        while self._start(GAMES):
            pass

    def start(self, _):
        self._start(GAMES)

    def win(self, which):
        self._move(which, "guesses", {"word": WORD_OF_CLUE[self._game(which)["clue"]]})

    def lose(self, which):
        self._move(which, "guesses", {"word": "raté"})

    def give_up(self, which):
        self._move(which, "forfeit")

    def follow(self, which):
        self.win(which)
        self._start(f"{GAMES}/{self._game(which)['id']}/next")

    def retry(self, which):
        path, key, game = self._starts[which % len(self._starts)]
        assert self._send(path, None, key) == game

    def start_three_at_once(self, which):
        """Two of them are twins, and the third races them by `next`."""
        self.win(which)
        twin = self._new_key()
        starts = (GAMES, twin), (GAMES, twin), (f"{GAMES}/{self._game(which)['id']}/next", None)
        with ThreadPoolExecutor(3) as pool:
            first, second, _ = pool.map(lambda start: self._start(*start), starts)
        assert first == second

    def assert_met_each_word_once(self, hosted_games):
        answered = {game["id"]: game for _, _, game in self._starts}
        stored = {game["id"]: game["word"] for game in hosted_games if game["player"] == self.name}
        assert stored == {key: WORD_OF_CLUE[game["clue"]] for key, game in answered.items()}
        assert sorted(stored.values()) == sorted(MONTHS.split())
        assert sorted(game["word_number"] for game in answered.values()) == list(range(1, 13))

    def _game(self, which):
        return self._starts[-1 - which % len(self._starts)][2]

    def _new_key(self):
        return str(next(self._keys))

    def _move(self, which, move, body=None):
        self._send(f"{GAMES}/{self._game(which)['id']}/{move}", body, self._new_key())

    def _start(self, path, key=None):
        key = key or self._new_key()
        if game := self._send(path, None, key):
            self._starts.append((path, key, game))
        return game

    def _send(self, path, body, key):
        def answer():
            api = self._apis[next(self._turns) % len(self._apis)]
            try:
                response = self._player.on(api).post(path, body, key=key)
            except httpx.TransportError:
                return None
            return response.status_code != 503 and response

        response = eventually(answer)
        assert response.is_success or refusal(response)[1] in LAWFUL_REFUSALS, response.text
        return response.json() if response.is_success else None


def open_contest(api):
    host = api.new_room(rules={"pendu": {"allowed_penalties": 0}})
    host.play("/host/seasons", {"words": [{"word": w, "clue": c} for c, w in WORD_OF_CLUE.items()]})
    return host


def test_any_mix_of_moves_on_two_services(site):
    apis = [site.open(), site.open()]
    host = open_contest(apis[0])

    @settings(max_examples=12)
    @given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 3)), min_size=5, max_size=25))
    def check(steps):
        pupil = Pupil(host, "Ada", apis)
        try:
            pupil.play(steps)
            pupil.assert_met_each_word_once(host.read_all("/host/pendu/games"))
        finally:
            host.delete("/host/players/Ada")

    check()


def test_a_class_on_two_processes_one_of_which_is_killed(site):
    servers = [site.serve(wait=False) for _ in range(2)]
    apis = [server.wait_until_ready().api for server in servers]
    host, luck = open_contest(apis[0]), random.Random(0)
    pupils = [Pupil(host, f"Élève {number}", apis) for number in range(12)]
    scripts = [[(luck.choice(STEPS), luck.randrange(4)) for _ in range(20)] for _ in pupils]

    def games_stored():
        return site.sql("SELECT count(*) FROM games")[0][0]

    with ThreadPoolExecutor(len(pupils)) as pool:
        playing = pool.map(Pupil.play, pupils, scripts)
        eventually(lambda: games_stored() >= 30)
        servers[1].kill()
        assert games_stored() < 12 * len(pupils), "the kill came too late to test anything"
        list(playing)
    games = host.read_all("/host/pendu/games")
    assert {game["status"] for game in games} == {"playing", "won", "lost", "abandoned"}
    for pupil in pupils:
        pupil.assert_met_each_word_once(games)
