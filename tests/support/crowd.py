"""Players who keep playing, each on a thread, and remember every answer."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.support.waiting import eventually

BETS = "/casino/roulette/bets"
BET = {"stake": "0.01", "number": 7}
_MAX_BETS_EACH = 5000


class Gambler:
    def __init__(self, api, path):
        self.api = api
        self.path = path
        self.answers = []

    def bet(self):
        """Sends the next bet, or again the one left unanswered. False if that happens again."""
        try:
            response = self.api.post(self.path, BET, key=str(len(self.answers)))
        except httpx.TransportError:
            return False
        assert response.status_code in (200, 503), response.text
        if response.is_success:
            self.answers.append(response.json())
        return response.is_success

    def stored(self):
        return [entry["round"] for entry in self.api.read_all("/me/ledger")[-2::-1]]

    def answered(self):
        return [{k: v for k, v in answer.items() if k != "message"} for answer in self.answers]


class Crowd:
    def __init__(self, api, size=8, path=BETS):
        self.gamblers = [Gambler(api.sign_up(f"Joueur {number}"), path) for number in range(size)]

    @property
    def answers(self):
        return sum(len(gambler.answers) for gambler in self.gamblers)

    def move_to(self, *apis):
        for gambler, api in zip(self.gamblers, itertools.cycle(apis)):
            gambler.api = gambler.api.on(api)

    @contextmanager
    def playing(self, bets_first=40):
        """The block runs amid play. Each gambler stops at their first failure, or after it."""
        over, goal = threading.Event(), self.answers + bets_first

        def play(gambler):
            for _ in range(_MAX_BETS_EACH):
                if over.is_set() or not gambler.bet():
                    return

        with ThreadPoolExecutor(len(self.gamblers)) as pool:
            players = [pool.submit(play, gambler) for gambler in self.gamblers]
            try:
                eventually(lambda: self.answers >= goal)
                yield
            finally:
                over.set()
        for player in players:
            player.result()

    def assert_nothing_lost_or_doubled(self, site):
        for gambler in self.gamblers:
            eventually(gambler.bet)
            assert gambler.stored() == gambler.answered()
        site.assert_audit_passes()
