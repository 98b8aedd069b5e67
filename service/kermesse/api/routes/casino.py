"""Slots and roulette."""

from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from jeux.rules import roulette, slots
from jeux.rules.errors import InsufficientFunds
from jeux.rules.money import MAX_BALANCE_CENTS, to_stake_cents
from kermesse.actions import casino
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Empty, Hex64, Message, Money, examples
from kermesse.api.routing import resource
from kermesse.api.spec import refusing

router = resource("casino", "/casino")

Pocket = Annotated[
    int,
    PlainValidator(roulette.to_number),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": roulette.POCKETS - 1}),
]
StakeCents = Annotated[
    int,
    PlainValidator(to_stake_cents),
    WithJsonSchema(
        {
            "description": "Euros, above zero, with at most two decimals.",
            "anyOf": [
                {"type": "number", "minimum": 0.01, "maximum": MAX_BALANCE_CENTS // 100},
                {"type": "string", "pattern": "^[0-9]+([.,][0-9]{1,2})?$"},
            ],
        }
    ),
]


class NewBet(Body):
    model_config = examples({"stake": "2.50", "number": 17})

    stake: StakeCents
    number: Pocket


class SlotsRules(BaseModel):
    stake: Money
    jackpot: Money


class RouletteRules(BaseModel):
    exact_multiplier: int | float
    parity_multiplier: int | float


class Proof(BaseModel):
    """Where the draws came from. They can be checked once the server seed is revealed."""

    server_seed_hash: Hex64
    client_seed: str
    nonce: int


class _Round(BaseModel):
    id: int = Field(description="The id of its entry in the ledger.")
    stake: Money
    payout: Money = Field(description="What came back after the stake was taken.")
    balance: Money
    proof: Proof


class SpinRound(_Round):
    reels: list[Annotated[int, Field(ge=1, le=slots.FACES)]] = Field(min_length=3, max_length=3)


class BetRound(_Round):
    number: Pocket
    drawn: Pocket
    outcome: roulette.Outcome


class Spin(SpinRound):
    message: Message


class Bet(BetRound):
    message: Message


@router.post("/slots/spin", response_model=Spin, openapi_extra=refusing(InsufficientFunds))
async def spin_slots(caller: Caller, body: Empty | None = None) -> Response:
    """The stake is taken, and three equal reels pay the jackpot."""
    return await caller.move("slots", casino.spin)


@router.post("/roulette/bets", response_model=Bet, openapi_extra=refusing(InsufficientFunds))
async def bet_roulette(caller: Caller, body: NewBet) -> Response:
    """By default the number picked pays 3 times the stake, and another of its parity half."""
    return await caller.move("roulette", casino.bet, body.stake, body.number)
