"""A hand of someone else's game: a stored game whose every move is their function."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json

from jeux.rules.draws import Draw, draws
from jeux.rules.errors import GameOver
from jeux.rules.money import as_text, pay_round
from jeux.rules.shapes import Doc, Hex64, Money, Named, TypedDict
from kermesse.actions.play import casino
from kermesse.actions.play.custom import Continue, Payout, ShownEuros, run_rule
from kermesse.actions.play.games import MAX_GAMES_IN_PLAY, GameKind
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.storage.database import Transaction
from kermesse.storage.queries import games, hands
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.hands import HandState
from kermesse.storage.queries.ledger import NewEntry
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.registry import Stored

Opening = Callable[[Draw], Continue | Payout]
Rule = Callable[[Any, Draw], Continue | Payout]
_OUTCOMES: tuple[type[Continue | Payout], ...] = (Continue, Payout)
HandStatus = Annotated[hands.HandStatus, Named("HandStatus")]


class Hand(BaseModel):
    """A game of several moves that the site has added."""

    model_config = ConfigDict(frozen=True)

    id: str
    game: str
    status: HandStatus
    version: int = Field(
        description="Rises with each move, which may name the one it is meant for."
    )
    stake: ShownEuros = Field(description="All its stakes so far.")
    payout: ShownEuros
    balance: ShownEuros
    result: dict[str, Any] = Field(
        description="What the last move showed, in the game's own words."
    )
    commitment: Hex64 = Field(description="The SHA-256 of its seed.")
    seed: Hex64 | None = Field(description="Null while playing.")


class HandRound(TypedDict):
    """A move that staked, or that ended a hand. If `abandoned`, it gives the stakes back."""

    id: casino.EntryId
    game: str
    hand: Annotated[str, Doc("The hand's id.")]
    stake: Annotated[Money, Doc("That of this move alone.")]
    payout: Money
    status: HandStatus
    result: dict[str, Any]
    commitment: Hex64
    seed: Hex64 | None
    balance: Money


class Hands(GameKind[HandState]):
    """Plays the hands of one game."""

    def __init__(self, game: str) -> None:
        super().__init__(kind=hands.KIND_PREFIX + game, label=hands.KIND_PREFIX + game)
        self._game = game

    def encode(self, state: HandState) -> str:
        return hands.STATE.dump_json(state).decode()

    def decode(self, stored: str) -> HandState:
        return hands.STATE.validate_json(stored)

    def start(
        self, snapshot: Snapshot, stake_cents: int, decide: Opening
    ) -> Decision[dict[str, Any]]:
        self.require_a_start(snapshot)
        dealt, spend = HandState(self.next_seed(snapshot)), partial(self.spend_seed, snapshot)
        state = _after_a_move(snapshot, dealt, stake_cents, decide, spend)
        return self._book(snapshot, *self.begin(snapshot, state), stake_cents)

    def move(
        self, snapshot: Snapshot, version: int | None, stake_cents: int, decide: Rule
    ) -> Decision[dict[str, Any]]:
        hand = self.require_game(snapshot, version)
        if hand.status != "playing":
            raise GameOver

        def spend() -> Changes:
            # Its version stays. No process keeps a hand in memory, so all of them see this.
            failed = hand._replace(state=replace(hand.state, tries=hand.state.tries + 1))
            return Changes(snapshot.player, saved_game=self.row(failed))

        rule = partial(decide, from_json(hand.state.secret))
        state = _after_a_move(snapshot, hand.state, stake_cents, rule, spend)
        return self._book(snapshot, *self.save(snapshot, hand, state), stake_cents)

    def in_play(self, tx: Transaction, player_id: int) -> list[dict[str, Any]]:
        rows = games.page(
            tx, player_id, self.kind, "playing", AFTER_EVERY_NUMBER, MAX_GAMES_IN_PLAY
        )
        cents_of = hands.balances(tx, [player_id])
        return [self._show(self.read(row.game), cents_of[player_id]) for row in rows]

    def _book(
        self, snapshot: Snapshot, changes: Changes, hand: Stored[HandState], stake_cents: int
    ) -> Decision[dict[str, Any]]:
        """Add to a move's changes its money, if it staked any or ended the hand."""
        change_cents = hand.state.payout_cents - stake_cents
        shown = self._show(hand, snapshot.player.balance_cents + change_cents)
        if stake_cents or hand.status == "ended":
            result = hand.state.for_the_ledger(self._game, hand.id, stake_cents)
            changes.entry = NewEntry(
                snapshot.entry_id, snapshot.now_ms, hands.ENTRY_KIND, change_cents, result=result
            )
            changes.event = casino.win_of(snapshot, self._game, shown["stake"], shown["payout"])
        return Decision(shown, changes)

    def _show(self, hand: Stored[HandState], balance_cents: int) -> dict[str, Any]:
        return {
            "id": hand.id,
            "game": self._game,
            "version": hand.version,
            "stake": as_text(hand.state.stake_cents),
            "payout": as_text(hand.state.payout_cents),
            "balance": as_text(balance_cents),
            **hand.state.shown(),
        }


def _after_a_move(
    snapshot: Snapshot,
    before: HandState,
    stake_cents: int,
    decide: Opening,
    spend: Callable[[], Changes],
) -> HandState:
    """Give a hand's next state. `decide` is called only if the stake is covered."""
    balance_cents = snapshot.player.balance_cents
    pay_round(balance_cents, stake_cents, prize_cents=0)
    decided = run_rule(decide, draws(before.seed, str(before.tries)), spend, _OUTCOMES)
    staked_cents, tries = before.stake_cents + stake_cents, before.tries + 1
    if isinstance(decided, Continue):
        return HandState(
            before.seed, "playing", staked_cents, 0, tries, decided._state, decided._result
        )
    payout_cents, _ = pay_round(balance_cents, stake_cents, decided._cents)
    return HandState(
        before.seed, "ended", staked_cents, payout_cents, tries, result=decided._result
    )
