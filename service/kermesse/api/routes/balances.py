"""A room's host changes balances: one player's, or several at once."""

from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from jeux.rules.errors import InsufficientFunds
from jeux.rules.money import amount_schema, to_cents, to_change_cents
from kermesse.actions.hosting import settlements
from kermesse.actions.play import wallet
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Name, Text, length
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.transactions import change_once
from kermesse.errors import SeasonOver

router = Router(prefix="/host", tags=["host"])

Cents = Annotated[int, PlainValidator(to_cents), WithJsonSchema(amount_schema(is_stake=False))]
ChangeCents = Annotated[
    int,
    PlainValidator(to_change_cents),
    WithJsonSchema(
        {
            "description": "Euros to add, or with a minus sign to take away. Not zero.",
            "anyOf": [{"type": "number"}, {"type": "string"}],
        }
    ),
]
Reason = Annotated[
    Text,
    AfterValidator(wallet.to_reason),
    length(wallet.MAX_REASON_LENGTH),
]


class NewAdjustment(Body):
    change: ChangeCents
    reason: Reason


class NewSettlementEntry(Body):
    name: Name
    # openapi-typescript would require a field whose schema has a `default`.
    stake: Cents = Field(default_factory=int, description="Euros that they put in. 0 if left out.")
    payout: Cents = Field(default_factory=int, description="Euros that they get. 0 if left out.")


class NewSettlement(Body):
    reason: Reason
    entries: list[NewSettlementEntry] = Field(min_length=1, max_length=settlements.MAX_ENTRIES)


@router.post("/players/{name}/adjustments", status_code=201, responses=refusals(InsufficientFunds))
async def adjust_balance(
    caller: RoomHost, name: str, body: NewAdjustment
) -> Replayable[wallet.LedgerEntry]:
    """Add a signed amount to whatever the balance then is."""
    return await change_once(caller, wallet.adjust, name, body.change, body.reason)


@router.post(
    "/settlements",
    status_code=201,
    responses=refusals(InsufficientFunds, SeasonOver),
    openapi_extra=LARGE_BODY,
)
async def settle(caller: RoomHost, body: NewSettlement) -> Replayable[settlements.Settlement]:
    """A bet between players, a gift or a purchase: every entry is stored, or none is."""
    shares = [settlements.Share(each.name, each.stake, each.payout) for each in body.entries]
    return await change_once(caller, settlements.settle, shares, body.reason)
