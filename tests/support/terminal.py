"""A program behind a real pseudo-terminal, and a script of answers for a dialogue in process."""

import io
from pathlib import Path

import pexpect

from tests.support.api import PASSWORD
from tests.support.waiting import eventually


class Terminal:
    def __init__(self, command, environment=None):
        program, *arguments = command
        self.child = pexpect.spawn(
            program, arguments, env=environment, encoding="utf-8", timeout=120
        )
        self.child.logfile_read = self._screen = io.StringIO()
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.child.close(force=True)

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
        status = Path(f"/proc/{self.child.pid}/status")
        eventually(lambda: not status.exists() or "(sleeping)" in status.read_text())
        self.child.sendintr()

    def exit_status(self):
        self.child.expect(pexpect.EOF)
        return self.child.wait()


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
