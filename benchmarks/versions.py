"""What is measured: the checkout's code or a commit's, and the Python that runs it."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

from tests.support.site import ROOT


class Version(NamedTuple):
    name: str
    source: Path
    python: str = sys.executable


CURRENT = Version("current", ROOT / "service")


def current_on(python: Path) -> Version:
    """Give the checkout's code on another Python, which must have the libraries."""
    # Not resolved: a virtual environment's Python is a link to one that lacks its libraries.
    program, code = str(python.absolute()), "import sys, kermesse.cli.serve; print(sys.version)"
    trial = subprocess.run([program, "-c", code], capture_output=True, text=True)
    if trial.returncode:
        raise click.ClickException(f"install Kermesse for {python}: it cannot import it")
    print(f"The checkout runs on Python {trial.stdout.strip()}")
    return CURRENT._replace(python=program)


def export(commit: str, folder: Path) -> Version:
    """Unpack a commit's source, to run on this Python and the libraries that are installed now."""
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit, "service"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise click.ClickException(f"cannot export {commit}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Version(commit, folder / "service")
