"""The signed-in player's own account and money."""

from fastapi import Response

from kermesse import errors
from kermesse.actions.lessons import practice
from kermesse.actions.play import wallet
from kermesse.actions.play.moves import Needs
from kermesse.actions.play.terms import Terms
from kermesse.actions.players import profiles
from kermesse.actions.players.accounts import Attempt
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.fields import Body, Paged, Text
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.moves import play
from kermesse.api.routes.casino import OnTerms
from kermesse.api.routes.players import NewPassword
from kermesse.api.transactions import read_own, read_own_at_length

router = Router(prefix="/me", tags=["me"])


class PasswordChange(Body):
    current: Text
    new: NewPassword


class Deletion(Body):
    password: Text


@router.get("")
async def get_me(caller: SignedIn) -> profiles.Player:
    """Your balance, rank and record, your next refill, and the games that you have left."""
    return await read_own(caller, profiles.read_me)


@router.get("/ledger")
async def get_ledger(caller: SignedIn, query: Paged) -> wallet.Ledger:
    """One entry for each change of your balance. The changes add up to it."""
    return await read_own(caller, wallet.read_ledger, query.page)


@router.get("/practice")
async def get_practice(caller: SignedIn) -> practice.Practice:
    """The room's list and your own words to review, less those still ahead of you in a contest."""
    return await read_own_at_length(caller, practice.read_own)


@router.post(
    "/refills", responses=refusals(errors.RefillUnavailable, errors.SeasonOver, errors.TermsChanged)
)
async def refill(caller: SignedIn, body: OnTerms | None = None) -> Replayable[wallet.Refill]:
    """Top up a low balance, if the house rules allow it now. By default they do not."""
    return await play(caller, Needs(), wallet.refill, body.terms if body else Terms())


@router.put(
    "/password", status_code=204, response_class=Response, responses=refusals(errors.WrongPassword)
)
async def change_password(caller: SignedIn, body: PasswordChange) -> None:
    """Your other tokens end."""
    accounts = caller.service.accounts
    await accounts.change_password(caller.credential_hash, body.current, body.new, _attempt(caller))


@router.post(
    "/deletion",
    status_code=204,
    response_class=Response,
    responses=refusals(errors.WrongPassword, errors.Forbidden),
)
async def delete_me(caller: SignedIn, body: Deletion) -> None:
    """You and all your records are gone for good, from the boards too. A room may forbid it."""
    await caller.service.accounts.delete(caller.credential_hash, body.password, _attempt(caller))


def _attempt(caller: SignedIn) -> Attempt:
    return caller.service.limits.attempts_at(caller.address, caller.slug, caller.holder.name)
