"""Every error leaves as an RFC 9457 problem, and every route declares those that it can give."""

import logging
import time
from asyncio import CancelledError
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Request, Response
from pydantic import BaseModel, Field

from jeux.rules import errors as game_errors
from jeux.rules.errors import Malformed, Refusal
from jeux.rules.shapes import Named, Open
from kermesse import errors
from kermesse.actions.answers import Message
from kermesse.api.faults import BadFields, FieldFault
from kermesse.storage.database import FileGone, StorageDown

MEDIA_TYPE = "application/problem+json"

STATUS_OF: dict[type[Refusal], int] = {
    errors.NotSignedIn: 401,
    errors.WrongCredentials: 401,
    errors.WrongPassword: 403,
    errors.Forbidden: 403,
    errors.SignUpClosed: 403,
    errors.StallClosed: 403,
    errors.NotFound: 404,
    errors.MethodNotAllowed: 405,
    errors.NameTaken: 409,
    game_errors.InsufficientFunds: 409,
    game_errors.GameOver: 409,
    game_errors.GameNotWon: 409,
    game_errors.AlreadyContinued: 409,
    game_errors.NotEnoughPoints: 409,
    game_errors.HintUnavailable: 409,
    game_errors.NoPotionLeft: 409,
    errors.TooManyGames: 409,
    errors.RefillUnavailable: 409,
    errors.StaleGame: 409,
    errors.SeasonOver: 409,
    errors.NoGamesLeft: 409,
    errors.RoomTaken: 409,
    errors.MainRoom: 409,
    errors.TooManyRooms: 409,
    errors.RoomFull: 409,
    errors.BodyTooLarge: 413,
    Malformed: 422,
    errors.IdempotencyKeyReused: 422,
    errors.RateLimited: 429,
    errors.HeadersTooLarge: 431,
    errors.InternalError: 500,
    errors.Unavailable: 503,
}

_STATUS_OF_CODE = {refusal.code: status for refusal, status in STATUS_OF.items()}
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


if TYPE_CHECKING:
    _Code = str
else:
    _Code = Literal[*_STATUS_OF_CODE]


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="In English, for the developer.")
    code: Annotated[_Code, Named("ProblemCode"), Open()] = Field(description="For programs.")
    message: Message
    errors: list[FieldFault] | None = Field(None, description="Only on a 422 for a field.")


def problem_of(refusal: type[Refusal] | Refusal) -> Problem:
    status = _STATUS_OF_CODE[refusal.code]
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
    in_order = [kind for kind in STATUS_OF if kind in kinds]
    return {
        status: _describe(status, [kind for kind in in_order if STATUS_OF[kind] == status])
        for status in sorted({STATUS_OF[kind] for kind in kinds})
    }


async def handle_refusal(request: Request, error: Exception) -> Response:
    return answer_to(error)


def answer_to(error: BaseException) -> Response:
    match error:
        case Refusal():
            refusal = error
        case StorageDown():
            _log_outage(error)
            refusal = errors.Unavailable(_FILE_GONE if isinstance(error, FileGone) else None)
        case CancelledError():
            # The server is stopping, and has waited long enough for this request.
            refusal = errors.Unavailable()
        case _:
            _log.error("A request failed", exc_info=error)
            refusal = errors.InternalError()
    problem = problem_of(refusal)
    body = problem.model_dump_json(exclude_none=True)
    return Response(body, problem.status, _headers(refusal, problem.status), MEDIA_TYPE)


def _describe(status: int, kinds: list[type[Refusal]]) -> dict[str, Any]:
    """Document one status. Each code has an example, until a recorded one takes its place."""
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
