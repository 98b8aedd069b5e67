"""Threads for the work that must not hold up the event loop."""

import asyncio
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from kermesse.errors import Unavailable
from kermesse.threads import gil
from kermesse.threads.turns import ASKER, Asker, FairQueue

_P = ParamSpec("_P")
_T = TypeVar("_T")

_in_this_thread = threading.local()


class Shares(NamedTuple):
    """How many threads a pool has, and how many of them one room, or one member, may hold."""

    threads: int
    per_room: int
    per_member: int = 1


class _Job:
    def __init__(self, work: Callable[[], Any], patience_seconds: float) -> None:
        self.asker = ASKER.get()
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._work = work
        self._patience_seconds = patience_seconds
        self._deadline = time.monotonic() + patience_seconds

    def run(self) -> Any:
        self.stop_if_abandoned()
        self._deadline = time.monotonic() + self._patience_seconds
        _in_this_thread.job = self
        try:
            with gil.handed_over_sooner():
                return self._work()
        except Exception as error:
            # Its traceback would keep all that was read of a file, until a rare collection.
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            del _in_this_thread.job

    def stop_if_abandoned(self) -> None:
        if self.answer.cancelled() or time.monotonic() > self._deadline:
            raise Unavailable


class BoundedPool:
    """Runs work on threads, at which rooms take turns. Whoever floods it gets `unavailable`."""

    def __init__(self, name: str, shares: Shares, capacity: int, patience_seconds: float) -> None:
        self._executor = ThreadPoolExecutor(shares.threads, name)
        self._shares = shares
        self._patience_seconds = patience_seconds
        self._queue: FairQueue[_Job] = FairQueue(capacity)
        self._running: list[_Job] = []

    async def run(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        job = _Job(partial(work, *args, **kwargs), self._patience_seconds)
        if refused := self._queue.join(job.asker, job):
            resolve(refused.answer, Unavailable())
        self._start_those_due()
        result: _T = await job.answer
        return result

    def close(self) -> None:
        for job in self._queue.take_all() + self._running:
            job.answer.cancel()
        self._executor.shutdown()

    def _start_those_due(self) -> None:
        while len(self._running) < self._shares.threads:
            asker = next(filter(self._has_a_share_left, self._queue.in_turn()), None)
            if asker is None:
                return
            job = self._queue.take(asker)
            self._running.append(job)
            outcome = asyncio.get_running_loop().run_in_executor(self._executor, job.run)
            outcome.add_done_callback(partial(self._finish, job))

    def _has_a_share_left(self, asker: Asker) -> bool:
        in_room = [job.asker for job in self._running if job.asker.room == asker.room]
        return (
            len(in_room) < self._shares.per_room and in_room.count(asker) < self._shares.per_member
        )

    def _finish(self, job: _Job, outcome: asyncio.Future[Any]) -> None:
        self._running.remove(job)
        resolve(job.answer, outcome.exception() or outcome.result())
        self._start_those_due()


def resolve(answer: asyncio.Future[_T], outcome: _T | BaseException) -> None:
    """Give a future its result or its error, unless nobody waits for it any more."""
    if answer.cancelled():
        return
    if isinstance(outcome, BaseException):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)


def stop_if_abandoned() -> None:
    """Raise in a pool's thread if its work's time is up, or nobody waits for it any more."""
    if job := getattr(_in_this_thread, "job", None):
        job.stop_if_abandoned()
