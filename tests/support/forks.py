"""Starts `kermesse` in a process of its own, forked from one that has done its imports already."""

import multiprocessing
import os
import sys

from kermesse.__main__ import run

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "kermesse.cli.serve", "psycopg"])


class Forked:
    """Has the methods of `subprocess.Popen` that tests use."""

    def __init__(self, arguments, environment, log_file):
        self._process = _FORKS.Process(target=_run, args=(arguments, environment, log_file))
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "the process is still there"
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, environment, log_file):
    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    with log_file.open("ab") as log:
        for stream in sys.stdout, sys.stderr:
            os.dup2(log.fileno(), stream.fileno())
    sys.argv = ["kermesse", *arguments]
    run()
