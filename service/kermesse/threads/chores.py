"""Chores that a server repeats in the background, each on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kermesse.errors import OperatorError

_log = logging.getLogger(__name__)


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
