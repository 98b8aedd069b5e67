"""The wallet with which someone else's route plays a round or a hand, on the path of a move."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Header, Request, Response
from fastapi.requests import HTTPConnection

from jeux.rules.draws import Draw
from kermesse.actions.context import as_player
from kermesse.actions.idempotency import Retry
from kermesse.actions.play import custom
from kermesse.actions.play.custom import Euros, Payout, Round
from kermesse.actions.play.hands import Hand, Hands, Opening, Rule
from kermesse.actions.play.moves import Decision, Move, Needs, Snapshot
from kermesse.api.building.guests import Caller, rechecking_token
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.idempotency import KEY_MEANING, REPLAYED, hash_of, key_of
from kermesse.api.http.paths import path_in_room
from kermesse.api.moves import commit
from kermesse.api.service import Service
from kermesse.storage.database import Transaction
from kermesse.threads.turns import ASKER, Asker

# Declared for Swagger UI and generated clients. `key_of` reads it, as on our own routes.
_Key = Annotated[str | None, Header(alias="Idempotency-Key", description=KEY_MEANING)]


class Owner(NamedTuple):
    """Whose wallet it is. With no caller, the site vouches for them, and there is no token."""

    player_id: int
    slug: str
    caller: SignedIn | None = None


class PlayerWallet:
    """Plays a player's money, within one request.

    A `decide` runs within the commit that other players share, so it must be quick and touch
    nothing else. It is not called for a request that its Idempotency-Key has answered before.
    """

    def __init__(
        self, service: Service, owner: Owner, request: HTTPConnection, response: Response
    ) -> None:
        self._service = service
        self._owner = owner
        self._token_hash = owner.caller.credential_hash if owner.caller else None
        self._request = request
        self._response = response

    async def play(self, game: str, *, stake: Euros, decide: Callable[[Draw], Payout]) -> Round:
        """Take the stake and pay what `decide` says, in one transaction and one ledger entry."""
        async with self._as_the_owner():
            name, cents = custom.to_game_name(game), custom.to_exact_cents(stake)
            played = partial(custom.play, game=name, stake_cents=cents, decide=decide)
            return Round.model_validate(await self._commit(Needs(), played))

    async def start(self, game: str, *, stake: Euros, decide: Opening) -> Hand:
        """Take the stake and open a hand, which `decide` may also end at once."""
        async with self._as_the_owner():
            hands, cents = Hands(custom.to_game_name(game)), custom.to_exact_cents(stake)
            started = partial(hands.start, stake_cents=cents, decide=decide)
            return Hand.model_validate(await self._commit(hands.needs(), started))

    async def move(
        self, game: str, id: str, *, decide: Rule, stake: Euros = 0, version: int | None = None
    ) -> Hand:
        """Play one move of a hand, perhaps with a further stake, in one transaction."""
        async with self._as_the_owner():
            hands, cents = Hands(custom.to_game_name(game)), custom.to_exact_cents(stake)
            moved = partial(hands.move, version=version, stake_cents=cents, decide=decide)
            return Hand.model_validate(await self._commit(hands.needs(id), moved))

    async def hands(self, game: str) -> list[Hand]:
        """Give the player's hands in play, newest first."""

        def read(tx: Transaction) -> list[Hand]:
            if self._token_hash:
                as_player(tx, self._service.house, self._token_hash)
            in_play = Hands(custom.to_game_name(game)).in_play(tx, self._owner.player_id)
            return list(map(Hand.model_validate, in_play))

        async with self._as_the_owner():
            return await self._service.runner.read(read)

    def _as_the_owner(self) -> AbstractAsyncContextManager[None]:
        player_id, slug, caller = self._owner
        ASKER.set(Asker(slug, player_id))
        return rechecking_token(caller) if caller else nullcontext()

    async def _commit(self, needs: Needs, decide: Callable[[Snapshot], Decision[Any]]) -> Any:
        move = Move(self._owner.player_id, self._token_hash, await self._retry(), needs, decide)
        outcome = await commit(self._service, move)
        if outcome.is_replay:
            self._response.headers.update(REPLAYED)
        else:
            self._service.metrics.count_move(custom.KIND)
        return outcome.answer

    async def _retry(self) -> Retry | None:
        request = self._request
        if not isinstance(request, Request) or (key := key_of(request)) is None:
            return None
        # Each of a player's moves in one request has a key of its own, whichever wallet makes it.
        moves_made = request.scope.setdefault("kermesse.moves", Counter())
        moves_before = moves_made[self._owner.player_id]
        moves_made[self._owner.player_id] += 1
        query = sorted(request.query_params.multi_items(), key=lambda pair: pair[0])
        asked = [request.method, path_in_room(request.scope), query, await _body_of(request)]
        # No header can hold a line break.
        return Retry(f"{key}\n{moves_before}" if moves_before else key, hash_of(asked))


async def _body_of(request: Request) -> object:
    try:
        body = await request.body()
    except RuntimeError:
        # FastAPI has read it as a form, and has not kept its bytes.
        return (await request.form()).multi_items()
    try:
        return json.loads(body or b"{}")
    except (ValueError, RecursionError):
        return body.hex()


async def _wallet(
    caller: Caller, request: Request, response: Response, _: _Key = None
) -> PlayerWallet:
    async with rechecking_token(caller):
        await caller.admit()
    owner = Owner(caller.holder.player_id, caller.slug, caller)
    return PlayerWallet(caller.service, owner, request, response)


Wallet = Annotated[PlayerWallet, Depends(_wallet)]
"""The signed-in player's wallet. Anyone else gets a 401, and it counts in their rate limit."""
