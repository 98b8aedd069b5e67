"""Who is signed in, and how a site signs in the users that it knows, or plays for them."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Annotated

from fastapi import Depends, Response
from fastapi.requests import HTTPConnection

from jeux.rules.money import to_euros
from kermesse.actions.context import AsPlayer
from kermesse.actions.players import members
from kermesse.api.building.guests import Caller, answer_refusals_with_problems, rechecking_token
from kermesse.api.building.hosts import write_as_host
from kermesse.api.building.wallet import Owner, PlayerWallet
from kermesse.api.http.paths import room_in_path
from kermesse.api.service import Service, service_of
from kermesse.api.transactions import read_own
from kermesse.storage.queries.players import read_external_id
from kermesse.storage.queries.rooms import MAIN


@dataclass(frozen=True)
class SignedInPlayer:
    name: str
    room: str = MAIN
    """The room's id, which is `main` at the root."""
    balance: Decimal = Decimal("0.00")
    """In euros, as the request began."""
    external_id: str | None = None
    """The id under which a site or a bot signs the player in."""


async def current_player(caller: Caller) -> SignedInPlayer:
    """Give the player of the request's token. Name this function in `dependency_overrides`."""
    async with rechecking_token(caller):
        await caller.admit()
        return await read_own(caller, _show)


def _show(me: AsPlayer) -> SignedInPlayer:
    balance, external_id = to_euros(me.player.balance_cents), me.player.external_id
    return SignedInPlayer(me.player.name, me.room.slug, balance, read_external_id(external_id))


CurrentPlayer = Annotated[SignedInPlayer, Depends(current_player)]
"""A player of the request's room. Anyone else gets a 401, and it counts in their rate limit."""


@dataclass(frozen=True)
class SiteAccounts:
    _service: Service
    _request: HTTPConnection
    _response: Response

    async def sign_in(
        self, external_id: str, *, name: str | None = None, room: str | None = None
    ) -> str:
        """Give a token, for a day, of the player with this id, who is created if need be.

        `name` is a wish for a new player. The room is the request's, unless another is named.
        """
        sign_in = partial(
            members.session_for, external_id=members.to_external_id(external_id), wish=name
        )
        return (await write_as_host(self._service, self._slug(room), sign_in))["token"]

    async def wallet(
        self, external_id: str, *, name: str | None = None, room: str | None = None
    ) -> PlayerWallet:
        """Give, for this request, the wallet of the player whom `sign_in` would sign in."""
        find = partial(
            members.find_or_add, external_id=members.to_external_id(external_id), wish=name
        )
        player = await write_as_host(self._service, slug := self._slug(room), find)
        self._service.limits.moves.use(player.id)
        return PlayerWallet(self._service, Owner(player.id, slug), self._request, self._response)

    def _slug(self, room: str | None) -> str:
        return room or room_in_path(self._request.scope) or MAIN


async def _site_accounts(connection: HTTPConnection, response: Response) -> SiteAccounts:
    answer_refusals_with_problems(connection)
    return SiteAccounts(service_of(connection), connection, response)


Accounts = Annotated[SiteAccounts, Depends(_site_accounts)]
"""Signs in whoever the route says, as a host would. The route must check who is asking."""
