"""A program behind a real pseudo-terminal, and a script of answers for a dialogue in process."""

import io
import os
import termios
from pathlib import Path

import pexpect
from pexpect.fdpexpect import fdspawn

from tests.support.api import PASSWORD
from tests.support.forks import Forked
from tests.support.waiting import eventually


class Terminal:
    def __init__(self, command, environment=None):
        keyboard, device = os.openpty()
        termios.tcsetwinsize(device, (24, 80))
        with os.fdopen(device) as terminal:
            self._process = Forked(command, environment or os.environ, [terminal] * 3)
        self.child = fdspawn(keyboard, encoding="utf-8", timeout=120, use_poll=True)
        self.child.logfile_read = self._screen = io.StringIO()
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.close()
        self.child.close()

    @property
    def screen(self):
        return self._screen.getvalue().replace("\r\n", "\n")

    def wait_for(self, text):
        self.child.expect_exact(text)

    def answer(self, prompt, typed):
        self.wait_for(prompt)
        self.child.sendline(typed)

    def enter(self, name, password=PASSWORD):
        self.answer("Votre nom ? ", name)
        self.answer("Mot de passe : ", password)

    def type(self, *lines):
        """Each line at the next question."""
        for line in lines:
            self.answer(" ? ", line)

    def interrupt(self, prompt):
        self.wait_for(prompt)
        # Python overlooks a signal that falls between printing a prompt and starting to read.
        status = Path(f"/proc/{self._process.pid}/status")
        eventually(lambda: not status.exists() or "(sleeping)" in status.read_text())
        self.child.send("\x03")

    def end_input(self):
        self.child.send("\x04")

    def exit_status(self):
        self.child.expect(pexpect.EOF)
        return self._process.wait(60)


class Keyboard:
    """Stands for `input`. An exception in the script is raised; its end is the end of input."""

    def __init__(self, *script):
        self._script = iter(script)

    def __call__(self, prompt):
        print(prompt, end="")
        typed = next(self._script, EOFError())
        if isinstance(typed, BaseException):
            raise typed
        print(typed)
        return typed
