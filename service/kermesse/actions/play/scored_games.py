"""What pendu and the duel add to a stored game: a stall, a view, a score, and giving up."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from jeux.rules.errors import Refusal
from jeux.rules.shapes import Doc, Named, Open, TypedDict
from jeux.rules.status import Status
from kermesse.actions.answers import Listing, Message, Page, Time
from kermesse.actions.context import AsPlayer
from kermesse.actions.hosting import seasons
from kermesse.actions.play import stalls
from kermesse.actions.play.games import GAME_ID, GameKind, State, no_such_game
from kermesse.actions.play.moves import MOST_MOVES_READ, Decision, Snapshot
from kermesse.actions.players import records
from kermesse.catalogue import ScoredGame
from kermesse.errors import NoGamesLeft
from kermesse.storage.queries import games
from kermesse.storage.queries.board import Score
from kermesse.storage.queries.board_sizes import BoardId
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.players import Player, one_more
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.registry import Closer, Stored
from kermesse.system.clock import rfc3339

_CLOSED_BY: dict[Closer, str] = {
    "new_season": "Une nouvelle saison a mis fin à cette partie.",
    "renew_secrets": "Une intervention sur le serveur a mis fin à cette partie.",
}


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


class ScoredKind(GameKind[State], Generic[State, Shown]):
    """Plays a game of the catalogue. A subclass says how its state is stored, shown and scored."""

    built_in: ClassVar[ScoredGame]
    answer_type: type[Shown]
    history_field: str

    def __init__(self) -> None:
        super().__init__(self.built_in.kind, self.built_in.name, self.built_in)

    @abstractmethod
    def show(self, game: Stored[State], allowed: Allowed) -> Shown: ...

    @abstractmethod
    def give_up(self, state: State) -> State: ...

    @abstractmethod
    def score_after(self, won: State, score: int) -> int: ...

    def start(self, snapshot: Snapshot, state: State) -> Decision[Shown]:
        self.require_a_start(snapshot)
        changes, game = self.begin(snapshot, state)
        return Decision(self.show(game, Allowed(to_move=True, to_follow=False)), changes, game)

    def start_refusal(self, room: StoredRoom, player: Player, in_play: int) -> type[Refusal] | None:
        if room.games_each and records.games_started(player, self.label) >= room.games_each:
            return NoGamesLeft
        return super().start_refusal(room, player, in_play)

    def advance(self, snapshot: Snapshot, game: Stored[State], state: State) -> Decision[Shown]:
        changes, after = self.save(snapshot, game, state)
        in_play = snapshot.games_in_play
        if state.status != game.status:
            self._count_ending(changes, snapshot.room, state)
            changes.event = snapshot.event(
                "game_ended", game=self.label, id=game.id, status=state.status
            )
            in_play -= 1
        return Decision(self._show_to(snapshot, after, in_play), changes, after)

    def forfeit(self, snapshot: Snapshot, version: int | None) -> Decision[Shown]:
        game = self.require_game(snapshot, version)
        return self.advance(snapshot, game, self.give_up(game.state))

    def read_one(self, me: AsPlayer, game_id: str) -> Shown:
        row = GAME_ID.fullmatch(game_id) and games.find(me.tx, me.player.id, self.kind, game_id)
        if not row:
            raise no_such_game()
        if row.version > MOST_MOVES_READ or row.season != me.room.season:
            # An earlier season's game may have to be held against a whole contest.
            me.tx.require_unshared()
        return self._reader(me)(row)

    def read_list(self, me: AsPlayer, status: Status | None, page: Page) -> Listing[Shown]:
        show = self._reader(me)
        return page.of(
            partial(games.page, me.tx, me.player.id, self.kind, status),
            lambda row: show(row.game),
            weigh=lambda shown: len(shown[self.history_field]),
        )

    def _reader(self, me: AsPlayer) -> Callable[[Stored[str]], Shown]:
        in_play = games.count_in_play(me.tx, me.player.id, self.kind)
        censor = self.censor_for(me.tx, me)

        def show(row: Stored[str]) -> Shown:
            game = self.read(row)
            return cast(Shown, censor(game, self._show_to(me, game, in_play)))

        return show

    def _count_ending(self, changes: Changes, room: StoredRoom, state: State) -> None:
        player, is_won = changes.player, state.status == "won"
        stats = one_more(player.stats, f"{self.built_in.stat}_{'won' if is_won else 'lost'}")
        season_stats = player.season_stats
        if is_won:
            wins, held = f"{self.label}_wins", f"{self.label}_score"
            score = self.score_after(state, season_stats.get(held, 0))
            season_stats = one_more(season_stats, wins) | {held: score}
            board = BoardId(room.id, room.season, self.label)
            changes.score = Score(board, score, is_first=season_stats[wins] == 1)
        changes.player = player._replace(stats=stats, season_stats=season_stats)

    def _show_to(self, who: Snapshot | AsPlayer, game: Stored[State], in_play: int) -> Shown:
        room = who.room
        is_current = game.season == room.season and not seasons.is_over(room, who.now_ms)
        to_move = is_current and stalls.is_open(room, self.built_in)
        to_follow = to_move and not self.start_refusal(room, who.player, in_play)
        return self.show(game, Allowed(to_move, to_follow))


def standing(game: Stored[Any], verdict: str, sequel: str = "") -> Standing:
    """Give the fields that end every game's view. A game that was closed has no verdict."""
    return {
        "created_at": rfc3339(game.created_at_ms),
        "version": game.version,
        "message": (_CLOSED_BY[game.closed_by] if game.closed_by else verdict) + sequel,
        "season": game.season,
        "closed_by": game.closed_by,
    }
