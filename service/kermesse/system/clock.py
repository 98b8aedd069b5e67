"""Time is stored as milliseconds since 1970 and shown as RFC 3339 in UTC."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS

_EPOCH = datetime.fromtimestamp(0, UTC)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


# A game shows when it began at each of its moves.
@lru_cache(8192)
def rfc3339(at_ms: int) -> str:
    moment = _EPOCH + timedelta(milliseconds=at_ms)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def file_stamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
