"""Every error leaves as an RFC 9457 problem, and every route declares those that it can give."""

import logging
import time
from asyncio import CancelledError
from collections.abc import Iterable
from http import HTTPStatus
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import BaseModel, Field
from starlette.applications import Starlette
from starlette.middleware.exceptions import ExceptionMiddleware

from jeux.rules.errors import Refusal
from jeux.rules.shapes import Named, Open
from kermesse import errors
from kermesse.actions.answers import Message
from kermesse.api.http.faults import BadFields, FieldFault
from kermesse.storage.database import FileGone, StorageDown

MEDIA_TYPE = "application/problem+json"

_RETRY_AFTER = {
    "Retry-After": {
        "description": "The seconds to wait.",
        "required": True,
        "schema": {"type": "integer"},
    }
}
_HEADERS_OF_STATUS = {
    401: {"WWW-Authenticate": {"required": True, "schema": {"type": "string"}}},
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}
_OUTAGE_LOG_EVERY_SECONDS = 10
# Other causes stay in the log, as they may name hosts and paths.
_FILE_GONE = "The database was deleted or moved while serving. The server's log says where it was."

_log = logging.getLogger(__name__)
_outage_logged_at = float("-inf")


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="In English, for the developer.")
    code: Annotated[str, Named("ProblemCode"), Open()] = Field(description="For programs.")
    message: Message
    errors: list[FieldFault] | None = Field(None, description="Only on a 422 for a field.")


def every_refusal() -> list[type[Refusal]]:
    """List the refusals that have a code of their own, by status and then by code."""

    def descendants(kind: type[Refusal]) -> set[type[Refusal]]:
        return {kind}.union(*map(descendants, kind.__subclasses__()))

    return _in_order(kind for kind in descendants(Refusal) if "code" in vars(kind))


def problem_of(refusal: type[Refusal] | Refusal) -> Problem:
    status = refusal.status
    return Problem(
        # Python 3.13 renamed two of these phrases, and answers should not depend on it.
        title={413: "Content Too Large", 422: "Unprocessable Content"}.get(
            status, HTTPStatus(status).phrase
        ),
        status=status,
        detail=refusal.detail,
        code=refusal.code,
        message=refusal.message,
        errors=refusal.faults if isinstance(refusal, BadFields) else None,
    )


def refusals(*kinds: type[Refusal]) -> dict[int | str, dict[str, Any]]:
    """Give a route's `responses`. Those that its caller and its shape imply are added for it."""
    by_status = groupby(_in_order(set(kinds)), attrgetter("status"))
    return {status: _describe(status, list(alike)) for status, alike in by_status}


async def handle_refusal(request: Request, error: Exception) -> Response:
    return answer_to(error)


def answer_refusals_in(app: object) -> None:
    """Have an app that mounts ours answer a refusal with its problem, unless it has a handler."""
    if not isinstance(app, Starlette) or Refusal in app.exception_handlers:
        return
    app.add_exception_handler(Refusal, handle_refusal)
    # Under most servers it has built its middleware by now, and would ignore a new handler.
    layer: object = app.middleware_stack
    while layer and not isinstance(layer, ExceptionMiddleware):
        layer = getattr(layer, "app", None)
    if isinstance(layer, ExceptionMiddleware):
        layer.add_exception_handler(Refusal, handle_refusal)


def refusal_for(error: BaseException) -> Refusal:
    """Give what a caller is told of an error. One that is not their doing is logged."""
    match error:
        case Refusal():
            return error
        case StorageDown():
            _log_outage(error)
            return errors.Unavailable(_FILE_GONE if isinstance(error, FileGone) else None)
        case CancelledError():
            # The server is stopping, and has waited long enough for this request.
            return errors.Unavailable()
    _log.error("A request failed", exc_info=error)
    return errors.InternalError()


def answer_to(error: BaseException) -> Response:
    refusal = refusal_for(error)
    problem = problem_of(refusal)
    body = problem.model_dump_json(exclude_none=True)
    return Response(body, problem.status, _headers(refusal, problem.status), MEDIA_TYPE)


def _in_order(kinds: Iterable[type[Refusal]]) -> list[type[Refusal]]:
    return sorted(kinds, key=attrgetter("status", "code"))


def _describe(status: int, kinds: list[type[Refusal]]) -> dict[str, Any]:
    """Document one status, with an example of each code."""
    examples = {
        kind.code: {"value": problem_of(kind).model_dump(exclude_none=True)} for kind in kinds
    }
    content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
    response: dict[str, Any] = {
        "description": "\n".join(f"- `{kind.code}`: {kind.detail}" for kind in kinds),
        "content": {MEDIA_TYPE: content},
    }
    if status in _HEADERS_OF_STATUS:
        response["headers"] = _HEADERS_OF_STATUS[status]
    return response


def _headers(refusal: Refusal, status: int) -> dict[str, str]:
    if isinstance(refusal, errors.RateLimited | errors.Unavailable):
        return {"Retry-After": str(refusal.retry_after_seconds)}
    if isinstance(refusal, errors.MethodNotAllowed):
        return {"Allow": ", ".join(sorted(refusal.allowed))}
    return {"WWW-Authenticate": 'Bearer realm="Kermesse"'} if status == 401 else {}


def _log_outage(error: StorageDown) -> None:
    # An outage fails every request, and must not also fill the disk with its log.
    global _outage_logged_at
    if time.monotonic() - _outage_logged_at > _OUTAGE_LOG_EVERY_SECONDS:
        _outage_logged_at = time.monotonic()
        _log.error("Storage does not answer: %s", error)
