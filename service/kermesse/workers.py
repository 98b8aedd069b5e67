"""Threads for the work that must not hold up the event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from kermesse.errors import OperatorError, Unavailable

_P = ParamSpec("_P")
_T = TypeVar("_T")

_log = logging.getLogger(__name__)


class BoundedPool:
    """Runs work on threads, and says `unavailable` rather than let callers pile up or wait on."""

    def __init__(self, name: str, threads: int, capacity: int, patience_seconds: float) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._free_places = capacity
        self._patience_seconds = patience_seconds

    async def run(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not self._free_places:
            raise Unavailable
        deadline = time.monotonic() + self._patience_seconds

        def unless_late() -> _T:
            if time.monotonic() > deadline:
                raise Unavailable
            return work(*args, **kwargs)

        self._free_places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, unless_late)
        finally:
            self._free_places += 1

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


@contextmanager
def repeating(name: str, chore: Callable[[], float], retry_seconds: float) -> Iterator[None]:
    """Repeat a chore in the background. It gives the seconds to wait until its next turn."""
    stopped = threading.Event()

    def repeat() -> None:
        pause_seconds, last_failure = 0.0, None
        while not stopped.wait(pause_seconds):
            try:
                pause_seconds = chore()
            except Exception as error:
                if str(error) != last_failure:
                    is_bug = not isinstance(error, OperatorError)
                    _log.error(
                        "%s failed and will be tried again: %s", name, error, exc_info=is_bug
                    )
                pause_seconds, last_failure = retry_seconds, str(error)
            else:
                if last_failure is not None:
                    _log.info("%s works again", name)
                last_failure = None

    thread = threading.Thread(target=repeat, name=name)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
