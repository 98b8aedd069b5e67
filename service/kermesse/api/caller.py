"""The signed-in caller, through whom a route runs its one action."""

import json
import re
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from fastapi import Response
from pydantic_core import to_json

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import Malformed
from kermesse.actions.retries import Retry, play_once
from kermesse.actions.seat import Answer, Seat, take_seat
from kermesse.api.bodies import JsonRequest
from kermesse.api.service import Holder, Service, service_of
from kermesse.errors import NotSignedIn
from kermesse.storage.database import Transaction

_P = ParamSpec("_P")

MAX_KEY_LENGTH = 255

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')


def json_response(body: str | bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


class Caller(JsonRequest):
    service: Service
    token_hash: str
    holder: Holder

    async def admit(self) -> None:
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise NotSignedIn
        self.service, self.token_hash = service_of(self), sha256_hex(token.strip())
        self.holder = await self.service.holder_of(self.token_hash)
        self.service.limits.moves.use(self.holder.player_id)
        await super().admit()

    async def read(
        self, action: Callable[Concatenate[Seat, _P], Answer], *args: _P.args, **kw: _P.kwargs
    ) -> Response:
        def run(tx: Transaction) -> bytes:
            return to_json(action(self._seat(tx, lock=False), *args, **kw))

        return json_response(await self.service.runner.read(run))

    async def write(self, action: Callable[[Seat], None]) -> None:
        await self.service.runner.write(lambda tx: action(self._seat(tx, lock=True)))

    async def move(
        self,
        game: str | None,
        action: Callable[Concatenate[Seat, _P], Answer],
        *args: _P.args,
        **kw: _P.kwargs,
    ) -> Response:
        """Played once for each Idempotency-Key, and committed before it is answered."""
        retry = await self._retry()

        def run(tx: Transaction) -> tuple[str, bool]:
            seat = self._seat(tx, lock=True)
            return play_once(seat, retry, lambda: to_json(action(seat, *args, **kw)).decode())

        answer, replayed = await self.service.runner.move(
            self.holder.player_id, self.token_hash, run
        )
        response = json_response(answer)
        if replayed:
            response.headers["Idempotent-Replayed"] = "true"
        elif game:
            self.service.metrics.count_move(game)
        return response

    def created(self, collection: str, response: Response) -> Response:
        game_id = json.loads(bytes(response.body))["id"]
        response.status_code = 201
        response.headers["Location"] = f"{self.service.settings.root_path}{collection}/{game_id}"
        return response

    def _seat(self, tx: Transaction, *, lock: bool) -> Seat:
        try:
            return take_seat(tx, self.service.house, self.token_hash, lock=lock)
        except NotSignedIn:
            # Or an ended token could go on using up its player's allowance.
            self.service.forget(self.token_hash)
            raise

    async def _retry(self) -> Retry | None:
        key = self.headers.get("idempotency-key")
        if key is None:
            return None
        key = key.strip(" \t")
        if quoted := _QUOTED.fullmatch(key):
            key = re.sub(r"\\(.)", r"\1", quoted[1])
        if not 1 <= len(key) <= MAX_KEY_LENGTH:
            raise Malformed(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
        # Spacing and the order of fields do not make another request.
        body = await self.json() if await self.body() else None
        asked = [self.scope["route"].path, self.path_params, body or {}]
        return Retry(key, sha256_hex(json.dumps(asked, sort_keys=True, default=str)))
