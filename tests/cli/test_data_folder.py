"""Where the data lives when no setting says so."""

from pathlib import Path

import pytest

from kermesse.asgi import Settings

SAMPLE = "Gressier;999\n"


@pytest.fixture
def site(sqlite_site):
    del sqlite_site.settings["data_dir"]
    return sqlite_site


@pytest.fixture
def enter(tmp_path, monkeypatch):
    """Goes into a new folder, which holds this score.txt."""

    def change_folder(name, scores=SAMPLE):
        (folder := tmp_path / name).mkdir()
        (folder / "score.txt").write_text(scores)
        monkeypatch.chdir(folder)
        return folder

    return change_folder


def files_in(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def lines_with(text, log):
    return [line for line in log.splitlines() if text in line]


def test_data_lives_in_the_users_own_folder_wherever_the_server_starts(site, enter, tmp_path):
    live, checkout = tmp_path / "home/kermesse/score.txt", enter("checkout")
    server = site.serve()
    assert str(live) in server.log
    assert server.api.sign_up("Gressier").balance == "999.00"
    server.stop()
    assert live.read_text().startswith("Gressier;999;pbkdf2")
    assert files_in(checkout) == {"score.txt": SAMPLE}

    enter("next-version")
    server = site.serve()
    assert server.api.sign_in("Gressier").balance == "999.00"
    assert lines_with("import-scores", server.log) == []


def test_a_later_file_with_unknown_names_gets_one_line(site, enter):
    enter("first", "Gressier;999\nBob;1\n")
    site.run_in_process("rename-player", "Bob", "Robert")
    later = enter("later", "Gressier;5\nBob;1\nEve;7\n")
    server = site.serve("--workers", "2")
    (line,) = lines_with("import-scores", server.log)
    assert "To add Eve, run: " in line
    assert line.endswith(str(later / "score.txt"))
    assert [row["name"] for row in server.api.read("/players")["items"]] == ["Gressier", "Robert"]


def test_a_file_that_is_no_score_file_stops_nothing(site, enter):
    (enter("other") / "score.txt").write_bytes(b"%PDF-1.7\0\0")
    server = site.serve()
    assert len(lines_with("Nothing is imported", server.log)) == 1
    assert server.api.read("/players")["total"] == 0


def test_a_folder_that_holds_data_is_used_where_it_is(site, enter, tmp_path):
    old = enter("old")
    site.open(data_dir=old).sign_up("Ada")
    site.close()
    assert site.open().sign_in("Ada").balance == "100.00"
    assert Settings().data_dir == Path.cwd()
    assert not (tmp_path / "home").exists()


def test_a_folder_that_was_chosen_starts_empty(site, enter, tmp_path):
    enter("checkout")
    assert site.open(data_dir=tmp_path / "chosen").read("/players")["total"] == 0


def test_the_terminal_says_where_the_scores_are(site, enter, tmp_path):
    checkout = enter("checkout")
    played = site.run("play")
    assert str(tmp_path / "home/kermesse/score.txt") in played.stdout
    assert "Gressier" in played.stdout
    assert files_in(checkout) == {"score.txt": SAMPLE}
