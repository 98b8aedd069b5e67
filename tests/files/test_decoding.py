import gzip
import random

import pytest

from jeux.rules.errors import Malformed
from kermesse.files.decoding import MAX_LINE_LENGTH, MAX_LINES, decode_lines


def read(data):
    notes = []
    return "".join(decode_lines(data, notes)), notes


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_its_mark(mark, encoding):
    data = f"{mark}Мария;5\r\nChloé;12\r\n".encode(encoding)
    assert read(data) == ("Мария;5\nChloé;12\n", [])


@pytest.mark.parametrize("text", ["Sœur Théa;5 €", "Ada\nZoé"])
def test_windows_1252_is_read_with_a_note_that_names_it_and_the_cure(text):
    decoded, [note] = read(text.encode("cp1252"))
    assert decoded == text
    assert all("Windows-1252" in told and "UTF-8" in told for told in (note.detail, note.message))


@pytest.mark.parametrize("text", ["Ada;5", "OTTO;5\nZoé;1", "BMX;5", "\x1b[A;5"])
def test_utf_8_needs_no_note_whatever_it_starts_with(text):
    assert read(text.encode()) == (text, [])


def test_a_byte_that_windows_1252_lacks_spoils_only_its_line():
    assert read("Hélène\nAda".encode("mac-roman"))[0] == "HŽl\ufffdne\nAda"


def test_lines_end_only_where_an_editor_ends_them():
    data = "a\rb\r\n\ufeffc\nÅ\u2028d\x0c".encode()
    assert list(decode_lines(data, [])) == ["a\n", "b\n", "c\n", "Å\u2028d\x0c"]


@pytest.mark.parametrize(
    "data",
    [
        bytes(512),
        gzip.compress(b"a", mtime=0),
        random.Random(1).randbytes(2000),
    ],
    ids=["zeros", "gzip", "noise"],
)
def test_a_file_that_is_not_text_is_refused(data):
    with pytest.raises(Malformed, match="the file is not text"):
        read(data)


@pytest.mark.parametrize(("data", "kind"), [(b"{\\rtf1", "rtf"), (b"%PDF-1.7", "pdf")])
def test_a_document_is_refused_by_its_name(data, kind):
    with pytest.raises(Malformed, match=rf"a \.{kind} document is not read; paste its text"):
        read(data)


def test_the_limits_are_a_million_lines_and_a_million_characters_a_line():
    for full, cause in (b"a\n" * MAX_LINES, "lines"), (b"a" * MAX_LINE_LENGTH, "characters on"):
        assert read(full)[0] == full.decode()
        with pytest.raises(Malformed, match=f"more than 1,000,000 {cause}"):
            read(full + b"a")
