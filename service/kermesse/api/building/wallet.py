"""The wallet with which someone else's route plays a round, on the path of a spin."""

import json
from collections.abc import Callable
from itertools import count
from typing import Annotated

from fastapi import Depends, Header, Request, Response

from jeux.rules.draws import Draw
from kermesse.actions.idempotency import Retry
from kermesse.actions.play import custom
from kermesse.actions.play.custom import Euros, Payout, Round
from kermesse.actions.play.moves import Needs
from kermesse.api.building.guests import Caller, rechecking_token
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.idempotency import KEY_MEANING, REPLAYED, hash_of, key_of
from kermesse.api.http.paths import path_in_room
from kermesse.api.moves import commit

# Declared for Swagger UI and generated clients. `key_of` reads it, as on our own routes.
_Key = Annotated[str | None, Header(alias="Idempotency-Key", description=KEY_MEANING)]


class PlayerWallet:
    def __init__(self, caller: SignedIn, request: Request, response: Response) -> None:
        self._caller = caller
        self._request = request
        self._response = response
        self._rounds = count()

    async def play(self, game: str, *, stake: Euros, decide: Callable[[Draw], Payout]) -> Round:
        """Take the stake and pay what `decide` says, in one transaction and one ledger entry.

        `decide` runs within the commit that other players share, so it must be quick and touch
        nothing else. It is not called for a request that its Idempotency-Key has answered before.
        """
        async with rechecking_token(self._caller):
            name, stake_cents = custom.to_game_name(game), custom.to_exact_cents(stake)
            outcome = await commit(
                self._caller,
                await self._retry(next(self._rounds)),
                Needs(),
                lambda snapshot: custom.play(snapshot, name, stake_cents, decide),
            )
        if outcome.is_replay:
            self._response.headers.update(REPLAYED)
        else:
            self._caller.service.metrics.count_move(custom.KIND)
        return Round.model_validate(outcome.answer)

    async def _retry(self, rounds_before: int) -> Retry | None:
        request = self._request
        if (key := key_of(request)) is None:
            return None
        query = sorted(request.query_params.multi_items(), key=lambda pair: pair[0])
        asked = [request.method, path_in_room(request.scope), query, await _body_of(request)]
        # Each round of one request has a key of its own. No header can hold a line break.
        return Retry(f"{key}\n{rounds_before}" if rounds_before else key, hash_of(asked))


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
    return PlayerWallet(caller, request, response)


Wallet = Annotated[PlayerWallet, Depends(_wallet)]
"""The signed-in player's wallet. Anyone else gets a 401, and it counts in their rate limit."""
