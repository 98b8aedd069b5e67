"""Starts a program in a process of its own, forked from one that has done our imports already."""

import multiprocessing
import os
import runpy
import signal
import sys
from contextlib import suppress
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from unittest import mock

_FORKS = multiprocessing.get_context("forkserver")
_OUR_ENVIRONMENT = dict(os.environ)
# Not `kermesse.asgi`, which reads the settings as it is imported.
_COMMANDS = ("serve", "play", "verify", "room", "add_players", "fixes", "database_commands")
_FORKS.set_forkserver_preload(
    [__name__, "tests.support.fields", "psycopg", *(f"kermesse.cli.{name}" for name in _COMMANDS)]
)


class Forked:
    """Has the methods of `subprocess.Popen` that tests use. The streams are three open files.

    `python -m` and `-c` go on in the fork, which saves seconds. Any other command starts afresh, as
    does one whose PYTHON variables are not ours.
    """

    def __init__(self, command, environment, streams):
        command, environment = list(map(str, command)), dict(environment)
        # A connection is how multiprocessing hands over an open file.
        carriers = [Connection(os.dup(stream.fileno())) for stream in streams]
        is_our_python = _of_python(environment) == _of_python(_OUR_ENVIRONMENT)
        is_python = command[0] == sys.executable and command[1] in ("-m", "-c")
        start = _run_python if is_python and is_our_python else _execute
        _start_the_first_process()
        self._process = _FORKS.Process(target=_enter, args=(start, command, environment, carriers))
        self._process.start()
        for carrier in carriers:
            carrier.close()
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

    def close(self):
        """SIGKILL, to its children too."""
        if self.poll() is None:
            # A new fork may have no group yet.
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.kill()
            self.wait()


def _of_python(environment):
    return {name: value for name, value in environment.items() if name.startswith("PYTHON")}


@cache
def _start_the_first_process():
    """With no trace of whichever test comes first."""
    with mock.patch.dict(os.environ, _OUR_ENVIRONMENT, clear=True):
        forkserver.ensure_running()


def _enter(start, command, environment, carriers):
    if os.isatty(carriers[0].fileno()):
        os.login_tty(os.dup(carriers[0].fileno()))
    else:
        os.setsid()
    for number, carrier in enumerate(carriers):
        os.dup2(carrier.fileno(), number)
        carrier.close()
    # The tests themselves may be running under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.environ.clear()
    os.environ.update(environment)
    start(command)


def _execute(command):
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvp(command[0], command)


def _run_python(command):
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    sys.argv = command[2:]
    sys.path.insert(0, str(Path.cwd()))
    if command[1] == "-c":
        sys.argv[0] = "-c"
        exec(command[2], {"__name__": "__main__"})
    else:
        runpy.run_module(command[2], run_name="__main__", alter_sys=True)
