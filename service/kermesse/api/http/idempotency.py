"""The HTTP side of retries: the Idempotency-Key header, and the answers that it can replay."""

import json
import re
from typing import Any, Generic, TypeVar

from fastapi import Request, Response

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import Malformed
from kermesse.actions.idempotency import Outcome, Retry
from kermesse.api.http.bodies import JsonRequest
from kermesse.api.http.paths import prefix_of

MAX_KEY_LENGTH = 255
KEY_MEANING = "For 24 hours, the same key and request get the first answer again."
REPLAYED = {"Idempotent-Replayed": "true"}

_Answer = TypeVar("_Answer")

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')
# Spacing and the order of fields do not make another request.
_CANONICAL = json.JSONEncoder(sort_keys=True, default=str)


class Replayable(Response, Generic[_Answer]):
    """An answer of this type, or the one kept under the request's key.

    It is sent as it stands, since one that an earlier version kept may lack today's fields.
    """

    def __init__(self, request: JsonRequest, outcome: Outcome[_Answer]) -> None:
        headers = REPLAYED if outcome.is_replay else None
        status = request.scope["route"].status_code or 200
        super().__init__(outcome.json, status, headers, "application/json")


class Started(Replayable[_Answer]):
    """A new game, with its `Location`."""

    def __init__(self, request: JsonRequest, outcome: Outcome[Any], collection: str) -> None:
        super().__init__(request, outcome)
        self.headers["Location"] = f"{prefix_of(request.scope)}{collection}/{outcome.answer['id']}"


def retry_of(request: JsonRequest) -> Retry | None:
    """Give the key of a request to one of our routes, with a hash of what it asks for."""
    if (key := key_of(request)) is None:
        return None
    asked = [request.scope["route"].path, request.path_params, request.parsed_body or {}]
    return Retry(key, hash_of(asked))


def key_of(request: Request) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    key = key.strip(" \t")
    if quoted := _QUOTED.fullmatch(key):
        key = re.sub(r"\\(.)", r"\1", quoted[1])
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise Malformed(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
    return key


def hash_of(asked: object) -> str:
    return sha256_hex(_CANONICAL.encode(asked))
