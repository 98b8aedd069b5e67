"""Idempotency: a request that is sent again gets its first answer, and is not played again.

An answer that shows a game holds its whole history, which only ever grows. It is kept with a gap
there, to be filled from the game itself, or a long game would take quadratic room.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from kermesse.actions.context import InRoom
from kermesse.clock import DAY_MS
from kermesse.errors import IdempotencyKeyReused
from kermesse.storage.queries import replies
from kermesse.storage.queries.replies import Reply

# Around the length of the history left out. JSON text never holds a raw control character.
_GAP = "\x1e"


class Retry(NamedTuple):
    key: str
    request_hash: str


class Outcome(NamedTuple):
    answer_json: str
    is_replay: bool


def to_keep(retry: Retry, answer_json: str, now_ms: int, history: Sequence[object] = ()) -> Reply:
    if history:
        answer_json = answer_json.replace(_as_shown(history), f"{_GAP}{len(history)}{_GAP}", 1)
    return Reply(retry.key, retry.request_hash, answer_json, now_ms + DAY_MS)


def replay(retry: Retry, kept: Reply, history: Sequence[object] = ()) -> Outcome:
    if kept.request_hash != retry.request_hash:
        raise IdempotencyKeyReused
    parts = kept.answer.split(_GAP)
    parts[1::2] = [_as_shown(history[: int(length)]) for length in parts[1::2]]
    return Outcome("".join(parts), is_replay=True)


def once_for_host(here: InRoom, retry: Retry | None, change: Callable[[], object]) -> Outcome:
    """The room is locked, which makes a twin wait."""
    if retry and (kept := replies.find_for_host(here.tx, here.room.id, retry.key, here.now_ms)):
        return replay(retry, kept)
    answer_json = _json(change())
    if retry:
        replies.keep_for_host(here.tx, here.room.id, to_keep(retry, answer_json, here.now_ms))
    return Outcome(answer_json, is_replay=False)


def _as_shown(history: Sequence[object]) -> str:
    return _json([vars(step) for step in history])


def _json(value: object) -> str:
    return to_json(value).decode()
