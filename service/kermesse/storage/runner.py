"""Runs reads and rare writes on threads. Short reads share a transaction, and the rest do not."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import TypeVar

from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Busy,
    Database,
    TooLongToShare,
    Transaction,
)
from kermesse.storage.read_queue import Read, ReadQueue
from kermesse.storage.steps import Step, take_step
from kermesse.storage.tidying import make_way
from kermesse.threads.pools import BoundedPool, Shares
from kermesse.threads.turns import ASKER

LONG_READ_PATIENCE_SECONDS = 30

_SHARES = Shares(threads=4, per_room=2)

_T = TypeVar("_T")


class Runner:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._shared_reads = ReadQueue(database)
        self._readers = BoundedPool("read", _SHARES, 2048, LOCK_TIMEOUT_SECONDS)
        self._long_readers = BoundedPool("long-read", _SHARES, 2048, LONG_READ_PATIENCE_SECONDS)
        self._writers = BoundedPool("write", _SHARES, 512, LOCK_TIMEOUT_SECONDS)

    async def read(self, action: Callable[[Transaction], _T]) -> _T:
        return await when_free(partial(self._readers.run, self._read, action))

    async def read_shared(
        self, action: Callable[[Transaction], _T], credential_hash: str = ""
    ) -> _T:
        """Read a few rows, in one transaction with all the reads that wait."""
        room, member = ASKER.get()
        submit = partial(self._shared_reads.submit, member, Read(room, credential_hash, action))
        try:
            answer: _T = await when_free(submit)
        except TooLongToShare:
            return await self.read(action)
        return answer

    async def read_at_length(self, queue: Hashable, action: Callable[[Transaction], _T]) -> _T:
        """Read what may take seconds: on other threads than short reads, and one for each queue."""
        ASKER.set(ASKER.get()._replace(member=queue))
        return await when_free(partial(self._long_readers.run, self._read_at_length, action))

    async def run_at_length(self, work: Callable[[], _T]) -> _T:
        """Do what would hold up the event loop, and needs no transaction."""
        return await self._long_readers.run(work)

    async def write(self, action: Callable[[Transaction], _T]) -> _T:
        def run() -> _T:
            with self._database.write() as tx:
                return action(tx)

        return await when_free(lambda: self._writers.run(run))

    async def take_all_steps(self, step: Step) -> None:
        attempt = partial(self._writers.run, take_step, self._database, step)
        while (pause_seconds := await when_free(attempt)) is not None:
            await asyncio.sleep(pause_seconds)

    async def close(self) -> None:
        await self._shared_reads.close()
        self._writers.close()
        self._readers.close()
        self._long_readers.close()

    def _read(self, action: Callable[[Transaction], _T]) -> _T:
        with self._database.read() as tx:
            return action(tx)

    def _read_at_length(self, action: Callable[[Transaction], _T]) -> _T:
        started = time.monotonic()
        answer = self._read(action)
        # In proportion, so that a read that was quick never waits for another room's export.
        make_way(self._database, most_seconds=4 * (time.monotonic() - started))
        return answer


async def when_free(attempt: Callable[[], Awaitable[_T]]) -> _T:
    """Wait for a busy player or room, holding no thread or lock that others need."""
    started = time.monotonic()
    while True:
        try:
            return await attempt()
        except Busy:
            waited = time.monotonic() - started
            if waited > LOCK_TIMEOUT_SECONDS:
                raise
        await asyncio.sleep(min(0.25, 0.001 + waited / 4))
