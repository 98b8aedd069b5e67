"""What all games of several moves share: to start, find and save one."""

import re
import secrets
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from jeux.rules.draws import game_seed
from jeux.rules.errors import Refusal
from kermesse.actions.context import AsPlayer
from kermesse.actions.hosting import seasons
from kermesse.actions.idempotency import History
from kermesse.actions.play.moves import Censor, Needs, Snapshot
from kermesse.actions.players import records
from kermesse.catalogue import BuiltInGame
from kermesse.errors import NotFound, StaleGame, TooManyGames
from kermesse.storage.database import Transaction
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.players import Player, one_more
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.registry import Stored, StoredStatus

MAX_GAMES_IN_PLAY = 20
GAME_ID = re.compile("[0-9a-f]{32}")


class GameState(Protocol):
    """A game's state, as a frozen dataclass. Its field names are a stored format: keep them."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def status(self) -> StoredStatus: ...


State = TypeVar("State", bound=GameState)


class GameKind(ABC, Generic[State]):
    """Keeps a game between its moves. A subclass says how its state is stored."""

    history_field: str | None = None
    """The list, in its state and in its view, that grows with each move and is never rewritten."""

    def __init__(self, kind: str, label: str, stall: BuiltInGame | None = None) -> None:
        self.kind = kind
        """Names its rows in the games table."""
        self.label = label
        """Names its seeds, and its counters in a player's record."""
        self._stall = stall

    @abstractmethod
    def encode(self, state: State) -> str: ...

    @abstractmethod
    def decode(self, stored: str) -> State: ...

    def censor_for(self, tx: Transaction, who: Snapshot | AsPlayer) -> Censor:
        """Give what takes out of an answer whatever this player may not be told for now."""
        return lambda game, answer: answer

    def needs(self, game_id: str | None = None, *, words: bool = False) -> Needs:
        return Needs(
            self._stall, self, game_id if GAME_ID.fullmatch(game_id or "") else None, words
        )

    def history(self, state: State) -> History | None:
        field = self.history_field
        return History(field, getattr(state, field)) if field else None

    def read(self, row: Stored[str]) -> Stored[State]:
        return Stored(*row[:-1], self.state_of(row.id, row.status, row.state))

    def state_of(self, game_id: str, status: StoredStatus, stored: str) -> State:
        """Decode a state, which follows the status of its row."""
        try:
            state = self.decode(stored)
        except ValueError:
            # Pydantic's own text would put the word and the seed in the log.
            raise ValueError(f"the stored state of game {game_id} cannot be read") from None
        return state if state.status == status else replace(state, status=status)

    def start_refusal(self, room: StoredRoom, player: Player, in_play: int) -> type[Refusal] | None:
        return TooManyGames if in_play >= MAX_GAMES_IN_PLAY else None

    def require_a_start(self, snapshot: Snapshot) -> None:
        seasons.require_open(snapshot.room, snapshot.now_ms)
        if refusal := self.start_refusal(snapshot.room, snapshot.player, snapshot.games_in_play):
            raise refusal

    def next_seed(self, snapshot: Snapshot) -> str:
        started = records.games_started(snapshot.player, self.label)
        return game_seed(snapshot.room.seed, self.label, snapshot.room.season, started)

    def spend_seed(self, snapshot: Snapshot) -> Changes:
        """Count a start, so that the next game has another seed in a seeded room too."""
        started = one_more(snapshot.player.season_stats, f"{self.label}_started")
        return Changes(
            snapshot.player._replace(season_stats=started, last_played_at_ms=snapshot.now_ms)
        )

    def begin(self, snapshot: Snapshot, state: State) -> tuple[Changes, Stored[State]]:
        game_id, changes = secrets.token_hex(16), self.spend_seed(snapshot)
        game = Stored(game_id, state.status, 0, snapshot.room.season, snapshot.now_ms, None, state)
        changes.new_game = (self.kind, self.row(game))
        return changes, game

    def require_game(self, snapshot: Snapshot, version: int | None) -> Stored[State]:
        """Give the game that a move is made on, or refuse the move."""
        if snapshot.game is None:
            raise no_such_game()
        seasons.require_open(snapshot.room, snapshot.now_ms)
        if version is not None and version != snapshot.game.version:
            raise StaleGame
        return snapshot.game

    def save(
        self, snapshot: Snapshot, game: Stored[State], state: State
    ) -> tuple[Changes, Stored[State]]:
        """Give the changes of a move that leads to this state, and the game after it."""
        changes = Changes(snapshot.player._replace(last_played_at_ms=snapshot.now_ms))
        if state is not game.state:
            game = game._replace(status=state.status, version=game.version + 1, state=state)
            changes.saved_game = self.row(game)
        return changes, game

    def row(self, game: Stored[State]) -> Stored[str]:
        return Stored(*game[:-1], self.encode(game.state))


def no_such_game() -> NotFound:
    return NotFound("The player has no game with this id.", "Cette partie n'existe pas.")
