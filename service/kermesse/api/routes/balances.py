"""A room's host changes balances: one player's, or several at once."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema, model_validator

from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.money import amount_schema, to_cents, to_change_cents
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import settlements
from kermesse.actions.play import wallet
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Name, Text, length
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.routes.host import ExternalId
from kermesse.api.transactions import change_once
from kermesse.errors import AlreadySettled, SeasonOver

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
Once = Annotated[Text, AfterValidator(settlements.to_once), length(settlements.MAX_ONCE_LENGTH)]


class NewAdjustment(Body):
    change: ChangeCents
    reason: Reason


class NewSettlementEntry(Body):
    """It names its player in one of two ways. A name can pass to someone else, and an id cannot."""

    name: Name | None = None
    external_id: ExternalId | None = None
    # openapi-typescript would require a field whose schema has a `default`.
    stake: Cents = Field(default_factory=int, description="Euros that they put in. 0 if left out.")
    payout: Cents = Field(default_factory=int, description="Euros that they get. 0 if left out.")

    @model_validator(mode="after")
    def _has_exactly_one(self) -> Self:
        if (self.name is None) == (self.external_id is None):
            raise Malformed("Give exactly one of `name` and `external_id`.")
        return self


class NewSettlement(Body):
    reason: Reason
    entries: list[NewSettlementEntry] = Field(min_length=1, max_length=settlements.MAX_ENTRIES)
    once: Once | None = Field(
        None, description="No other settlement of this room can ever have it."
    )

    def settle_in(self, here: InRoom) -> settlements.Settlement:
        shares = [settlements.Share(e.name, e.external_id, e.stake, e.payout) for e in self.entries]
        return settlements.settle(here, shares, self.reason, self.once)


@router.post("/players/{name}/adjustments", status_code=201, responses=refusals(InsufficientFunds))
async def adjust_balance(
    caller: RoomHost, name: str, body: NewAdjustment
) -> Replayable[wallet.LedgerEntry]:
    """Add a signed amount to whatever the balance then is."""
    return await change_once(caller, wallet.adjust, name, body.change, body.reason)


@router.post(
    "/settlements",
    status_code=201,
    responses=refusals(InsufficientFunds, SeasonOver, AlreadySettled),
    openapi_extra=LARGE_BODY,
)
async def settle(caller: RoomHost, body: NewSettlement) -> Replayable[settlements.Settlement]:
    """A bet between players, a gift or a purchase: every entry is stored, or none is."""
    return await change_once(caller, body.settle_in)
