"""What a flood needs before it starts: rooms, players and their past, at a share of full size."""

import json
import secrets
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

import httpx

from benchmarks.hosts import Host, fill_large_room, for_each, put_on_boards
from benchmarks.sites import CROWD
from kermesse.actions.play.word_contests import MAX_WORDS
from kermesse.files.words import MAX_CLUE_LENGTH
from tests.support.api import PASSWORD, Api

PAGE = 100

# A blow deals 0 or 1, so such a duel lasts about 20,000 turns: no rules allow a longer one.
_ENDLESS_DUEL = {"rpg": {"enemy_hp": 10_000, "attack": [0, 1], "enemy_attack": [0, 0]}}
_TURNS = 19_000


class Request(NamedTuple):
    """One request of a flood, whose method and path come from the OpenAPI document."""

    caller: Api
    body: Any = None
    """Bytes, or what is sent as JSON."""
    given: dict[str, Any] | None = None
    """The parameters of its path and its query."""

    def build(self, method: str, template: str) -> httpx.Request:
        given = self.given or {}
        query = {name: value for name, value in given.items() if f"{{{name}}}" not in template}
        token = self.caller.token
        return self.caller.client.build_request(
            method,
            self.caller.prefix + template.format_map(given),
            params=query,
            content=self._content(),
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )

    def _content(self) -> bytes | None:
        if self.body is None or isinstance(self.body, bytes):
            return self.body
        return json.dumps(self.body, ensure_ascii=False, separators=(",", ":")).encode()


def made_up_words(count: int, length: int = 7) -> list[str]:
    return ["".join(each) for each in islice(product("aeilnorstu", repeat=length), count)]


class Scene:
    """Makes what floods ask for. What they only read is made once, and kept."""

    def __init__(self, host: Host, share: float) -> None:
        self.stranger = host.server.api
        self.operator = self.stranger.holding(host.site.settings["host_key"])
        self._host = host
        self._share = share

    def of(self, most: int) -> int:
        """Give this scene's share of the most that an input may hold."""
        return max(1, round(most * self._share))

    def room(self, **choices: Any) -> Api:
        """Make a room, and give its host."""
        room = secrets.token_hex(6)
        created = self.operator.play("/host/rooms", {"id": room, **choices})
        return self._host_of(room, created["key"])

    def players(self, count: int, host: Api | None = None) -> list[Api]:
        host = host or self.room(rules={"players": {"starting_balance": 1_000_000}})
        return for_each(count, lambda number: host.session(f"Joueur {number}"))

    def with_passwords(self) -> list[Api]:
        """Give a few players who have a password. Each costs a hash."""
        room = self.room().holding(None)
        return for_each(4, lambda number: room.sign_up(f"Joueur {number}", PASSWORD))

    def contest_words(self) -> list[dict[str, str]]:
        clue = "é" * MAX_CLUE_LENGTH
        return [{"word": word, "clue": clue} for word in made_up_words(self.of(MAX_WORDS), 30)]

    def pendu_games(self) -> list[tuple[Api, str]]:
        """Give players, and the id of a game of each that takes a hundred wrong guesses."""
        host = self.room(rules={"pendu": {"allowed_penalties": 100}})
        return [(each, each.play("/pendu/games")["id"]) for each in self.players(16, host)]

    def long_duels(self, players: int, each: int = 1) -> list[tuple[Api, str]]:
        """Give players, and the ids of duels that are nearly as long as can be."""
        duellists = self.players(players, self.room(rules=_ENDLESS_DUEL))
        duels = [(one, one.play("/rpg/battles")["id"]) for one in duellists for _ in range(each)]
        turns, ids = self.of(_TURNS), ", ".join(f"'{battle}'" for _, battle in duels)
        # Playing them would take minutes.
        self._host.site.sql(
            f"UPDATE games SET version = {turns}, "
            f"""state = replace(state, '"choices":""', '"choices":"{"a" * turns}"') """
            f"WHERE id IN ({ids})"
        )
        return duels

    @cached_property
    def crowd(self) -> Api:
        """The host of a very large room, whose players are on every board."""
        size = self.of(CROWD)
        room = f"foule-{size}"
        fill_large_room(self._host, room, size)
        put_on_boards(self._host, season=1, slug=room, size=size)
        return self._host_of(room, self.operator.play(f"/rooms/{room}/host/key")["key"])

    @cached_property
    def school(self) -> Api:
        """The host of a room that has had a page of word contests. Its one player is `veteran`."""
        host = self.room()
        host.session("Ada")
        for _ in range(self.of(PAGE)):
            host.play("/host/seasons", {"words": self.contest_words()})
        return host

    @cached_property
    def veteran(self) -> Api:
        """A player who has met every word of the last contest, and has a page of all else."""
        ada = self.school.session("Ada")
        for _ in range(self.of(MAX_WORDS)):
            ada.play(f"/pendu/games/{ada.play('/pendu/games')['id']}/forfeit")
        for _ in range(self.of(PAGE)):
            ada.play("/casino/slots/spin")
            ada.play("/me/fairness/rotations")
        return ada

    def _host_of(self, room: str, key: str) -> Api:
        return Api(self.stranger.client, key, f"/rooms/{room}")
