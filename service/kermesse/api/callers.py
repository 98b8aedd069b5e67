"""Who may call a route. Each route names one of these classes, and runs its action through it."""

import hmac
import json
import logging
import re
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.actions import context
from kermesse.actions.accounts import Attempt
from kermesse.actions.context import AsPlayer, InRoom
from kermesse.actions.moves import Decision, Move, Needs, Snapshot
from kermesse.actions.retries import Outcome, Retry, once_for_host
from kermesse.api.service import Holder, Service
from kermesse.clock import now_ms
from kermesse.storage.database import Transaction
from kermesse.storage.queries import players, rooms
from kermesse.storage.runner import when_free

_P = ParamSpec("_P")
_T = TypeVar("_T")

MAX_KEY_LENGTH = 255

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')
# Spacing and the order of fields do not make another request.
_CANONICAL = json.JSONEncoder(sort_keys=True, default=str)
_KEY_NEEDED = "Send this room's key, or the server's, as 'Authorization: Bearer KEY'."

_log = logging.getLogger("kermesse.host")


class Replayable(NamedTuple, Generic[_T]):
    """An answer of this type, as the JSON that is kept under the request's Idempotency-Key."""

    outcome: Outcome


class Anyone(Request):
    security: ClassVar[list[dict[str, list[str]]]] = []
    refusals: ClassVar[set[type[Refusal]]] = {errors.NotFound, errors.Unavailable}

    body_json: Any = None

    @property
    def service(self) -> Service:
        service: Service = self.scope["app"].service
        return service

    @property
    def slug(self) -> str:
        return str(self.scope["room"] or rooms.MAIN)

    @property
    def address(self) -> str:
        return self.client.host if self.client else ""

    async def admit(self) -> None:
        """Comes before the body is read."""
        # The main room always exists, so its page is served even while storage is down.
        if self.slug != rooms.MAIN:
            await self._enter()

    async def reconsider(self, refusal: Exception) -> None:
        """May raise a refusal that comes before this one."""

    async def read(
        self, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        return await self.service.runner.read(lambda tx: action(self._in_room(tx), *args, **kw))

    def password_attempt(self, name: str) -> Attempt:
        return partial(self.service.limits.password_attempt, self.address, self.slug, name)

    def _check(self, tx: Transaction, room: rooms.Room) -> None:
        """Raises unless this caller may be in the room."""

    async def _enter(self) -> None:
        await self.service.runner.read(lambda tx: self._check(tx, context.find_room(tx, self.slug)))

    def _in_room(self, tx: Transaction, *, lock: bool = False) -> InRoom:
        """Checked again: while the body came, a key may have ended or the room been replaced."""
        here = context.in_room(tx, self.service.house, self.slug, lock=lock)
        self._check(tx, here.room)
        return here

    def _header(self, name: bytes) -> str | None:
        for key, value in self.scope["headers"]:
            if key == name:
                return str(value.decode("latin-1"))
        return None

    def _credential_hash(self) -> str:
        """With no credential, it is a hash that nothing has."""
        scheme, _, credential = (self._header(b"authorization") or "").partition(" ")
        return sha256_hex(credential.strip() if scheme.lower() == "bearer" else "")

    def _has_server_key(self) -> bool:
        return hmac.compare_digest(self._credential_hash(), self.service.host_key_hash or "")

    def _is_host_of(self, room: rooms.Room) -> bool:
        return self._has_server_key() or self._credential_hash() == room.key_hash

    def _player_of(self, tx: Transaction, room: rooms.Room) -> players.Player | None:
        found = players.by_token(tx, self._credential_hash(), now_ms())
        return found[0] if found and found[0].room_id == room.id else None

    def _retry(self) -> Retry | None:
        key = self._header(b"idempotency-key")
        if key is None:
            return None
        key = key.strip(" \t")
        if quoted := _QUOTED.fullmatch(key):
            key = re.sub(r"\\(.)", r"\1", quoted[1])
        if not 1 <= len(key) <= MAX_KEY_LENGTH:
            raise Malformed(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
        asked = [self.scope["route"].path, self.scope["path_params"], self.body_json or {}]
        return Retry(key, sha256_hex(_CANONICAL.encode(asked)))


class AnyoneAtTheRoot(Anyone):
    refusals: ClassVar = {errors.NotFound}

    async def admit(self) -> None:
        _require_the_root(self)


class Viewer(Anyone):
    """Anyone in an open room. A closed one may show children's names, and keeps them to itself."""

    security: ClassVar = [{}, {"Token": []}, {"HostKey": []}]
    refusals: ClassVar = Anyone.refusals | {errors.NotSignedIn}

    async def admit(self) -> None:
        await self._enter()

    def _check(self, tx: Transaction, room: rooms.Room) -> None:
        if room.closed and not (self._is_host_of(room) or self._player_of(tx, room)):
            raise errors.NotSignedIn("This room is closed: send one of its tokens, or a key.")


class SignedIn(Anyone):
    """A player of this room."""

    security: ClassVar = [{"Token": []}]
    refusals: ClassVar = Anyone.refusals | {errors.NotSignedIn, errors.RateLimited}

    token_hash: str
    holder: Holder
    _is_from_memory = _is_charged = False

    async def admit(self) -> None:
        self.token_hash = self._credential_hash()
        known = self.service.holders.get(self.token_hash)
        if known and known.slug == self.slug:
            self.holder, self._is_from_memory = known, True
        else:
            self.holder = await self._look_up()
            self.service.remember(self.token_hash, self.holder)
        self.service.limits.moves.use(self.holder.player_id)
        self._is_charged = True

    async def reconsider(self, refusal: Exception) -> None:
        """A remembered token may have ended. It then gets a 401, and costs its player nothing."""
        if not (self._is_from_memory and isinstance(refusal, _BEFORE_THE_TOKEN_IS_KNOWN_TO_HOLD)):
            return
        try:
            await self._look_up()
        except (errors.NotSignedIn, errors.NotFound):
            self.service.holders.pop(self.token_hash, None)
            if self._is_charged:
                self.service.limits.moves.give_back(self.holder.player_id)
            raise

    async def read_own(
        self, action: Callable[Concatenate[AsPlayer, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        return await self.service.runner.read(
            lambda tx: action(self._as_player(tx, lock=False), *args, **kw)
        )

    async def write(self, action: Callable[[AsPlayer], None]) -> None:
        await self.service.runner.write(lambda tx: action(self._as_player(tx, lock=True)))

    async def move(
        self,
        game: str | None,
        needs: Needs,
        action: Callable[Concatenate[Snapshot, _P], Decision[_T]],
        *args: _P.args,
        **kw: _P.kwargs,
    ) -> Replayable[_T]:
        """Played once for each Idempotency-Key, and committed before it is answered."""
        service, player_id = self.service, self.holder.player_id
        move = Move(
            player_id, self.token_hash, self._retry(), needs, lambda now: action(now, *args, **kw)
        )
        outcome = await when_free(partial(service.moves.submit, player_id, move))
        if game and not outcome.is_replay:
            service.metrics.count_move(game)
        return Replayable(outcome)

    def _as_player(self, tx: Transaction, *, lock: bool) -> AsPlayer:
        return context.as_player(tx, self.service.house, self.token_hash, lock=lock)

    async def _look_up(self) -> Holder:
        player = await self.service.runner.read(
            lambda tx: self._player_of(tx, context.find_room(tx, self.slug))
        )
        if player is None:
            raise errors.NotSignedIn
        return Holder(player.id, player.name, self.slug)


class RoomHost(Anyone):
    """Whoever has this room's key, or the server's."""

    security: ClassVar = [{"HostKey": []}]
    refusals: ClassVar = Anyone.refusals | {errors.NotSignedIn, errors.Forbidden}

    async def admit(self) -> None:
        await self._enter()

    def _check(self, tx: Transaction, room: rooms.Room) -> None:
        if self._is_host_of(room):
            return
        raise errors.Forbidden if self._player_of(tx, room) else errors.NotSignedIn(_KEY_NEEDED)

    async def change(
        self, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        """With the room locked."""
        return await self.write(lambda here: action(here, *args, **kw), lock=True)

    async def change_once(
        self, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> Replayable[_T]:
        """Once for each Idempotency-Key. The answer is kept, so it must hold no secret."""
        retry = self._retry()
        return Replayable(
            await self.change(
                lambda here: once_for_host(here, retry, lambda: action(here, *args, **kw))
            )
        )

    async def write(self, action: Callable[[InRoom], _T], *, lock: bool) -> _T:
        def run(tx: Transaction) -> tuple[_T, list[str]]:
            here = self._in_room(tx, lock=lock)
            return action(here), here.journal

        answer, journal = await self.service.runner.write(run)
        for line in journal:
            _log.info("In room %s, a host %s", self.slug, line)
        return answer


class ServerHost(RoomHost):
    """Whoever has the server's key."""

    async def admit(self) -> None:
        def has_a_lesser_credential(tx: Transaction) -> bool:
            is_a_player = self._player_of(tx, context.find_room(tx, rooms.MAIN))
            return bool(is_a_player) or rooms.any_has_key(tx, self._credential_hash())

        _require_the_root(self)
        if self._has_server_key():
            return
        if await self.service.runner.read(has_a_lesser_credential):
            raise errors.Forbidden
        raise errors.NotSignedIn("Send KERMESSE_HOST_KEY as 'Authorization: Bearer KEY'.")


_BEFORE_THE_TOKEN_IS_KNOWN_TO_HOLD = (
    Malformed,
    RequestValidationError,
    errors.BodyTooLarge,
    errors.NotSignedIn,
    errors.RateLimited,
)


def _require_the_root(caller: Anyone) -> None:
    if caller.scope["room"]:
        raise errors.NotFound("This path is served at the root only, and not in a room.")
