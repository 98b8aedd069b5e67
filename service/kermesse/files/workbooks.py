"""Gives a file as lines of text. A workbook's come from a process of its own, which may fail."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files import sheets
from kermesse.files.decoding import decode_lines
from kermesse.files.text import Note, cite, list_some, quote
from kermesse.threads.pools import stop_if_abandoned

# A text document may have a workbook within it, after its own parts.
_ZIPPED = re.compile(
    rb"(?s)PK\x03\x04.*?(?:(xl/workbook|opendocument\.spreadsheet)|word/document|opendocument\.text)"
)
# Office wraps what it encrypts in an older kind of container, which is no zip.
_LOCKED_XLSX = re.compile(rb"(?s)\xd0\xcf\x11\xe0.*?" + "EncryptedPackage".encode("utf-16-le"))
_MAX_SECONDS = 75
_SECONDS_BETWEEN_LOOKS = 0.1
_LOCKED = (
    "the workbook has a password; save a copy with none, or copy its list into a text file",
    "Ce classeur est protégé par un mot de passe. Enregistrez-en une copie sans mot de passe, "
    "ou collez sa liste.",
)
_UNREADABLE = (
    "the workbook is damaged or too large, as when one cell lies far from the others; "
    "copy the list into a new one",
    "Ce classeur est abîmé ou trop grand, par exemple à cause d'une cellule isolée très "
    "loin. Copiez la liste dans un nouveau classeur.",
)


class Sheet(NamedTuple):
    """Where lines come from. Those of a text file come from no sheet, and leave it blank."""

    name: str | None = None
    names: Sequence[str] = ()
    """Those of the workbook that are visible and hold data."""
    has_columns: bool = False
    """With only one, its cells are lines of text, which a separator may divide."""
    kinds: Sequence[str] = ()
    """For each row, `HIDDEN`, or a letter for each cell, such as `TEXT`."""


def read_lines(data: bytes, wanted: str | None, notes: list[Note]) -> tuple[Sheet, Iterator[str]]:
    """Give the lines of a text, or of a sheet: by default the first that shows something."""
    sheet = Sheet()
    if _LOCKED_XLSX.match(data):
        raise Malformed(*_LOCKED)
    if (zipped := _ZIPPED.match(data)) and zipped[1]:
        data, _, facts = _run_child(data, json.dumps(wanted)).rpartition(b"\0")
        sheet = Sheet(**json.loads(facts))
    if wanted and wanted != sheet.name:
        raise Malformed(
            f"there is no sheet {quote(wanted)}; the file has {list_some(sheet.names) or 'none'}",
            f"Ce fichier n'a pas de feuille {cite(wanted)}.",
        )
    if sheet.name and not wanted and len(sheet.names) > 1:
        detail = f"only the sheet {quote(sheet.name)} is read, of {list_some(sheet.names)}"
        notes.append(Note(1, detail, f"Seule la feuille {cite(sheet.name)} a été lue."))
    return sheet, decode_lines(data, notes)


def _run_child(data: bytes, request: str) -> bytes:
    command = [sys.executable, "-P", "-m", sheets.__name__, request]
    deadline, pipe = time.monotonic() + _MAX_SECONDS, subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        try:
            with suppress(OSError):
                child.stdin.write(data)
            while time.monotonic() < deadline and not child.returncode:
                stop_if_abandoned()
                with suppress(subprocess.TimeoutExpired):
                    answer, _ = child.communicate(timeout=_SECONDS_BETWEEN_LOOKS)
                    if child.returncode == 0:
                        return answer
        finally:
            child.kill()
    raise Malformed(*(_LOCKED if child.returncode == sheets.EXIT_LOCKED else _UNREADABLE))
