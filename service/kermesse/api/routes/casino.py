"""Slots and roulette."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from jeux.rules import roulette
from jeux.rules.errors import InsufficientFunds
from jeux.rules.money import amount_schema, to_stake_cents
from kermesse.actions.play import casino
from kermesse.actions.play.moves import Needs
from kermesse.actions.play.terms import Terms
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.fields import Body
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.moves import play
from kermesse.api.routes.games import STALL_REFUSALS
from kermesse.catalogue import ROULETTE, SLOTS
from kermesse.errors import TermsChanged

router = Router(prefix="/casino", tags=["casino"])

_REFUSALS = (InsufficientFunds, TermsChanged, *STALL_REFUSALS)

Pocket = Annotated[
    int,
    PlainValidator(roulette.to_number),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": roulette.POCKETS - 1}),
]
StakeCents = Annotated[
    int, PlainValidator(to_stake_cents), WithJsonSchema(amount_schema(is_stake=True))
]


class OnTerms(Body):
    """This route needs no body."""

    season: int | None = Field(
        None, ge=1, description="If the room's season is another, nothing is played."
    )
    rules: dict[str, Any] | None = Field(
        None, description="Its section of `GET /rules`. If one has changed, nothing is played."
    )

    @property
    def terms(self) -> Terms:
        return Terms(self.season, self.rules)


class NewSpin(OnTerms):
    """This route needs no body."""

    stake: StakeCents | None = Field(
        default=None, description="If a spin costs another sum, nothing is played."
    )


class NewBet(OnTerms):
    """A stake on a number."""

    stake: StakeCents
    number: Pocket


@router.post("/slots/spin", responses=refusals(*_REFUSALS))
async def spin_slots(caller: SignedIn, body: NewSpin | None = None) -> Replayable[casino.Spin]:
    """The stake is taken, and three equal reels pay the jackpot."""
    terms = Terms(body.season, body.rules, body.stake) if body else Terms()
    return await play(caller, Needs(SLOTS), casino.spin, terms)


@router.post("/roulette/bets", responses=refusals(*_REFUSALS))
async def bet_roulette(caller: SignedIn, body: NewBet) -> Replayable[casino.Bet]:
    """By default the number picked pays 3 times the stake, and another of its parity half."""
    return await play(caller, Needs(ROULETTE), casino.bet, body.stake, body.number, body.terms)
