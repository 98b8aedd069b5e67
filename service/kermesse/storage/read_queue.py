"""Shared reads: the short reads that wait take one thread and one transaction together.

None is stale, since the transaction begins after the last of them has arrived.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from kermesse.storage.commit_queue import CommitQueue, Postponed, Waiting
from kermesse.storage.database import (
    Busy,
    Database,
    QueryFailed,
    Sharing,
    StorageDown,
    Transaction,
)

MAX_READS_TOGETHER = 128
ROOM_SHARE_SECONDS = 0.005
"""Of processor time. By the clock, one round trip to a distant database would use it up."""


class Read(NamedTuple):
    slug: str
    credential_hash: str
    action: Callable[[Transaction], Any]


class ReadQueue(CommitQueue[Read, Any]):
    def __init__(self, database: Database) -> None:
        super().__init__(partial(_read_together, database))

    def _take_batch(self) -> list[Waiting[Read, Any]]:
        """Go round the askers again and again: a whole class may be one address."""
        batch: list[Waiting[Read, Any]] = []
        while due := list(islice(self._queue.in_turn(), MAX_READS_TOGETHER - len(batch))):
            batch += map(self._queue.take, due)
        return batch


def _read_together(database: Database, reads: list[Read]) -> list[Any]:
    """Give each read's answer or fault, but postpone those of a room that has had its share."""
    sharing = Sharing({read.slug for read in reads}, {read.credential_hash for read in reads})
    seconds_used: dict[str, float] = defaultdict(float)
    answers: list[Any] = [Postponed()] * len(reads)
    with database.read(sharing) as tx:
        for place, read in enumerate(reads):
            if seconds_used[read.slug] > ROOM_SHARE_SECONDS:
                continue
            started = time.thread_time()
            try:
                answers[place] = read.action(tx)
            except Exception as error:
                if isinstance(error, StorageDown) and not isinstance(error, Busy):
                    raise
                answers[place] = error
                if isinstance(error, QueryFailed):
                    # PostgreSQL takes no more statements in this transaction.
                    break
            seconds_used[read.slug] += time.thread_time() - started
    return answers
