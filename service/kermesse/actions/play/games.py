"""What games of several moves share: to start, find, save, list and give up one."""

import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

from jeux.rules.draws import game_seed
from jeux.rules.errors import Refusal
from jeux.rules.shapes import Doc, Named, Open, TypedDict
from jeux.rules.status import Status
from kermesse.actions.answers import Listing, Message, Page, Time
from kermesse.actions.context import AsPlayer
from kermesse.actions.hosting import seasons
from kermesse.actions.idempotency import History
from kermesse.actions.play import stalls
from kermesse.actions.play.moves import Censor, Decision, Needs, Snapshot
from kermesse.actions.players import records
from kermesse.catalogue import ScoredGame
from kermesse.errors import NoGamesLeft, NotFound, StaleGame, TooManyGames
from kermesse.storage.database import Transaction
from kermesse.storage.queries import games
from kermesse.storage.queries.board import Score
from kermesse.storage.queries.board_sizes import BoardId
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.players import Player, one_more
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.registry import Closer, Stored
from kermesse.system.clock import rfc3339

MAX_GAMES_IN_PLAY = 20

_GAME_ID = re.compile("[0-9a-f]{32}")
_CLOSED_BY: dict[Closer, str] = {
    "new_season": "Une nouvelle saison a mis fin à cette partie.",
    "renew_secrets": "Une intervention sur le serveur a mis fin à cette partie.",
}


class GameState(Protocol):
    """A game's state, as a frozen dataclass. Its field names are a stored format: keep them."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def status(self) -> Status: ...


State = TypeVar("State", bound=GameState)
Shown = TypeVar("Shown", bound=Mapping[str, Any])
ClosedBy = Annotated[
    Annotated[Closer, Named("GameCloser"), Open()] | None,
    Doc("What abandoned the game, if its player did not. It then counts as no loss."),
]


class HasId(TypedDict):
    id: str


class Standing(TypedDict):
    created_at: Time
    version: Annotated[int, Doc("Rises with each change. A move may name the one it is meant for.")]
    message: Annotated[Message, Doc("Where the game stands, as a French sentence.")]
    season: Annotated[int, Doc("The number of the season in which it began.")]
    closed_by: ClosedBy


class Allowed(NamedTuple):
    """What the room and its season allow, beyond the rules of the game."""

    to_move: bool
    to_follow: bool


class GameKind(ABC, Generic[State, Shown]):
    """Plays a game of several moves. A subclass says how its state is stored, shown and scored."""

    built_in: ClassVar[ScoredGame]
    answer_type: type[Shown]
    history_field: ClassVar[str]
    """The list, in its state and in its view, that grows with each move and is never rewritten."""

    @abstractmethod
    def encode(self, state: State) -> str: ...

    @abstractmethod
    def decode(self, stored: str) -> State: ...

    @abstractmethod
    def show(self, game: Stored[State], allowed: Allowed) -> Shown: ...

    @abstractmethod
    def give_up(self, state: State) -> State: ...

    @abstractmethod
    def score_after(self, won: State, score: int) -> int: ...

    def censor_for(self, tx: Transaction, who: Snapshot | AsPlayer) -> Censor:
        """Give what takes out of an answer whatever this player may not be told for now."""
        return lambda game, answer: answer

    def needs(self, game_id: str | None = None, *, words: bool = False) -> Needs:
        return Needs(
            self.built_in, self, game_id if _GAME_ID.fullmatch(game_id or "") else None, words
        )

    def history(self, state: State) -> History:
        return History(self.history_field, getattr(state, self.history_field))

    def read(self, row: Stored[str]) -> Stored[State]:
        try:
            state = self.decode(row.state)
        except ValueError:
            # Pydantic's own text would put the word and the seed in the log.
            raise ValueError(f"the stored state of game {row.id} cannot be read") from None
        if state.status != row.status:
            state = replace(state, status=row.status)
        return Stored(*row[:-1], state)

    def next_seed(self, snapshot: Snapshot) -> str:
        started = records.games_started(snapshot.player, self.built_in)
        return game_seed(snapshot.room.seed, self.built_in.name, snapshot.room.season, started)

    def start(self, snapshot: Snapshot, state: State) -> Decision[Shown]:
        seasons.require_open(snapshot.room, snapshot.now_ms)
        player, room = snapshot.player, snapshot.room
        if refusal := self._start_refusal(room, player, snapshot.games_in_play):
            raise refusal
        game_id = secrets.token_hex(16)
        game = Stored(game_id, state.status, 0, room.season, snapshot.now_ms, None, state)
        season_stats = one_more(player.season_stats, f"{self.built_in.name}_started")
        player = player._replace(season_stats=season_stats, last_played_at_ms=snapshot.now_ms)
        changes = Changes(player, new_game=(self.built_in.kind, self._row(game)))
        return Decision(self.show(game, Allowed(to_move=True, to_follow=False)), changes, game)

    def require_game(self, snapshot: Snapshot, version: int | None) -> Stored[State]:
        """Give the game that a move is made on, or refuse the move."""
        if snapshot.game is None:
            raise _no_such_game()
        seasons.require_open(snapshot.room, snapshot.now_ms)
        if version is not None and version != snapshot.game.version:
            raise StaleGame
        return snapshot.game

    def advance(self, snapshot: Snapshot, game: Stored[State], state: State) -> Decision[Shown]:
        changes = Changes(snapshot.player._replace(last_played_at_ms=snapshot.now_ms))
        in_play = snapshot.games_in_play
        if state.status != game.status:
            self._count_ending(changes, snapshot.room, state)
            changes.event = snapshot.event(
                "game_ended", game=self.built_in.name, id=game.id, status=state.status
            )
            in_play -= 1
        if state is not game.state:
            game = game._replace(status=state.status, version=game.version + 1, state=state)
            changes.saved_game = self._row(game)
        return Decision(self._show_to(snapshot, game, in_play), changes, game)

    def forfeit(self, snapshot: Snapshot, version: int | None) -> Decision[Shown]:
        game = self.require_game(snapshot, version)
        return self.advance(snapshot, game, self.give_up(game.state))

    def read_one(self, me: AsPlayer, game_id: str) -> Shown:
        row = _GAME_ID.fullmatch(game_id) and games.find(
            me.tx, me.player.id, self.built_in.kind, game_id
        )
        if not row:
            raise _no_such_game()
        return self._reader(me)(row)

    def read_list(self, me: AsPlayer, status: Status | None, page: Page) -> Listing[Shown]:
        show = self._reader(me)
        return page.of(
            partial(games.page, me.tx, me.player.id, self.built_in.kind, status),
            lambda row: show(row.game),
            weigh=lambda shown: len(shown[self.history_field]),
        )

    def _reader(self, me: AsPlayer) -> Callable[[Stored[str]], Shown]:
        in_play = games.count_in_play(me.tx, me.player.id, self.built_in.kind)
        censor = self.censor_for(me.tx, me)

        def show(row: Stored[str]) -> Shown:
            game = self.read(row)
            return cast(Shown, censor(game, self._show_to(me, game, in_play)))

        return show

    def _start_refusal(
        self, room: StoredRoom, player: Player, in_play: int
    ) -> type[Refusal] | None:
        if room.games_each and records.games_started(player, self.built_in) >= room.games_each:
            return NoGamesLeft
        return TooManyGames if in_play >= MAX_GAMES_IN_PLAY else None

    def _count_ending(self, changes: Changes, room: StoredRoom, state: State) -> None:
        player, is_won = changes.player, state.status == "won"
        stats = one_more(player.stats, f"{self.built_in.stat}_{'won' if is_won else 'lost'}")
        season_stats = player.season_stats
        if is_won:
            wins, held = f"{self.built_in.name}_wins", f"{self.built_in.name}_score"
            score = self.score_after(state, season_stats.get(held, 0))
            season_stats = one_more(season_stats, wins) | {held: score}
            board = BoardId(room.id, room.season, self.built_in.name)
            changes.score = Score(board, score, is_first=season_stats[wins] == 1)
        changes.player = player._replace(stats=stats, season_stats=season_stats)

    def _show_to(self, who: Snapshot | AsPlayer, game: Stored[State], in_play: int) -> Shown:
        room = who.room
        is_current = game.season == room.season and not seasons.is_over(room, who.now_ms)
        to_move = is_current and stalls.is_open(room, self.built_in)
        to_follow = to_move and not self._start_refusal(room, who.player, in_play)
        return self.show(game, Allowed(to_move, to_follow))

    def _row(self, game: Stored[State]) -> Stored[str]:
        return Stored(*game[:-1], self.encode(game.state))


def standing(game: Stored[Any], verdict: str, sequel: str = "") -> Standing:
    """Give the fields that end every game's view. A game that was closed has no verdict."""
    return {
        "created_at": rfc3339(game.created_at_ms),
        "version": game.version,
        "message": (_CLOSED_BY[game.closed_by] if game.closed_by else verdict) + sequel,
        "season": game.season,
        "closed_by": game.closed_by,
    }


def _no_such_game() -> NotFound:
    return NotFound("The player has no game with this id.", "Cette partie n'existe pas.")
