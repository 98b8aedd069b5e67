"""The path of every move: load, decide, store.

An action is a function of a `Snapshot`. It gives an answer and changes, and never touches the
database, so a move that is refused or fails leaves nothing to undo.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic_core import to_json

from jeux.rules.house import HouseRules
from jeux.rules.pendu.game import Levels
from kermesse.actions import retries
from kermesse.actions.context import settled
from kermesse.actions.house import House, WordLists
from kermesse.actions.retries import Outcome, Retry
from kermesse.clock import now_ms
from kermesse.errors import NotSignedIn
from kermesse.storage.database import Busy, Database, StorageDown, Transaction
from kermesse.storage.queries.load import Loaded, Wanted, load
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.replies import Reply
from kermesse.storage.queries.rooms import Room
from kermesse.storage.queries.store import Changes, store_what_can_be
from kermesse.storage.registry import Registry, Stored

Answer = TypeVar("Answer")


class StateFormat(Protocol):
    """What this path must know of a game that lasts several moves."""

    @property
    def kind(self) -> str: ...
    def read(self, row: Stored[str]) -> Stored[Any]: ...
    def history(self, state: Any) -> Sequence[object]: ...


class Needs(NamedTuple):
    """What to load for a move, besides its player and their room."""

    format: StateFormat | None = None
    game_id: str | None = None
    words: bool = False


@dataclass(slots=True)
class Snapshot:
    player: Player
    room: Room
    rules: HouseRules
    now_ms: int
    entry_id: int
    """The id that a ledger entry would take."""
    games_in_play: int
    game: Stored[Any] | None
    levels: Levels


class Decision(NamedTuple, Generic[Answer]):
    answer: Answer
    changes: Changes
    game: Stored[Any] | None = None
    """The one that the answer shows."""


class Move(NamedTuple):
    player_id: int
    token_hash: str
    retry: Retry | None
    needs: Needs
    decide: Callable[[Snapshot], Decision[Any]]


class _Decided(NamedTuple):
    outcome: Outcome
    changes: Changes | None = None
    game: Stored[Any] | None = None


class MoveCommitter:
    """For one thread. Each move of a commit is another player's."""

    def __init__(self, database: Database, house: House) -> None:
        self._database = database
        self._house = house
        self._word_lists = WordLists(house)
        self.registry = Registry()

    def commit(self, moves: Sequence[Move]) -> list[Outcome | Exception]:
        with self._database.write() as tx:
            now = now_ms()
            loaded = load(tx, [self._wanted(move) for move in moves], now)
            decided = [self._try(tx, *pair, now) for pair in zip(moves, loaded, strict=True)]
            changes = [d.changes for d in decided if isinstance(d, _Decided) and d.changes]
            refused = store_what_can_be(tx, changes)
        pairs = zip(moves, decided, strict=True)
        return [self._conclude(refused.get(move.player_id, each)) for move, each in pairs]

    def _wanted(self, move: Move) -> Wanted:
        state_format, game_id, _ = move.needs
        known = self.registry.get(game_id)
        return Wanted(
            move.player_id,
            move.token_hash,
            move.retry.key if move.retry else None,
            state_format.kind if state_format else None,
            game_id,
            known.version if known else None,
        )

    def _try(
        self, tx: Transaction, move: Move, loaded: Loaded | None, now: int
    ) -> _Decided | Exception:
        """A fault is the move's own, unless it is the database's."""
        if loaded is None:
            return NotSignedIn()
        if loaded.is_locked_elsewhere:
            return Busy("a player is locked by another transaction")
        try:
            return self._decide(move, self._snapshot(tx, move.needs, loaded, now), loaded.reply)
        except Exception as error:
            if isinstance(error, StorageDown) and not isinstance(error, Busy):
                raise
            return error

    def _snapshot(self, tx: Transaction, needs: Needs, loaded: Loaded, now: int) -> Snapshot:
        room, game = settled(loaded.room), None
        if needs.format and (row := loaded.game):
            game = needs.format.read(row) if row.state else self.registry.get(row.id)
        return Snapshot(
            loaded.player,
            room,
            self._house.rules_of(room),
            now,
            loaded.entry_id,
            loaded.games_in_play,
            game,
            self._word_lists.levels_of(tx, room) if needs.words else (),
        )

    def _decide(self, move: Move, snapshot: Snapshot, kept: Reply | None) -> _Decided:
        def history_of(game: Stored[Any] | None) -> Sequence[object]:
            return move.needs.format.history(game.state) if move.needs.format and game else ()

        if move.retry and kept:
            return _Decided(retries.replay(move.retry, kept, history_of(snapshot.game)))
        answer, changes, game = move.decide(snapshot)
        text = to_json(answer).decode()
        if move.retry:
            changes.reply = retries.to_keep(move.retry, text, snapshot.now_ms, history_of(game))
        return _Decided(Outcome(text, is_replay=False), changes, game)

    def _conclude(self, decided: _Decided | Exception) -> Outcome | Exception:
        if isinstance(decided, Exception):
            return decided
        if decided.game:
            self.registry.remember(decided.game)
        return decided.outcome
