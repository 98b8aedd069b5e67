"""The in-memory registry of games in play. It writes through, and the database decides.

A game in memory is trusted only at the version that the database holds, so two processes never
disagree. It enters memory only once committed, so a failed commit leaves nothing behind.
"""

import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from jeux.rules.duel import Battle
from jeux.rules.pendu.game import Game
from kermesse.storage.database import Transaction
from kermesse.storage.queries import games
from kermesse.storage.queries.games import GameRow

State = TypeVar("State", Game, Battle)

MAX_GAMES_IN_MEMORY = 4096


@dataclass(frozen=True, slots=True)
class Stored(Generic[State]):
    id: str
    version: int
    created_at_ms: int
    state: State


class Registry(Generic[State]):
    """The field names of the state's dataclasses are the stored format: keep them."""

    def __init__(self, kind: str, state_type: type[State]) -> None:
        self.kind = kind
        self._adapter: TypeAdapter[State] = TypeAdapter(state_type)
        self._live: OrderedDict[str, Stored[State]] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._live)

    def add(self, tx: Transaction, player_id: int, state: State, now_ms: int) -> Stored[State]:
        game: Stored[State] = Stored(secrets.token_hex(16), 0, now_ms, state)
        games.add(tx, player_id, self.kind, game.id, self._encode(state), now_ms)
        tx.on_commit(lambda: self._remember(game))
        return game

    def save(self, tx: Transaction, before: Stored[State], state: State) -> Stored[State]:
        game = replace(before, version=before.version + 1, state=state)
        games.save(tx, game.id, state.status, game.version, self._encode(state))
        tx.on_commit(lambda: self._remember(game))
        return game

    def find(self, tx: Transaction, player_id: int, game_id: str) -> Stored[State] | None:
        row = games.find(tx, player_id, self.kind, game_id)
        return self.load(row) if row else None

    def load(self, row: GameRow) -> Stored[State]:
        live = self._live.get(row.id)
        # A restore may wind versions back, but it also closes every game in play.
        if live and live.version == row.version and row.status == "playing":
            return live
        try:
            state = self._adapter.validate_json(row.state)
        except ValidationError:
            # Pydantic's own text would put the word and the seed in the log.
            raise ValueError(f"the stored state of game {row.id} cannot be read") from None
        return Stored(row.id, row.version, row.created_at_ms, state)

    def _encode(self, state: State) -> str:
        return self._adapter.dump_json(state).decode()

    def _remember(self, game: Stored[State]) -> None:
        with self._lock:
            self._live.pop(game.id, None)
            if game.state.status == "playing":
                self._live[game.id] = game
            if len(self._live) > MAX_GAMES_IN_MEMORY:
                self._live.popitem(last=False)
