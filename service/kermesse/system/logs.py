"""Where the log goes, and what a line of it looks like."""

import logging
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

_MAX_WAITING_CHARACTERS = 1_000_000
_SECONDS_FOR_THE_LAST_LINES = 2
_TOKEN_IN_A_URL = re.compile(r"(?<=[?&]token=)[^&]+")


def start_logging(level: int = logging.INFO) -> None:
    logging.basicConfig(format="%(levelname)s %(message)s", force=True)
    logging.getLogger("kermesse").setLevel(level)


def keep_tokens_out_of_uvicorns_log() -> None:
    """Hide the `?token=` of a WebSocket, whose URL uvicorn logs even with no access log."""
    for name in ("uvicorn.error", "uvicorn.access"):
        logging.getLogger(name).addFilter(_hide_tokens)


def _hide_tokens(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(
            _TOKEN_IN_A_URL.sub("...", each) if isinstance(each, str) else each
            for each in record.args
        )
    return True


@contextmanager
def server_log() -> Iterator[None]:
    """Log dated lines, and never wait for their reader: one click pauses a Windows console."""
    with closing(_BackgroundHandler()) as handler:
        logging.basicConfig(
            format="%(asctime)s %(levelname)s %(message)s",
            datefmt="%Y-%m-%dT%H:%M:%S%z",
            handlers=[handler],
            force=True,
        )
        logging.getLogger("kermesse").setLevel(logging.INFO)
        logging.captureWarnings(True)
        yield


class _BackgroundHandler(logging.Handler):
    """Writes to standard error from a thread. Lines that find the queue full are only counted.

    The standard QueueListener would not do: stopping it waits for the reader without end.
    """

    def __init__(self) -> None:
        super().__init__()
        self._changed = threading.Condition()
        self._waiting: list[str] = []
        self._characters = self._lost = 0
        self._is_closed = False
        self._writer = threading.Thread(target=self._write, name="The log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = self.format(record)
        except Exception:
            self.handleError(record)
            return
        with self._changed:
            if self._characters < _MAX_WAITING_CHARACTERS:
                self._waiting.append(line)
                self._characters += len(line)
            else:
                self._lost += 1
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            was_open, self._is_closed = not self._is_closed, True
            self._changed.notify()
        # The logging module closes each handler again, at exit.
        if was_open:
            self._writer.join(_SECONDS_FOR_THE_LAST_LINES)
        super().close()

    def _write(self) -> None:
        descriptor, encoding = sys.stderr.fileno(), sys.stderr.encoding
        while lines := self._take_lines():
            # Not through sys.stderr, whose lock Python needs in order to exit.
            with (
                suppress(OSError),
                open(descriptor, "w", 1, encoding, "backslashreplace", closefd=False) as stream,
            ):
                # Line by line, or those of two workers could be cut into each other.
                stream.writelines(f"{line}\n" for line in lines)

    def _take_lines(self) -> list[str]:
        """Wait for lines, and give them all. Gives none once the handler is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            lines, lost = self._waiting, self._lost
            self._waiting, self._characters, self._lost = [], 0, 0
        if lost:
            message = f"Lines lost here, as the log was not being read: {lost}"
            lines.append(
                self.format(logging.makeLogRecord({"levelname": "WARNING", "msg": message}))
            )
        return lines
