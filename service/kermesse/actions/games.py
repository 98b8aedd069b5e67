"""What games of several moves share: to start, find, save, list and give up one."""

import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from jeux.rules.draws import game_seed
from jeux.rules.errors import Refusal
from jeux.rules.shapes import Doc, TypedDict
from jeux.rules.status import Status
from kermesse.actions import seasons
from kermesse.actions.answers import Listing, Message, Page, Time
from kermesse.actions.context import AsPlayer
from kermesse.actions.moves import Decision, Needs, Snapshot
from kermesse.clock import rfc3339
from kermesse.errors import NoGamesLeft, NotFound, StaleGame, TooManyGames
from kermesse.storage.queries import games
from kermesse.storage.queries.board import Score
from kermesse.storage.queries.board_sizes import BoardId
from kermesse.storage.queries.players import Player, one_more
from kermesse.storage.queries.rooms import Room
from kermesse.storage.queries.store import Changes
from kermesse.storage.registry import Stored

MAX_GAMES_IN_PLAY = 20

_GAME_ID = re.compile("[0-9a-f]{32}")


class GameState(Protocol):
    """A frozen dataclass. Its field names are the stored format: keep them."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def status(self) -> Status: ...


State = TypeVar("State", bound=GameState)
Shown = TypeVar("Shown")


class LastingGame(TypedDict):
    id: str
    created_at: Time
    version: Annotated[int, Doc("Rises with each change. A move may name the one it is meant for.")]
    message: Annotated[Message, Doc("Where the game stands, as a French sentence.")]


class Allowed(NamedTuple):
    """What the room and its season allow, beyond the rules of the game."""

    to_move: bool
    to_follow: bool


class GameKind(ABC, Generic[State, Shown]):
    kind: ClassVar[str]
    """In the games table."""
    name: ClassVar[str]
    """Of its board, its seeds and its counters for the season."""
    stat: ClassVar[str]
    """How the names of its two stats begin."""

    @abstractmethod
    def encode(self, state: State) -> str: ...

    @abstractmethod
    def decode(self, stored: str) -> State: ...

    @abstractmethod
    def history(self, state: State) -> Sequence[object]:
        """The part of its view that grows with each move, and is never rewritten."""

    @abstractmethod
    def show(self, game: Stored[State], allowed: Allowed) -> Shown: ...

    @abstractmethod
    def give_up(self, state: State) -> State: ...

    @abstractmethod
    def score_after(self, won: State, score: int) -> int: ...

    def needs(self, game_id: str | None = None, *, words: bool = False) -> Needs:
        return Needs(self, game_id if _GAME_ID.fullmatch(game_id or "") else None, words)

    def read(self, row: Stored[str]) -> Stored[State]:
        try:
            state = self.decode(row.state)
        except ValueError:
            # Pydantic's own text would put the word and the seed in the log.
            raise ValueError(f"the stored state of game {row.id} cannot be read") from None
        if state.status != row.status:
            state = replace(state, status=row.status)
        return Stored(*row[:-1], state)

    def next_seed(self, now: Snapshot) -> str:
        return game_seed(now.room.seed, self.name, now.room.season, self._started(now.player))

    def start(self, now: Snapshot, state: State) -> Decision[Shown]:
        seasons.require_open(now.room, now.now_ms)
        player, room = now.player, now.room
        if refusal := self._start_refusal(room, player, now.games_in_play):
            raise refusal
        game = Stored(secrets.token_hex(16), state.status, 0, room.season, now.now_ms, state)
        season_stats = one_more(player.season_stats, f"{self.name}_started")
        player = player._replace(season_stats=season_stats, last_played_at_ms=now.now_ms)
        changes = Changes(player, new_game=(self.kind, self._row(game)))
        return Decision(self.show(game, Allowed(to_move=True, to_follow=False)), changes, game)

    def in_hand(self, now: Snapshot, version: int | None) -> Stored[State]:
        """The game that a move is made on."""
        if now.game is None:
            raise _no_such_game()
        seasons.require_open(now.room, now.now_ms)
        if version is not None and version != now.game.version:
            raise StaleGame
        return now.game

    def advance(self, now: Snapshot, game: Stored[State], state: State) -> Decision[Shown]:
        changes = Changes(now.player._replace(last_played_at_ms=now.now_ms))
        in_play = now.games_in_play
        if state.status != game.status:
            self._count_ending(changes, now.room, state)
            in_play -= 1
        if state is not game.state:
            game = game._replace(status=state.status, version=game.version + 1, state=state)
            changes.saved_game = self._row(game)
        return Decision(self._show_to(now, game, in_play), changes, game)

    def forfeit(self, now: Snapshot, version: int | None) -> Decision[Shown]:
        game = self.in_hand(now, version)
        return self.advance(now, game, self.give_up(game.state))

    def read_one(self, me: AsPlayer, game_id: str) -> Shown:
        row = _GAME_ID.fullmatch(game_id) and games.find(me.tx, me.player.id, self.kind, game_id)
        if not row:
            raise _no_such_game()
        return self._show_to(me, self.read(row), self._in_play(me))

    def read_list(self, me: AsPlayer, status: Status | None, page: Page) -> Listing[Shown]:
        in_play = self._in_play(me)
        return page.of(
            partial(games.page, me.tx, me.player.id, self.kind, status),
            lambda row: self._show_to(me, self.read(row.game), in_play),
        )

    def score_of(self, player: Player) -> int:
        return player.season_stats.get(f"{self.name}_score", 0)

    def games_left(self, player: Player, games_each: int) -> int:
        return max(0, games_each - self._started(player))

    def _started(self, player: Player) -> int:
        return player.season_stats.get(f"{self.name}_started", 0)

    def _in_play(self, me: AsPlayer) -> int:
        return games.count_in_play(me.tx, me.player.id, self.kind)

    def _start_refusal(self, room: Room, player: Player, in_play: int) -> type[Refusal] | None:
        if room.games_each is not None and not self.games_left(player, room.games_each):
            return NoGamesLeft
        return TooManyGames if in_play >= MAX_GAMES_IN_PLAY else None

    def _count_ending(self, changes: Changes, room: Room, state: State) -> None:
        player, is_won = changes.player, state.status == "won"
        stats = one_more(player.stats, f"{self.stat}_{'won' if is_won else 'lost'}")
        season_stats = player.season_stats
        if is_won:
            score = self.score_after(state, self.score_of(player))
            wins = f"{self.name}_wins"
            season_stats = one_more(season_stats, wins) | {f"{self.name}_score": score}
            board = BoardId(room.id, room.season, self.name)
            changes.score = Score(board, score, is_first=season_stats[wins] == 1)
        changes.player = player._replace(stats=stats, season_stats=season_stats)

    def _show_to(self, who: Snapshot | AsPlayer, game: Stored[State], in_play: int) -> Shown:
        room = who.room
        to_move = game.season == room.season and not seasons.is_over(room, who.now_ms)
        to_follow = to_move and not self._start_refusal(room, who.player, in_play)
        return self.show(game, Allowed(to_move, to_follow))

    def _row(self, game: Stored[State]) -> Stored[str]:
        return Stored(*game[:-1], self.encode(game.state))


def about(game: Stored[Any], message: str) -> LastingGame:
    created_at = rfc3339(game.created_at_ms)
    return {"id": game.id, "created_at": created_at, "version": game.version, "message": message}


def _no_such_game() -> NotFound:
    return NotFound("The player has no game with this id.", "Cette partie n'existe pas.")
