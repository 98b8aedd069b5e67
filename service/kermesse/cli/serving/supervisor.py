"""Several workers, each in a process of its own.

Uvicorn's supervisor kills a worker that is slow to answer a ping, as all are on a busy machine.
This one sets no time limit: it replaces a worker that has died, and no other.
"""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from kermesse.cli.logs import SERVER_FORMAT, start_logging
from kermesse.cli.serving.worker import SECONDS_TO_FINISH_REQUESTS, AppFactory, Stop, Worker
from kermesse.errors import OperatorError

_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = SECONDS_TO_FINISH_REQUESTS + 12

_log = logging.getLogger(__name__)


def supervise(
    worker: Worker, create_app: AppFactory, stop: Stop, on_open: Callable[[], None]
) -> None:
    """Returns once asked to stop, and raises if a worker cannot start."""
    children: list[_Child] = []
    is_open = False
    try:
        children.extend(_Child(worker) for _ in range(worker.processes))
        for child in children:
            child.hand(create_app)
        while not stop.is_asked:
            heard = wait([child.pipe for child in children], _POLL_SECONDS)
            for place, child in enumerate(children):
                # Ctrl-C reaches the workers too, and their end is then no news.
                if child.pipe in heard and not stop.is_asked and not child.lives_on():
                    children[place] = _Child(worker)
                    children[place].hand(create_app)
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
    """It says one thing down its pipe: None once it serves, or else why it cannot.

    Either side learns of the other's end when the pipe closes, even after a SIGKILL.
    """

    def __init__(self, worker: Worker) -> None:
        self.serves = False
        self.pipe, far_end = multiprocessing.Pipe()
        spawning = multiprocessing.get_context("spawn")
        self._process = spawning.Process(target=_work, args=(worker, far_end))
        with far_end:
            try:
                self._process.start()
            except OSError as error:
                raise OperatorError(f"a worker could not start: {error}") from None

    def hand(self, create_app: AppFactory) -> None:
        """Not as an argument: `start` hangs if the child dies with a large one unread."""
        with suppress(OSError):
            self.pipe.send(create_app)

    def lives_on(self) -> bool:
        """Takes in what the pipe has to say."""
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


def _cause_of(exit_code: int) -> str:
    if exit_code < 0:
        return f"signal {-exit_code}, {signal.strsignal(-exit_code)}"
    return f"exit status {exit_code}"


def _work(worker: Worker, pipe: Connection) -> None:
    """The whole life of a child process."""
    start_logging(line_format=SERVER_FORMAT)
    stop = Stop()

    def tell(failure: str | None) -> None:
        with suppress(OSError):
            pipe.send(failure)

    def stop_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        stop.ask()

    try:
        create_app = pipe.recv()
        threading.Thread(target=stop_with_the_parent, daemon=True).start()
        worker.run(create_app, stop, on_open=lambda: tell(None))
    except OperatorError as error:
        tell(str(error))
    except Exception as error:
        _log.exception("A worker failed")
        tell(repr(error))
