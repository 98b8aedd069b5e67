"""The house rules in force, with the exact odds."""

from typing import Annotated

from pydantic import BaseModel, Field

from kermesse.actions import casino
from kermesse.actions.seat import Answer
from kermesse.api.fields import Money
from kermesse.api.routes.casino import RouletteRules, SlotsRules
from kermesse.api.routes.duel import RpgRules
from kermesse.api.routes.pendu import PenduRules
from kermesse.api.routing import resource
from kermesse.api.service import TheService

router = resource("casino")

ReturnToPlayer = Annotated[
    str,
    Field(
        pattern="^[0-9]+/[0-9]+$",
        description="The mean payout for each euro staked, before rounding to cents.",
        examples=["3/10"],
    ),
]


class PlayersRules(BaseModel):
    starting_balance: Money
    refill: Money
    refill_every_hours: int | float


class SlotsOdds(SlotsRules):
    return_to_player: ReturnToPlayer


class RouletteOdds(RouletteRules):
    return_to_player: ReturnToPlayer


class HouseRules(BaseModel):
    players: PlayersRules
    slots: SlotsOdds
    roulette: RouletteOdds
    pendu: PenduRules
    rpg: RpgRules


@router.get("/rules", response_model=HouseRules)
async def get_rules(service: TheService) -> Answer:
    """The house rules in force, and what each casino game pays back, as an exact fraction."""
    return casino.rules_with_odds(service.house.rules)
