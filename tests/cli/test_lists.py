"""A command tells how it read a list, and on a terminal asks before a doubtful reading."""

import os
import pty
import subprocess

import pytest

from tests.files.samples import sample
from tests.support.site import KERMESSE, one_line_error

pytestmark = pytest.mark.one_database

TITLED = "Semaine douze\nclé / clef : Elle ouvre\nsabot : En bois\n"


def on_a_terminal(site, typed, *arguments):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    command = [*KERMESSE, *map(str, arguments)]
    try:
        return subprocess.run(
            command, env=site.environment(), stdin=terminal, capture_output=True, timeout=60
        )
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_a_command_gives_the_count_with_the_first_and_the_last(kermesse, file):
    run = kermesse("room", "create", "6b", "--closed", "--words", file(TITLED), "--header")
    assert run.stderr.splitlines()[-1].endswith(
        'words read: 2, from "clé / clef" (clue: "Elle ouvre") to "sabot" (clue: "En bois")'
    )
    run = kermesse("add-players", file("Ada\nBob\nEve"), "--room", "6b")
    assert 'names read: 3, from "Ada" to "Eve"' in run.stderr


def test_a_doubtful_reading_is_stored_only_once_agreed_to(site, kermesse, file):
    create = ["room", "create", "6b", "--words", file(TITLED)]
    declined = on_a_terminal(site, "n\n", *create)
    assert b'line 1: "Semaine douze" may be a title' in declined.stderr
    assert (declined.returncode, list(site.folder.iterdir())) == (1, [])
    assert on_a_terminal(site, "y\n", *create).returncode == 0


def test_nothing_is_asked_about_a_sure_reading_or_with_yes(site, kermesse, file):
    kermesse("room", "create", "6b", "--closed")
    for roster, options in ("Ada\nBob", []), ("Anne Classe\nEve", ["--yes"]):
        run = on_a_terminal(site, "n\n", "add-players", file(roster), "--room", "6b", *options)
        assert len(run.stdout.splitlines()) == 2


def test_nothing_is_launched_until_one_of_several_sheets_is_chosen(api, kermesse, tmp_path):
    (tmp_path / "école.ods").write_bytes(sample("school.ods"))
    start = ["new-season", "--yes", "--words", tmp_path / "école.ods"]
    assert 'give --sheet, one of "6e A", "6e B", "Mots"' in one_line_error(kermesse(*start))
    assert api.read("/room")["season"]["number"] == 1
    assert "season 2, words: 5" in kermesse(*start, "--sheet", "Mots").stdout
