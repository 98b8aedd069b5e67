"""The signed-in player's own account and money."""

from fastapi import Response
from pydantic import BaseModel, Field

from kermesse import errors
from kermesse.actions import board, wallet
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Empty, Listing, Message, Money, Paged, Text, Time, examples
from kermesse.api.routes.casino import BetRound, RouletteRules, SlotsRules, SpinRound
from kermesse.api.routes.players import EXAMPLE_PASSWORD, NewPassword, Player
from kermesse.api.routing import resource
from kermesse.api.service import Address
from kermesse.api.spec import refusing
from kermesse.storage.queries.ledger import Kind

router = resource("me", "/me")


class PasswordChange(Body):
    model_config = examples({"current": EXAMPLE_PASSWORD, "new": EXAMPLE_PASSWORD})

    current: Text
    new: NewPassword


class Deletion(Body):
    model_config = examples({"password": EXAMPLE_PASSWORD})

    password: Text


class LedgerEntry(BaseModel):
    id: int
    at: Time
    kind: Kind
    change: str = Field(pattern=r"^-?[0-9]+\.[0-9]{2}$", examples=["-1.00"])
    balance: Money
    round: SpinRound | BetRound | None
    rules: SlotsRules | RouletteRules | None = Field(description="Those of the round, at the time.")


class Ledger(Listing[LedgerEntry]):
    pass


class Refill(BaseModel):
    balance: Money
    message: Message


@router.get("", response_model=Player)
async def get_me(caller: Caller) -> Response:
    """Your balance, rank and record."""
    return await caller.read(board.read_me)


@router.get("/ledger", response_model=Ledger)
async def get_ledger(caller: Caller, page: Paged) -> Response:
    """One entry for each change of your balance. The changes add up to it."""
    return await caller.read(wallet.read_ledger, page)


@router.post("/refills", response_model=Refill, openapi_extra=refusing(errors.RefillUnavailable))
async def refill(caller: Caller, body: Empty | None = None) -> Response:
    """Top up a low balance, if the house rules allow it now. By default they do not."""
    return await caller.move(None, wallet.refill)


@router.put(
    "/password",
    status_code=204,
    response_class=Response,
    openapi_extra=refusing(errors.WrongPassword),
)
async def change_password(caller: Caller, body: PasswordChange, address: Address) -> None:
    """Your other tokens end."""
    async with caller.service.limits.password_attempt(address, caller.holder.name):
        await caller.service.accounts.change_password(caller.token_hash, body.current, body.new)


@router.post(
    "/deletion",
    status_code=204,
    response_class=Response,
    openapi_extra=refusing(errors.WrongPassword),
)
async def delete_me(caller: Caller, body: Deletion, address: Address) -> None:
    """You and all your records are gone for good, from the board too."""
    async with caller.service.limits.password_attempt(address, caller.holder.name):
        await caller.service.accounts.delete(caller.token_hash, body.password)
