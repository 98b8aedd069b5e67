import gzip
import random

import pytest

from kermesse.errors import OperatorError
from kermesse.files.decoding import MAX_LINES, decode_lines


def lines_of(data):
    return list(decode_lines(data, "board.txt"))


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_its_mark(mark, encoding):
    data = f"{mark}Мария;5\r\nChloé;12\r\n".encode(encoding)
    assert lines_of(data) == ["Мария;5", "Chloé;12"]


def test_windows_1252_is_read():
    assert lines_of(b"S\x9cur Th\xe9a;5 \x80") == ["Sœur Théa;5 €"]


def test_joined_files_each_keep_their_encoding():
    data = b"Chlo\xc3\xa9;1\nTh\xe9a;2\n\xef\xbb\xbfNo\xc3\xa9;3\n"
    assert lines_of(data) == ["Chloé;1", "Théa;2", "Noé;3"]


def test_lines_end_only_where_an_editor_ends_them():
    data = "a\rb\r\nc\nÅ\u2028d\x0c\n\x1a".encode()
    assert lines_of(data) == ["a", "b", "c", "Å\u2028d\x0c", ""]


def test_a_stray_byte_spoils_only_its_line():
    assert lines_of(b"A\0;1\nB\x81;2\nC;3") == ["A\0;1", "B\ufffd;2", "C;3"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04[Content_Types].xml", "a spreadsheet"),
        (b"{\\rtf1\\ansi Ada;5}", "an RTF document"),
        (gzip.compress(b"Ada;5\n", mtime=0), "a gzip archive"),
        (bytes(512), "NUL or control bytes"),
        (random.Random(1).randbytes(2000), "NUL or control bytes"),
        (b"Ada;500\n" + "Chloé;12\r\nNoé;3\r\n".encode("utf-16-le"), "NUL or control bytes"),
    ],
    ids=["xlsx", "rtf", "gzip", "zeros", "noise", "half utf-16"],
)
def test_a_file_that_is_not_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(OperatorError, match=f"board.txt: the file is not text.*{cause}"):
        lines_of(data)


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_the_limit_is_a_million_lines(end):
    full = (b"a" + end) * MAX_LINES
    assert next(decode_lines(full, "board.txt")) == "a"
    with pytest.raises(OperatorError, match="more than 1,000,000 lines"):
        lines_of(full + b"a")
