"""Slots and roulette."""

from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from jeux.rules import roulette
from jeux.rules.errors import InsufficientFunds
from jeux.rules.money import amount_schema, to_stake_cents
from kermesse.actions import casino
from kermesse.actions.moves import Needs
from kermesse.api.callers import Replayable, SignedIn
from kermesse.api.fields import Body, Empty
from kermesse.api.routing import Router
from kermesse.errors import SeasonOver

router = Router("casino", "/casino")

_REFUSALS = (InsufficientFunds, SeasonOver)

Pocket = Annotated[
    int,
    PlainValidator(roulette.to_number),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": roulette.POCKETS - 1}),
]
StakeCents = Annotated[
    int, PlainValidator(to_stake_cents), WithJsonSchema(amount_schema(is_stake=True))
]


class NewBet(Body):
    stake: StakeCents
    number: Pocket


@router.route("POST", "/slots/spin", allow=SignedIn, refusals=_REFUSALS)
async def spin_slots(caller: SignedIn, body: Empty | None = None) -> Replayable[casino.Spin]:
    """The stake is taken, and three equal reels pay the jackpot."""
    return await caller.move("slots", Needs(), casino.spin)


@router.route("POST", "/roulette/bets", allow=SignedIn, refusals=_REFUSALS)
async def bet_roulette(caller: SignedIn, body: NewBet) -> Replayable[casino.Bet]:
    """By default the number picked pays 3 times the stake, and another of its parity half."""
    return await caller.move("roulette", Needs(), casino.bet, body.stake, body.number)
