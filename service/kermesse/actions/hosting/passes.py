"""What stands for a host's key in a browser: a link's code, and the sign-in that it gives once.

A pass is sealed with the key that it stands for, and so ends when that key is replaced.
"""

import secrets
from typing import Annotated, NamedTuple

from jeux.rules.draws import sha256_hex
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import Time
from kermesse.actions.context import InRoom
from kermesse.errors import NotSignedIn
from kermesse.storage.queries import host_passes
from kermesse.storage.queries.host_passes import Pass
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.system.clock import DAY_MS, MINUTE_MS, rfc3339

OWN_LINK_LIFE_MS = 10 * MINUTE_MS
COLLEAGUES_LINK_LIFE_MS = 7 * DAY_MS
SIGN_IN_LIFE_MS = 30 * DAY_MS


class HostLink(TypedDict):
    code: Annotated[str, Doc("It works once. The link is the room's `/hote#code=CODE`.")]
    expires_at: Time


class HostSignIn(TypedDict):
    token: Annotated[str, Doc("Send it in place of the key.")]
    expires_at: Time
    opens_every_room: bool


class Key(NamedTuple):
    """A room's key, or with no room the server's. One that is not made yet has no hash."""

    room_id: int | None
    key_hash: str | None

    @classmethod
    def of_room(cls, room: StoredRoom) -> "Key":
        return cls(room.id, room.key_hash)

    @classmethod
    def of_server(cls, key: str | None) -> "Key":
        return cls(None, key and sha256_hex(key))

    def seal(self, secret_hash: str) -> str:
        return sha256_hex(f"{self.room_id}:{self.key_hash}:{secret_hash}")


def link_to_every_room(here: InRoom, server_key: str) -> HostLink:
    code, expires_at = _issue(here, Key.of_server(server_key), OWN_LINK_LIFE_MS, is_code=True)
    return {"code": code, "expires_at": expires_at}


def link_for_a_colleague(here: InRoom, own_hash: str) -> HostLink:
    """Make a link to this room. Its earlier passes end, but for the one of whoever asks."""
    host_passes.end_for_room(here.tx, here.room.id, but=own_hash)
    code, expires_at = _issue(here, Key.of_room(here.room), COLLEAGUES_LINK_LIFE_MS, is_code=True)
    here.journal.append("made a link for a colleague, which ends the earlier ones")
    return {"code": code, "expires_at": expires_at}


def sign_in(here: InRoom, key: Key, secret_hash: str) -> HostSignIn:
    """Give a sign-in for a key, or for a code that stands for it, which is then spent."""
    if secret_hash != key.key_hash and not host_passes.end(here.tx, secret_hash):
        raise NotSignedIn("This code has just been used.")
    token, expires_at = _issue(here, key, SIGN_IN_LIFE_MS, is_code=False)
    here.journal.append("signed in")
    return {"token": token, "expires_at": expires_at, "opens_every_room": key.room_id is None}


def sign_out(here: InRoom, secret_hash: str) -> None:
    if host_passes.end(here.tx, secret_hash):
        here.journal.append("signed out")


def _issue(here: InRoom, key: Key, life_ms: int, *, is_code: bool) -> tuple[str, str]:
    """Store a new pass, and give its secret and when it expires."""
    secret, expires_at_ms = secrets.token_hex(32), here.now_ms + life_ms
    secret_hash = sha256_hex(secret)
    seal = key.seal(secret_hash)
    host_passes.add(here.tx, Pass(secret_hash, key.room_id, is_code, seal, expires_at_ms))
    return secret, rfc3339(expires_at_ms)
