"""How to call this program, for the messages that suggest a command."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

_NAME = "kermesse"


def command_line(*arguments: str) -> str:
    """Write a `kermesse` command that works as typed, even if the program is not on the PATH."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*_program(), *arguments])


def _program() -> list[str]:
    script = shutil.which(_NAME, path=sysconfig.get_path("scripts"))
    if script is None:
        return [sys.executable, "-m", _NAME]
    if (on_the_path := shutil.which(_NAME)) and Path(on_the_path).samefile(script):
        return [_NAME]
    # A whole path often has a space, and PowerShell does not run a path in quotes.
    if Path(script).is_relative_to(Path.cwd()):
        return [f".{os.sep}{Path(script).relative_to(Path.cwd())}"]
    return [script]
