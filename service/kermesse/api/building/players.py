"""Who is signed in, and how a site signs in the users that it knows."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from jeux.rules.money import to_euros
from kermesse.actions.context import AsPlayer, in_room
from kermesse.actions.players import members
from kermesse.api.building.guests import Caller, answer_refusals_with_problems, rechecking_token
from kermesse.api.callers.host_log import log_changes
from kermesse.api.http.paths import room_in_path
from kermesse.api.service import Service, service_of
from kermesse.api.transactions import read_own
from kermesse.storage.database import Transaction
from kermesse.storage.queries.players import read_external_id
from kermesse.storage.queries.rooms import MAIN
from kermesse.threads.turns import ASKER, Asker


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
    _room: str

    async def sign_in(
        self, external_id: str, *, name: str | None = None, room: str | None = None
    ) -> str:
        """Give a token, for a day, of the player with this id, who is created if need be.

        `name` is a wish for a new player. The room is the request's, unless another is named.
        """
        slug, known_as = room or self._room, members.to_external_id(external_id)

        def open_session(tx: Transaction) -> tuple[str, list[str]]:
            here = in_room(tx, self._service.house, slug)
            return members.session_for(here, known_as, name)["token"], here.journal

        ASKER.set(Asker(slug, "host"))
        token, journal = await self._service.runner.write(open_session)
        log_changes(slug, journal)
        return token


async def _site_accounts(connection: HTTPConnection) -> SiteAccounts:
    answer_refusals_with_problems(connection)
    return SiteAccounts(service_of(connection), room_in_path(connection.scope) or MAIN)


Accounts = Annotated[SiteAccounts, Depends(_site_accounts)]
"""Signs in whoever the route says, as a host would. The route must check who is asking."""
