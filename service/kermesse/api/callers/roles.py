"""Who may call a route. Each route takes one of these requests as its `caller`."""

import hmac
from collections.abc import Awaitable, Callable
from typing import ClassVar, TypeVar

from fastapi.requests import HTTPConnection
from starlette.types import Receive, Scope

from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.actions.context import find_room
from kermesse.actions.hosting.passes import Key
from kermesse.api.callers.credentials import Holder, hash_credential, mistake_in
from kermesse.api.callers.locality import is_from_this_machine
from kermesse.api.http.bodies import JsonRequest
from kermesse.api.http.paths import room_in_path
from kermesse.api.service import service_of
from kermesse.names import to_name
from kermesse.storage.database import Transaction
from kermesse.storage.queries import host_passes, players, rooms
from kermesse.system.clock import now_ms
from kermesse.threads.turns import ASKER, Asker

_T = TypeVar("_T")

_TOKEN_NEEDED = errors.NotSignedIn.detail
_KEY_NEEDED = "Send this room's key, or the server's, as 'Authorization: Bearer KEY'."
_CODE_NEEDED = f"{_KEY_NEEDED} A link's code works too, but only once, and it expires."
_SERVER_KEY_NEEDED = (
    "Send the server's key as 'Authorization: Bearer KEY'. It is KERMESSE_HOST_KEY, or else in the "
    "data folder's .kermesse/host-key."
)


class Anyone(JsonRequest):
    """Whoever asks, as long as the room exists."""

    security: ClassVar[list[dict[str, list[str]]]] = []
    refusals: ClassVar[set[type[Refusal]]] = {errors.NotFound, errors.Unavailable}
    takes_codes: ClassVar[bool] = False
    """Whether a link's code stands for a key here. Anywhere else, only a sign-in does."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.service = service_of(self)
        self.slug = room_in_path(scope) or rooms.MAIN
        self.credential_hash = hash_credential(self.headers.get("authorization", ""))
        ASKER.set(Asker(self.slug, self.address))

    @property
    def address(self) -> str:
        return self.client.host if self.client else ""

    def may_claim(self) -> bool:
        """Tell whether a sign-up of theirs may take over a name imported with no password."""
        chosen = self.service.settings.claim_imported
        return is_from_this_machine(self) if chosen is None else chosen

    async def admit(self) -> None:
        """Let the caller in, or refuse them. It comes before the body is read."""
        await require_room(self)

    async def confirm_admission(self) -> None:
        """Check what `admit` left to the route's transaction: a 401 comes before other refusals."""

    def check(self, tx: Transaction, room: rooms.StoredRoom) -> None:
        """Raise unless this caller may be in the room. Every transaction asks again."""

    def read_shared(self, action: Callable[[Transaction], _T]) -> Awaitable[_T]:
        return self.service.runner.read_shared(action, self.credential_hash)

    async def _check_now(self) -> None:
        await self.read_shared(lambda tx: self.check(tx, find_room(tx, self.slug)))

    def _key_held(self, tx: Transaction, room: rooms.StoredRoom) -> Key | None:
        """Give the key, the server's or this room's, that the credential is or stands for."""
        sent = self.credential_hash
        keys = (Key.of_server(self.service.host_key.read()), Key.of_room(room))
        for key in keys:
            if hmac.compare_digest(sent, key.key_hash or ""):
                return key
        held = host_passes.find(tx, sent, now_ms())
        if held is None or bool(held.is_code) != self.takes_codes:
            return None
        return next((key for key in keys if key.seal(sent) == held.seal), None)

    def _player_of(self, tx: Transaction, room: rooms.StoredRoom) -> players.Player | None:
        found = players.by_token(tx, self.credential_hash, now_ms())
        return found[0] if found and found[0].room_id == room.id else None

    def _not_signed_in(self, cure: str) -> errors.NotSignedIn:
        mistake = mistake_in(self.headers.get("authorization"))
        return errors.NotSignedIn(f"{mistake} {cure}" if mistake else cure)


class AnyoneAtTheRoot(Anyone):
    """Whoever asks, outside any room."""

    refusals: ClassVar = {errors.NotFound}

    async def admit(self) -> None:
        _require_the_root(self)


class Viewer(Anyone):
    """Anyone in an open room. A closed one keeps to itself, unless its boards are for everyone."""

    security: ClassVar = [{}, {"Token": []}, {"HostKey": []}]
    refusals: ClassVar = Anyone.refusals | {errors.NotSignedIn}

    async def admit(self) -> None:
        """Leave it to the route's own read, which would check again: these routes take no body."""

    async def confirm_admission(self) -> None:
        await self._check_now()

    def check(self, tx: Transaction, room: rooms.StoredRoom) -> None:
        is_public = not room.closed or room.board_readers == "everyone"
        if not (is_public or self._player_of(tx, room) or self._key_held(tx, room)):
            raise self._not_signed_in("This room is closed: send one of its tokens, or a key.")


class BoardViewer(Viewer):
    """Whoever the room lets read its boards and profiles. Any player may read their own."""

    refusals: ClassVar = Viewer.refusals | {errors.Forbidden}

    def check(self, tx: Transaction, room: rooms.StoredRoom) -> None:
        if room.board_readers == "everyone":
            return
        player = self._player_of(tx, room)
        if player is None and self._key_held(tx, room):
            return
        if player is None:
            raise self._not_signed_in(
                "This room is closed to others: send a token of its own, or a key."
            )
        if room.board_readers == "hosts" and not self._asks_for_own_profile(tx, player):
            raise errors.Forbidden(
                "In this room, only hosts read the boards and other players' profiles.",
                "Ici, seul l'organisateur voit les classements.",
            )

    def _asks_for_own_profile(self, tx: Transaction, player: players.Player) -> bool:
        try:
            name = to_name(self.path_params.get("name", ""))
        except Malformed:
            return False
        return players.by_name(tx, player.room_id, name) == player


class SignedIn(Anyone):
    """A player of this room, within their rate limit."""

    security: ClassVar = [{"Token": []}]
    refusals: ClassVar = Anyone.refusals | {errors.NotSignedIn, errors.RateLimited}

    holder: Holder
    _is_from_memory = _is_charged = False

    async def admit(self) -> None:
        if self._is_charged:
            # A route may take both `CurrentPlayer` and `Wallet`.
            return
        remembered = self.service.recent_tokens.holder_of(self.credential_hash, self.slug)
        self._is_from_memory = remembered is not None
        self.holder = remembered or await self._look_up()
        ASKER.set(Asker(self.slug, self.holder.player_id))
        self.service.limits.moves.use(self.holder.player_id)
        self._is_charged = True

    async def confirm_admission(self) -> None:
        """Give a 401, which costs its player nothing, to a remembered token that has ended."""
        if not self._is_from_memory:
            return
        try:
            await self._look_up()
        except (errors.NotSignedIn, errors.NotFound):
            self.service.recent_tokens.forget(self.credential_hash)
            if self._is_charged:
                self.service.limits.moves.give_back(self.holder.player_id)
            raise

    async def _look_up(self) -> Holder:
        player = await self.read_shared(lambda tx: self._player_of(tx, find_room(tx, self.slug)))
        if player is None:
            raise self._not_signed_in(_TOKEN_NEEDED)
        holder = Holder(player.id, player.name, self.slug)
        self.service.recent_tokens.remember(self.credential_hash, holder)
        return holder


class RoomHost(Anyone):
    """Whoever has this room's key, within its rate limit, or the server's."""

    security: ClassVar = [{"HostKey": []}]
    refusals: ClassVar = SignedIn.refusals | {errors.Forbidden}

    key: Key
    _cure: ClassVar = _KEY_NEEDED

    async def admit(self) -> None:
        await self._check_now()
        ASKER.set(Asker(self.slug, "host"))
        if not self.has_server_key:
            self.service.limits.room_keys.use(self.slug)

    @property
    def has_server_key(self) -> bool:
        return self.key.room_id is None

    def check(self, tx: Transaction, room: rooms.StoredRoom) -> None:
        if (key := self._key_held(tx, room)) is None:
            raise errors.Forbidden if self._player_of(tx, room) else self._not_signed_in(self._cure)
        self.key = key


class ArrivingHost(RoomHost):
    """Whoever has a key, or a link's code. A sign-in will not do: it could outlive its own end."""

    takes_codes: ClassVar = True
    _cure: ClassVar = _CODE_NEEDED


class ServerHost(RoomHost):
    """Whoever has the server's key."""

    refusals: ClassVar = RoomHost.refusals - {errors.RateLimited}

    async def admit(self) -> None:
        _require_the_root(self)
        await self._check_now()

    def check(self, tx: Transaction, room: rooms.StoredRoom) -> None:
        if (key := self._key_held(tx, room)) and key.room_id is None:
            self.key = key
            return
        held = host_passes.find(tx, self.credential_hash, now_ms())
        is_a_rooms = (held and held.room_id) or rooms.any_has_key(tx, self.credential_hash)
        if is_a_rooms or self._player_of(tx, room):
            raise errors.Forbidden
        raise self._not_signed_in(_SERVER_KEY_NEEDED)


async def require_room(connection: HTTPConnection) -> None:
    """Refuse a path under a room that does not exist."""
    slug = room_in_path(connection.scope)
    ASKER.set(Asker(slug or rooms.MAIN, connection.client and connection.client.host))
    # The main room always exists, so its page is served even while storage is down.
    if slug and slug != rooms.MAIN:
        await service_of(connection).runner.read_shared(lambda tx: find_room(tx, slug))


def _require_the_root(caller: Anyone) -> None:
    if room_in_path(caller.scope):
        raise errors.NotFound("This path is served at the root only, and not in a room.")
