"""How a host signs in from a browser, where a key would stay in the history."""

from fastapi import Response

from kermesse.actions.hosting import passes
from kermesse.api.callers.roles import ArrivingHost, RoomHost
from kermesse.api.http.fields import Empty
from kermesse.api.http.routing import Router
from kermesse.api.transactions import change

router = Router(prefix="/host", tags=["host"])


@router.post("/links", status_code=201)
async def create_link(caller: RoomHost, body: Empty | None = None) -> passes.HostLink:
    """For a colleague: this room alone, for a week. Its earlier links and other sign-ins end."""
    return await change(caller, passes.link_for_a_colleague, caller.credential_hash)


@router.post("/sign-ins", status_code=201)
async def sign_host_in(caller: ArrivingHost, body: Empty | None = None) -> passes.HostSignIn:
    """Send a key, or the code of a link, and get a token that stands for that key for 30 days."""
    return await change(caller, passes.sign_in, caller.key, caller.credential_hash)


@router.delete("/sign-ins/current", status_code=204, response_class=Response)
async def sign_host_out(caller: RoomHost) -> None:
    """End the token that this request carries. A key stays as it is."""
    await change(caller, passes.sign_out, caller.credential_hash)
