"""From bytes to lines of text, whatever saved them."""

import codecs
import io
import re
from collections.abc import Iterator

from kermesse.files.text import unusable

MAX_LINES = 1_000_000

_SAMPLE_BYTES = 8192
# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "an RTF document",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3\x00": "an SQLite database",
}
# Backspace and escape are not among them: older games saved those keys in names.
_BINARY_BYTE = re.compile(rb"[\x00-\x07\x0e-\x19\x1c-\x1f]")
_NARROW_LINE_END = re.compile(rb"[0-9a-z]{2}\r?\n")
_DOS_END_OF_FILE = "\x1a"


def decode_lines(data: bytes, source: str) -> Iterator[str]:
    """Give each line without its end, lazily, so that a large file is not held twice."""
    if encoding := _wide_encoding(data[:_SAMPLE_BYTES]):
        data = data.decode(encoding, "replace").encode()
    _check_is_text(data[:_SAMPLE_BYTES], source)
    if _count_lines(data) > MAX_LINES:
        raise unusable(source, f"the file has more than {MAX_LINES:,} lines")
    # Latin-1 keeps each byte as it is, and the wrapper knows all three kinds of line end.
    with io.TextIOWrapper(io.BytesIO(data), "latin-1") as lines:
        for line in lines:
            yield _decode(line.encode("latin-1")).rstrip("\n" + _DOS_END_OF_FILE)


def _decode(line: bytes) -> str:
    # Line by line, since files get joined, and old programs append cp1252 to UTF-8.
    line = line.removeprefix(codecs.BOM_UTF8)
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(sample: bytes) -> str | None:
    for encoding in _WIDE_ENCODINGS:
        if sample.startswith("\ufeff".encode(encoding)):
            return encoding
    if b"\0" not in sample or _NARROW_LINE_END.search(sample):
        return None
    # With no mark, only the right encoding turns a good share of the file into ASCII.
    for encoding in _WIDE_ENCODINGS:
        text = sample.decode(encoding, "replace")
        if sum(" " <= character <= "~" or character == "\n" for character in text) > len(text) / 4:
            return encoding
    return None


def _check_is_text(sample: bytes, source: str) -> None:
    for signature, kind in _SIGNATURES.items():
        if sample.startswith(signature):
            raise unusable(source, f"the file is not text but {kind}; save it as plain text")
    # A stray byte spoils its own line only. Compressed data has about one in ten.
    if len(_BINARY_BYTE.findall(sample)) > max(2, len(sample) / 20):
        raise unusable(source, "the file is not text: it is full of NUL or control bytes")


def _count_lines(data: bytes) -> int:
    line_ends = data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")
    return line_ends if data.endswith((b"\n", b"\r")) else line_ends + 1
