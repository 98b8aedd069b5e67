"""Turns a file's bytes into lines of text."""

import io
import re
from collections.abc import Iterator
from functools import partial

import chardet

from jeux.rules.errors import Malformed
from kermesse.files.text import Note

MAX_LINES = 1_000_000
MAX_LINE_LENGTH = 1_000_000

# With more to choose from, even Mac Roman alone, chardet misreads short French files.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "cp1252"]
_ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_NOT_TEXT = (
    "the file is not text in Unicode or Windows-1252; save it as plain text or CSV, in UTF-8",
    "Ce format n'est pas reconnu. Enregistrez le fichier en .xlsx, en .ods ou en texte UTF-8.",
)
_DOCUMENT = re.compile(
    rb"(?s)(?P<pdf>%PDF-)|(?P<rtf>{\\rtf)"
    rb"|PK\x03\x04.*?(?:(?P<docx>word/document)|(?P<odt>opendocument\.text))"
)
_NOT_UNICODE = Note(
    1,
    "the file is not Unicode, and is read as Windows-1252; if accents look wrong, save it as UTF-8",
    "Ce fichier a été lu en Windows-1252. Si des accents sont faux, enregistrez-le en UTF-8.",
)


def decode_lines(data: bytes, notes: list[Note]) -> Iterator[str]:
    """Give each line with its end, lazily, so that a large file is not held twice."""
    if document := _DOCUMENT.match(data):
        raise Malformed(
            f"a .{document.lastgroup} document is not read; paste its text into a plain text file",
            f"Un fichier .{document.lastgroup} ne se lit pas ici. Copiez son texte, et collez-le.",
        )
    # Windows' `copy` ends the files that it joins with this byte.
    data = data.removesuffix(b"\x1a")
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if found == "cp1252":
        notes.append(_NOT_UNICODE)
    # chardet names no encoding for a board led by OTTO or BMX, which it takes for a font or image.
    text = io.TextIOWrapper(io.BytesIO(data), found or "utf-8", "replace")
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE_LENGTH + 1), ""), 1):
        if "\0" in line:
            raise Malformed(*_NOT_TEXT)
        if number > MAX_LINES:
            raise too_many(MAX_LINES, "lines", "lignes")
        if len(line.removesuffix("\n")) > MAX_LINE_LENGTH:
            raise too_many(
                MAX_LINE_LENGTH, f"characters on line {number}", f"caractères ligne {number}"
            )
        # Joined files each bring their byte-order mark.
        yield line.removeprefix("\ufeff")


def too_many(limit: int, things: str, in_french: str) -> Malformed:
    return Malformed(
        f"the file has more than {limit:,} {things}",
        f"Ce fichier compte plus de {limit:_} {in_french}.".replace("_", " "),
    )
