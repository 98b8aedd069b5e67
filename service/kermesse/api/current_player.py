"""The dependency with which someone else's route learns who is signed in."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from kermesse.api.callers import SignedIn
from kermesse.api.transactions import read_own
from kermesse.errors import NotSignedIn, RateLimited

# Only there to give the route its padlock in Swagger UI.
_Bearer = Annotated[object, Depends(HTTPBearer(scheme_name="Token", auto_error=False))]


@dataclass(frozen=True)
class SignedInPlayer:
    name: str
    room: str
    """The room's id, which is `main` at the root."""


async def _current_player(request: Request, _: _Bearer) -> SignedInPlayer:
    caller = SignedIn(request.scope, request.receive)
    try:
        await caller.admit()
        return await read_own(caller, lambda me: SignedInPlayer(me.player.name, me.room.slug))
    except (NotSignedIn, RateLimited):
        await caller.recheck_token()
        raise


CurrentPlayer = Annotated[SignedInPlayer, Depends(_current_player)]
"""A player of the request's room. Anyone else gets a 401, and it counts in their rate limit."""
