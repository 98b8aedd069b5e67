"""The processor time and the memory of a server, with its child processes."""

import time
from contextlib import suppress

import psutil


class Usage:
    def __init__(self, pid: int) -> None:
        self._server = psutil.Process(pid)

    def cpu_seconds(self) -> float:
        seconds = 0.0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess, OSError):
                ended = process.cpu_times()
                # Linux's id for the clock of a process. Unlike /proc, it counts nanoseconds.
                own = time.clock_gettime(~process.pid << 3 | 2)
                seconds += own + ended.children_user + ended.children_system
        return seconds

    def megabytes(self) -> float:
        held = 0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                held += process.memory_info().rss
        return held / 1e6

    def is_busy(self) -> bool:
        before = self.cpu_seconds()
        time.sleep(0.1)
        return self.cpu_seconds() - before > 0.02

    def _processes(self) -> list[psutil.Process]:
        return [self._server, *self._server.children(recursive=True)]
