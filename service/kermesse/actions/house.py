"""What the operator chose for the whole server, and what a room may choose otherwise."""

import json
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from jeux.rules.house import HouseRules
from jeux.rules.pendu.game import Levels
from kermesse.files.rules import with_own_rules
from kermesse.storage.database import Busy, Transaction
from kermesse.storage.queries import rooms
from kermesse.storage.queries.rooms import StoredRoom

_MAX_RULES_IN_MEMORY = 4096
_MAX_WORDS_IN_MEMORY = 400_000


@dataclass(frozen=True)
class House:
    rules: HouseRules
    levels: Levels

    def rules_of(self, room: StoredRoom) -> HouseRules:
        return self.rules if room.rules is None else self._with_own(room.rules)

    @cached_property
    def _with_own(self) -> Callable[[str], HouseRules]:
        """Lays a room's stored rules over the server's, and remembers the result."""
        return lru_cache(_MAX_RULES_IN_MEMORY)(
            lambda stored: with_own_rules(self.rules, json.loads(stored))
        )


class WordLists:
    """Caches the rooms' own words by digest, so a change needs no telling. For one thread."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._recent: OrderedDict[str, Levels] = OrderedDict()
        self._words_held = 0

    def levels_of(self, tx: Transaction, room: StoredRoom) -> Levels:
        digest = room.words_digest
        if digest is None:
            return self._house.levels
        if digest not in self._recent:
            if (stored := rooms.words(tx, room)) is None:
                raise Busy(f"the words of room {room.slug} are being changed")
            self._add(digest, json.loads(stored))
        self._recent.move_to_end(digest)
        return self._recent[digest]

    def _add(self, digest: str, levels: Levels) -> None:
        self._words_held += sum(map(len, levels))
        while self._recent and self._words_held > _MAX_WORDS_IN_MEMORY:
            self._words_held -= sum(map(len, self._recent.popitem(last=False)[1]))
        self._recent[digest] = levels
