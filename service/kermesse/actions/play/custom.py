"""A round of someone else's game: a spin whose rule is their function."""

from asyncio import CancelledError
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, WithJsonSchema
from pydantic_core import from_json, to_json

from jeux.rules.draws import Draw
from jeux.rules.errors import Malformed
from jeux.rules.money import as_text, pay_round, to_cents
from jeux.rules.shapes import Money
from kermesse.actions.play import casino
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.values.texts import to_label

KIND = "custom"
MAX_NAME_LENGTH = 64
MAX_RESULT_BYTES = 16 * 1024

Euros = int | Decimal | str
_Money = Annotated[Decimal, WithJsonSchema(TypeAdapter(Money).json_schema())]


class Payout:
    """What a round pays back after its stake is taken, and what happened, as keywords."""

    def __init__(self, euros: Euros, /, **result: object) -> None:
        try:
            self._cents = to_exact_cents(euros)
        except Malformed as refusal:
            # The game's author is to blame, and not the player.
            raise ValueError(f"Payout({euros!r}): {refusal.detail}") from None
        self._result = to_json(result, inf_nan_mode="null")
        if len(self._result) > MAX_RESULT_BYTES:
            raise ValueError(
                f"A Payout's keywords take at most {MAX_RESULT_BYTES:,} bytes of JSON."
            )


class Round(BaseModel):
    """One round of a game that the site has added."""

    model_config = ConfigDict(frozen=True)

    id: casino.EntryId
    game: str
    stake: _Money
    payout: _Money
    balance: _Money
    result: dict[str, Any] = Field(description="What happened, in the game's own words.")
    proof: casino.Proof


def to_exact_cents(euros: Euros) -> int:
    if isinstance(euros, float):
        raise TypeError(f"A float is not exact: give {euros} euros as an int, a Decimal or a text.")
    return to_cents(euros)


def to_game_name(name: str) -> str:
    return to_label(name, "A game's name", MAX_NAME_LENGTH)


def play(
    snapshot: Snapshot, game: str, stake_cents: int, decide: Callable[[Draw], Payout]
) -> Decision[dict[str, Any]]:
    """Play one round. `decide` is called only if the season is open and the stake is covered."""
    draw, before_cents = casino.draws_of(snapshot), snapshot.player.balance_cents
    pay_round(before_cents, stake_cents, prize_cents=0)
    payout = _decided(decide, draw)
    payout_cents, balance_cents = pay_round(before_cents, stake_cents, payout._cents)
    answer = {
        "id": snapshot.entry_id,
        "game": game,
        "stake": as_text(stake_cents),
        "payout": as_text(payout_cents),
        "balance": as_text(balance_cents),
        "result": from_json(payout._result),
        "proof": casino.show_proof(snapshot.player),
    }
    return Decision(answer, casino.book(snapshot, KIND, answer, balance_cents))


def _decided(decide: Callable[[Draw], Payout], draw: Draw) -> Payout:
    try:
        payout = decide(draw)
    except (StopIteration, SystemExit, CancelledError) as error:
        # Asyncio cannot hand these to one request: they would stop the moves of all.
        raise RuntimeError(f"`decide` raised {error!r}") from error
    if not isinstance(payout, Payout):
        raise TypeError(f"`decide` must be a plain function that gives a Payout, not {payout!r}")
    return payout
