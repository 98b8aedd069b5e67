"""The path of every move: load, decide, store.

An action is a function of a `Snapshot`. It gives an answer and changes, and never touches the
database, so a move that is refused or fails leaves nothing to undo.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from jeux.rules.house import HouseRules
from jeux.rules.pendu.game import Levels
from kermesse.actions import feed, idempotency
from kermesse.actions.context import require_ready
from kermesse.actions.house import House, WordLists
from kermesse.actions.idempotency import History, Outcome, Retry
from kermesse.actions.play import stalls, word_contests
from kermesse.actions.play.word_contests import WordContest
from kermesse.catalogue import BuiltInGame
from kermesse.errors import NotSignedIn, StallClosed
from kermesse.storage.commit_queue import Postponed
from kermesse.storage.database import Busy, Database, StorageDown, Transaction
from kermesse.storage.queries import games, seasons
from kermesse.storage.queries.changes import Changes, store_what_can_be
from kermesse.storage.queries.events import NewEvent
from kermesse.storage.queries.load import Loaded, Wanted, load
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.replies import Reply
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.registry import Registry, Stored
from kermesse.system.clock import now_ms

Answer = TypeVar("Answer")
Censor = Callable[[Stored[Any], Any], Any]
"""Gives an answer about a game, as its player may see it now."""

# An answer shows its game's whole history, and costs in proportion. Only very long duels fill this.
ROOM_SHARE_OF_HISTORY = 5000
# A version counts a game's moves. To read a longer history would hold up others' moves or reads.
MOST_MOVES_READ = 300


class StateFormat(Protocol):
    """What this path must know of a game that lasts several moves."""

    kind: str

    @property
    def history_field(self) -> str | None: ...
    def read(self, row: Stored[str]) -> Stored[Any]: ...
    def history(self, state: Any) -> History | None: ...
    def censor_for(self, tx: Transaction, who: "Snapshot") -> Censor: ...


class Needs(NamedTuple):
    """What to load for a move, besides its player and their room."""

    game: BuiltInGame | None = None
    """The one whose move it is, if any."""
    format: StateFormat | None = None
    game_id: str | None = None
    words: bool = False


@dataclass(slots=True)
class Snapshot:
    player: Player
    room: StoredRoom
    rules: HouseRules
    now_ms: int
    entry_id: int
    """The id that a ledger entry would take."""
    games_in_play: int
    game: Stored[Any] | None
    words: Levels | WordContest
    """What pendu deals from, if the move needs it."""

    def event(self, kind: feed.Kind, **facts: object) -> NewEvent:
        """Make an event of this player's, for the feed."""
        return feed.event(self.room.id, self.player.id, self.now_ms, kind, **facts)


class Decision(NamedTuple, Generic[Answer]):
    answer: Answer
    changes: Changes
    game: Stored[Any] | None = None
    """The game whose history the answer shows, which is then kept in memory."""


class Move(NamedTuple):
    player_id: int
    token_hash: str | None
    retry: Retry | None
    needs: Needs
    decide: Callable[[Snapshot], Decision[Any]]
    game: Stored[Any] | None = None
    """Its game, if that was read beforehand. It is used only at the version that is stored."""


class SlowToRead(Exception):
    """A game would hold up the shared commit. Read it elsewhere, and send its move again."""

    def __init__(self, state_format: StateFormat, player_id: int, game_id: str) -> None:
        super().__init__()
        self._format, self._player_id, self._game_id = state_format, player_id, game_id

    def read(self, tx: Transaction) -> Stored[Any] | None:
        row = games.find(tx, self._player_id, self._format.kind, self._game_id)
        return self._format.read(row) if row else None


class DrawSpent(Exception):
    """A rule failed after it drew. These changes spend the draw, and then its error is raised."""

    def __init__(self, error: Exception, changes: Changes) -> None:
        super().__init__()
        self.error, self.changes = error, changes


class _Decided(NamedTuple):
    outcome: Outcome[Any] | Exception
    changes: Changes | None = None
    game: Stored[Any] | None = None


class MoveCommitter:
    """Plays moves of different players in one transaction. Only one thread may use it."""

    def __init__(self, database: Database, house: House) -> None:
        self._database = database
        self._house = house
        self._word_lists = WordLists(house)
        self.registry = Registry()

    def commit(self, moves: Sequence[Move]) -> list[Outcome[Any] | Exception]:
        with self._database.write() as tx:
            now = now_ms()
            loaded = load(tx, [self._wanted(move) for move in moves], now)
            decided = list(self._decide_in_shares(tx, moves, loaded, now))
            changes = [d.changes for d in decided if isinstance(d, _Decided) and d.changes]
            refused = store_what_can_be(tx, changes)
        pairs = zip(moves, decided, strict=True)
        return [self._conclude(refused.get(move.player_id, each)) for move, each in pairs]

    def _wanted(self, move: Move) -> Wanted:
        state_format, game_id = move.needs.format, move.needs.game_id
        known = self.registry.get(game_id)
        return Wanted(
            move.player_id,
            move.token_hash,
            move.retry.key if move.retry else None,
            state_format.kind if state_format else None,
            game_id,
            known.version if known else None,
            MOST_MOVES_READ if state_format and state_format.history_field else None,
        )

    def _decide_in_shares(
        self, tx: Transaction, moves: Sequence[Move], loaded: Sequence[Loaded | None], now: int
    ) -> Iterator[_Decided | Exception]:
        """Decide each move, but postpone those of a room that has had its share of this commit."""
        moves_shown: Counter[int] = Counter()
        for move, found in zip(moves, loaded, strict=True):
            if found is None:
                yield NotSignedIn()
            elif moves_shown[found.room.id] > ROOM_SHARE_OF_HISTORY:
                yield Postponed()
            else:
                yield self._try(tx, move, found, now)
                moves_shown[found.room.id] += found.game.version if found.game else 0

    def _try(self, tx: Transaction, move: Move, loaded: Loaded, now: int) -> _Decided | Exception:
        """Decide one move, or give its own fault. A fault of the database is raised."""
        if loaded.is_locked_elsewhere:
            return Busy("a player is locked by another transaction")
        try:
            snapshot = self._snapshot(tx, move, loaded, now)
            if move.retry and loaded.reply:
                return _Decided(_replay(tx, move.retry, loaded.reply, move.needs.format, snapshot))
            return _decide(move, snapshot)
        except DrawSpent as spent:
            return _Decided(spent.error, spent.changes)
        except Exception as error:
            if isinstance(error, StorageDown) and not isinstance(error, Busy):
                raise
            return error

    def _snapshot(self, tx: Transaction, move: Move, loaded: Loaded, now: int) -> Snapshot:
        room = require_ready(loaded.room)
        return Snapshot(
            loaded.player,
            room,
            self._house.rules_of(room),
            now,
            loaded.entry_id,
            loaded.games_in_play,
            self._game_of(move, loaded.game),
            self._words_of(tx, room) if move.needs.words else (),
        )

    def _game_of(self, move: Move, row: Stored[str] | None) -> Stored[Any] | None:
        if (state_format := move.needs.format) is None or row is None:
            return None
        if row.state:
            return state_format.read(row)
        for known in (self.registry.get(row.id), move.game):
            if known and (known.version, known.status) == (row.version, row.status):
                return known
        raise SlowToRead(state_format, move.player_id, row.id)

    def _words_of(self, tx: Transaction, room: StoredRoom) -> Levels | WordContest:
        contest = word_contests.load(tx, room, seasons.current(room))
        return contest or self._word_lists.levels_of(tx, room)

    def _conclude(self, decided: _Decided | Exception) -> Outcome[Any] | Exception:
        if isinstance(decided, Exception):
            return decided
        if decided.game:
            self.registry.remember(decided.game)
        return decided.outcome


def _decide(move: Move, snapshot: Snapshot) -> _Decided:
    if move.needs.game and not stalls.is_open(snapshot.room, move.needs.game):
        raise StallClosed
    answer, changes, game = move.decide(snapshot)
    outcome = idempotency.outcome_of(answer)
    if move.retry:
        history = move.needs.format.history(game.state) if move.needs.format and game else None
        changes.reply = idempotency.to_keep(move.retry, outcome, snapshot.now_ms, history)
    return _Decided(outcome, changes, game)


def _replay(
    tx: Transaction, retry: Retry, kept: Reply, state_format: StateFormat | None, snapshot: Snapshot
) -> Outcome[Any]:
    game = snapshot.game
    if not (state_format and game):
        return idempotency.replay(retry, kept)
    answer = idempotency.replay(retry, kept, state_format.history(game.state)).answer
    return idempotency.outcome_of(
        state_format.censor_for(tx, snapshot)(game, answer), is_replay=True
    )
