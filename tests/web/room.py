"""A room as its host sees it, and seeds for the luck that a test needs."""

import itertools
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from jeux.rules.draws import casino_draws, casino_seed, first_client_seed
from tests.support.api import Api, ok
from tests.support.transport import client_of

HOST_KEY = "the-host-key-of-the-tests-of-the-play-page"
# Won in two attacks.
SHORT_DUEL = {
    "player_hp": 20,
    "enemy_hp": 14,
    "potions": 1,
    "attack": [7, 7],
    "enemy_attack": [4, 4],
    "potion": [30, 30],
}


class Room:
    def __init__(self, url, client):
        self.url = url
        self.api = Api(client)
        self.host = Api(client, HOST_KEY)

    @classmethod
    @contextmanager
    def at(cls, url, **options):
        with client_of(url, **options) as client:
            yield cls(url, client)

    @classmethod
    def create(cls, server, room_id, **fields):
        Api(server.api.client, HOST_KEY).play("/host/rooms", {"id": room_id, **fields})
        return cls.at(f"{server.url}/rooms/{room_id}")

    def change(self, **fields):
        ok(self.host.request("PATCH", "/host/room", fields))

    def add(self, name, change=0):
        """A player who is so much richer than at the start. Gives their client."""
        session = self.host.play("/host/sessions", {"external_id": name, "name": name})
        if change:
            self.adjust(name, change)
        return Api(self.api.client, session["token"])

    def adjust(self, name, change, reason="Tombola"):
        self.host.play(f"/host/players/{name}/adjustments", {"change": change, "reason": reason})

    def new_season(self, seconds=None, **fields):
        if seconds:
            fields["ends_at"] = _from_now(seconds)
        self.host.play("/host/seasons", fields)

    def end_season(self, in_seconds):
        ok(self.host.request("PATCH", "/host/seasons/current", {"ends_at": _from_now(in_seconds)}))


def _from_now(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def is_ended(api):
    return api.get("/me").status_code == 401


def changes(api):
    """What a player's balance has done since their first day's gift."""
    return [entry["change"] for entry in reversed(api.read_all("/me/ledger"))][1:]


def seed_for(*rounds):
    """A room's seed with which each player's first casino rounds go as these say."""
    for seed in map(str, itertools.count()):
        secrets = casino_seed(seed, 0), first_client_seed(seed)
        if all(goes(casino_draws(*secrets, nonce)) for nonce, goes in enumerate(rounds)):
            return seed
    return None


def reels(*wanted):
    return lambda draw: all(draw(1, 6) == face for face in wanted)


def no_jackpot(draw):
    return len({draw(1, 6) for _ in range(3)}) > 1


def pocket(wanted):
    return lambda draw: draw(0, 49) == wanted


def even(draw):
    """The page's bet is on 7 unless another number is picked, so this loses the stake."""
    return draw(0, 49) % 2 == 0
