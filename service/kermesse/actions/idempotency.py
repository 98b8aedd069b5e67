"""Idempotency: a request that is sent again gets its first answer, and is not played again.

An answer that shows a game holds its whole history, which only ever grows. The kept answer has its
length instead, and is filled in from the game itself, or a long game would take quadratic space.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic_core import from_json, to_json

from kermesse.actions.context import InRoom
from kermesse.errors import IdempotencyKeyReused
from kermesse.storage.queries import replies
from kermesse.storage.queries.replies import Reply
from kermesse.system.clock import DAY_MS

_Answer = TypeVar("_Answer")


class Retry(NamedTuple):
    key: str
    request_hash: str


class Outcome(NamedTuple, Generic[_Answer]):
    answer: _Answer
    json: bytes
    """Written where the answer was made, which spares the event loop."""
    is_replay: bool


def outcome_of(answer: _Answer, *, is_replay: bool = False) -> Outcome[_Answer]:
    return Outcome(answer, to_json(answer), is_replay)


class History(NamedTuple):
    """A game's moves so far, and the field of its view that shows them."""

    field: str
    steps: Sequence[object]


def to_keep(retry: Retry, made: Outcome[Any], now_ms: int, history: History | None = None) -> Reply:
    kept = to_json(_shortened(made.answer, history)) if history and history.steps else made.json
    return Reply(retry.key, retry.request_hash, kept.decode(), now_ms + DAY_MS)


def replay(retry: Retry, kept: Reply, history: History | None = None) -> Outcome[Any]:
    if kept.request_hash != retry.request_hash:
        raise IdempotencyKeyReused
    answer = from_json(kept.answer)
    return outcome_of(_filled_in(answer, history) if history else answer, is_replay=True)


def once_for_host(
    here: InRoom, retry: Retry | None, change: Callable[[], _Answer]
) -> Outcome[_Answer]:
    """Make a host's change, unless its key has an answer. The room's lock makes a twin wait."""
    if retry and (kept := replies.find_for_host(here.tx, here.room.id, retry.key, here.now_ms)):
        return replay(retry, kept)
    outcome = outcome_of(change())
    if retry:
        replies.keep_for_host(here.tx, here.room.id, to_keep(retry, outcome, here.now_ms))
    return outcome


def _shortened(answer: dict[str, Any], history: History) -> dict[str, Any]:
    """Copy an answer that is a game's view, or holds one, with a length for its history."""
    for name, part in answer.items():
        if type(part) is dict and history.field in part:
            return answer | {name: part | {history.field: len(history.steps)}}
    return answer | {history.field: len(history.steps)}


def _filled_in(answer: dict[str, Any], history: History) -> dict[str, Any]:
    for part in (answer, *answer.values()):
        if type(part) is dict and type(length := part.get(history.field)) is int:
            part[history.field] = history.steps[:length]
    return answer
