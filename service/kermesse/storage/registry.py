"""The in-memory registry of games in play. It spares reading them, and the database decides.

A game in memory is trusted only at the version that the database holds, so two processes never
disagree. It enters memory only once committed, so a failed commit leaves nothing behind.
"""

from collections import OrderedDict
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from jeux.rules.status import Status

MAX_GAMES_IN_MEMORY = 8192

State = TypeVar("State")
StoredStatus = Status | Literal["ended"]
"""A hand is neither won nor lost."""
Closer = Literal["new_season", "renew_secrets"]


class Stored(NamedTuple, Generic[State]):
    id: str
    status: StoredStatus
    version: int
    season: int
    created_at_ms: int
    closed_by: Closer | None
    state: State


class Registry:
    """The games in play that were used last. Only one thread may use it."""

    def __init__(self) -> None:
        self._live: OrderedDict[str, Stored[Any]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._live)

    def get(self, game_id: str | None) -> Stored[Any] | None:
        return self._live.get(game_id) if game_id else None

    def remember(self, game: Stored[Any]) -> None:
        self._live.pop(game.id, None)
        if game.status == "playing":
            self._live[game.id] = game
        if len(self._live) > MAX_GAMES_IN_MEMORY:
            self._live.popitem(last=False)
