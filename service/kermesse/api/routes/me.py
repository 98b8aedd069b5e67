"""The signed-in player's own account and money."""

from kermesse import errors
from kermesse.actions import profiles, wallet
from kermesse.actions.moves import Needs
from kermesse.api.callers import Replayable, SignedIn
from kermesse.api.fields import Body, Empty, Paged, Text
from kermesse.api.routes.players import NewPassword
from kermesse.api.routing import Router

router = Router("me", "/me")


class PasswordChange(Body):
    current: Text
    new: NewPassword


class Deletion(Body):
    password: Text


@router.route("GET", "", allow=SignedIn)
async def get_me(caller: SignedIn) -> profiles.Player:
    """Your balance, rank and record, your next refill, and the games that you have left."""
    return await caller.read_own(profiles.read_me)


@router.route("GET", "/ledger", allow=SignedIn)
async def get_ledger(caller: SignedIn, query: Paged) -> wallet.Ledger:
    """One entry for each change of your balance. The changes add up to it."""
    return await caller.read_own(wallet.read_ledger, query.page)


@router.route(
    "POST", "/refills", allow=SignedIn, refusals=(errors.RefillUnavailable, errors.SeasonOver)
)
async def refill(caller: SignedIn, body: Empty | None = None) -> Replayable[wallet.Refill]:
    """Top up a low balance, if the house rules allow it now. By default they do not."""
    return await caller.move(None, Needs(), wallet.refill)


@router.route("PUT", "/password", allow=SignedIn, refusals=[errors.WrongPassword])
async def change_password(caller: SignedIn, body: PasswordChange) -> None:
    """Your other tokens end."""
    accounts, attempt = caller.service.accounts, caller.password_attempt(caller.holder.name)
    await accounts.change_password(caller.token_hash, body.current, body.new, attempt)


@router.route("POST", "/deletion", allow=SignedIn, refusals=[errors.WrongPassword])
async def delete_me(caller: SignedIn, body: Deletion) -> None:
    """You and all your records are gone for good, from the boards too."""
    attempt = caller.password_attempt(caller.holder.name)
    await caller.service.accounts.delete(caller.token_hash, body.password, attempt)
