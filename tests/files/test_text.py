import os

import pytest

from kermesse.errors import OperatorError
from kermesse.files.text import MAX_FILE_BYTES, Note, quote, read_file, summarise


def test_a_file_is_read_as_it_is(tmp_path):
    (tmp_path / "file").write_bytes(b"\xff\r\n")
    assert read_file(tmp_path / "file", bytes) == b"\xff\r\n"


def test_a_missing_file_is_named_on_one_line(tmp_path):
    with pytest.raises(OperatorError, match=r"no\\nwhere: the file cannot be read \(No such file"):
        read_file(tmp_path / "no\nwhere", bytes)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(OperatorError, match="is a folder"):
        read_file(tmp_path, bytes)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "sparse").touch()
    os.truncate(tmp_path / "sparse", MAX_FILE_BYTES + 1)
    with pytest.raises(OperatorError, match="larger than 256 MiB"):
        read_file(tmp_path / "sparse", bytes)


def test_a_note_gives_its_line_and_cause():
    assert str(Note(4, "skipped as a title")) == "line 4: skipped as a title"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Chloé", '"Chloé"'),
        ("\x1b[B\x9b\0", r'"\x1b[B\x9b\x00"'),
        ("a\u202e\u3164\ufe0f\u00a0", r'"a\u202e\u3164\ufe0f\xa0"'),
        ("z" * 41, f'"{"z" * 40}…"'),
        ("Ada " + "0f" * 64, '"Ada …"'),
        ("pbkdf2_sha512$9$salt$0f0f", '"…"'),
    ],
)
def test_quoted_text_is_safe_to_log(text, shown):
    assert quote(text) == shown


def test_a_few_notes_are_not_summarised():
    notes = [Note(line, "skipped as a title") for line in range(1, 12)]
    assert summarise(notes) == notes


def test_past_ten_notes_each_cause_is_told_once_with_its_count():
    notes = [Note(line, f'"n"{"o" * (line % 9)}" repeats line {line}') for line in range(1, 17001)]
    notes += [Note(line, "skipped as a comment") for line in (17001, 17002)]
    summary = summarise(notes)
    assert summary[:10] == notes[:10]
    assert [str(note) for note in summary[10:]] == [
        'line 11: "n"oo" repeats line 11 (and 16,989 more like it)',
        "line 17001: skipped as a comment (and 1 more like it)",
    ]
