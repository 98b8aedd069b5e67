"""Idempotency: a request that is sent again gets its first answer, and is not played again."""

from collections.abc import Callable
from typing import NamedTuple

from kermesse.actions.seat import Seat
from kermesse.clock import DAY_MS
from kermesse.errors import IdempotencyKeyReused
from kermesse.storage.queries import replies


class Retry(NamedTuple):
    key: str
    request_hash: str


def play_once(seat: Seat, retry: Retry | None, play: Callable[[], str]) -> tuple[str, bool]:
    """Give the answer, and whether it is a replay. The player's lock makes a twin wait."""
    if retry is None:
        return play(), False
    earlier = replies.find(seat.tx, seat.player.id, retry.key)
    if earlier and earlier.expires_at_ms > seat.now_ms:
        if earlier.request_hash != retry.request_hash:
            raise IdempotencyKeyReused
        return earlier.answer, True
    reply = replies.Reply(retry.request_hash, play(), seat.now_ms + DAY_MS)
    if earlier:
        replies.forget(seat.tx, seat.player.id, retry.key)
    replies.add(seat.tx, seat.player.id, retry.key, reply)
    return reply.answer, False
