"""Several workers, each in a process of its own.

Uvicorn's own supervisor leaves its workers serving if it is killed, restarts them on SIGHUP, waits
without end for one that will not stop, and exits with status 0 when one cannot start.
"""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from starlette.applications import Starlette

from kermesse.errors import OperatorError
from kermesse.server.worker import SECONDS_TO_FINISH_REQUESTS, Stop, Worker
from kermesse.system.logs import server_log

_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = SECONDS_TO_FINISH_REQUESTS + 12

# Sent to each worker, so it must be something that can be pickled.
_MakeApp = Callable[[], Starlette]

_log = logging.getLogger(__name__)


def supervise(worker: Worker, make_app: _MakeApp, stop: Stop, on_open: Callable[[], None]) -> None:
    """Run the workers until asked to stop, replacing the dead. Raises if one cannot start."""
    children: list[_Child] = []
    is_open = False
    stop.catch_signals()
    try:
        children.extend(_Child(worker, make_app) for _ in range(worker.processes))
        while not stop.is_asked:
            heard = _with_news(children)
            for place, child in enumerate(children):
                # Ctrl-C reaches the workers too, and their end is then no news.
                if child in heard and not stop.is_asked and not child.lives_on():
                    children[place] = _Child(worker, make_app)
            if not is_open and all(child.serves for child in children):
                is_open = True
                on_open()
    finally:
        worker.listener.close()
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for child in children:
            child.end_by(deadline)


class _Child:
    """A worker's process. It sends one thing down its pipe: None once it serves, or why it cannot.

    Either side learns of the other's end when the pipe closes, even after a SIGKILL.
    """

    def __init__(self, worker: Worker, make_app: _MakeApp) -> None:
        self.serves = False
        self.pipe, far_end = multiprocessing.Pipe()
        spawning = multiprocessing.get_context("spawn")
        self._process = spawning.Process(target=_work, args=(worker, make_app, far_end))
        with far_end:
            try:
                self._process.start()
            except OSError as error:
                raise OperatorError(f"a worker could not start: {error}") from None

    def lives_on(self) -> bool:
        """Read what the pipe has to say, and tell whether the worker is still there."""
        try:
            failure = self.pipe.recv()
        except (EOFError, OSError):
            self.pipe.close()
            self.end_by(time.monotonic() + _SECONDS_TO_STOP)
            failure = _cause_of(self._process.exitcode or 0)
        if failure is None:
            self.serves = True
            return True
        if not self.serves:
            raise OperatorError(f"a worker could not start: {failure}")
        _log.error("Worker %s died (%s), and another takes its place", self._process.pid, failure)
        return False

    def ask_to_stop(self) -> None:
        self.pipe.close()
        if not self.serves:
            self._process.terminate()

    def end_by(self, deadline: float) -> None:
        self._process.join(max(0, deadline - time.monotonic()))
        if self._process.is_alive():
            _log.error("Worker %s did not stop in time, and is killed", self._process.pid)
            self._process.kill()
            self._process.join()


def _with_news(children: list[_Child]) -> list[_Child]:
    """Wait a moment for the children that have spoken or ended."""
    try:
        ready = wait([child.pipe for child in children], _POLL_SECONDS)
    except InterruptedError:
        # Ctrl-C on Windows. Other systems go back to waiting by themselves.
        return []
    return [child for child in children if child.pipe in ready]


def _cause_of(exit_code: int) -> str:
    if exit_code < 0:
        return f"signal {-exit_code}, {signal.strsignal(-exit_code)}"
    return f"exit status {exit_code}"


@server_log()
def _work(worker: Worker, make_app: _MakeApp, pipe: Connection) -> None:
    """Serve in a child process, until a signal comes or the parent goes."""
    stop = Stop()
    stop.catch_signals()

    def tell(failure: str | None) -> None:
        with suppress(OSError):
            pipe.send(failure)

    def stop_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        stop.ask()

    try:
        threading.Thread(target=stop_with_the_parent, daemon=True).start()
        worker.run(make_app(), stop, on_open=lambda: tell(None))
    except OperatorError as error:
        tell(str(error))
    except Exception as error:
        _log.exception("A worker failed")
        tell(repr(error))
