"""The code that is measured: the checkout's, and that of a commit to compare it with."""

import subprocess
from pathlib import Path
from typing import NamedTuple

import click

from tests.support.site import ROOT


class Version(NamedTuple):
    name: str
    source: Path


CURRENT = Version("current", ROOT / "service")


def export(commit: str, folder: Path) -> Version:
    """Unpack a commit's source, to run on the libraries that are installed now."""
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", commit, "service"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise click.ClickException(f"cannot export {commit}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Version(commit, folder / "service")
