"""What stops `kermesse serve` is told in one line."""

import socket

import pytest

from tests.support.site import one_line_error
from tests.support.waiting import free_port


def test_a_port_in_use_is_told_before_anything_is_written(sqlite_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        error = one_line_error(sqlite_site.run("serve", "--port", taken.getsockname()[1]))
    assert "Address already in use" in error
    assert list(sqlite_site.folder.iterdir()) == []


def test_a_data_folder_that_cannot_be_made(sqlite_site):
    sqlite_site.score_file.touch()
    run = sqlite_site.run("serve", "--port", 0, data_dir=sqlite_site.score_file / "data")
    assert "cannot write in the data folder" in one_line_error(run)


def test_a_damaged_database(sqlite_site):
    sqlite_site.sqlite_file.parent.mkdir()
    sqlite_site.sqlite_file.write_text("not a database " * 100)
    assert "kermesse.db: file is not a database" in one_line_error(
        sqlite_site.run("serve", "--port", 0)
    )


def test_every_bad_setting_is_named(sqlite_site):
    bad = {
        "moves_per_minute": "-1",
        "sign_ins_per_minute": "many",
        "password_iterations": "0",
        "claim_imported": "perhaps",
        "cors_origins": "example.org",
        "root_path": "jeux",
        "trusted_proxies": "proxy",
        "database_url": "mysql://me:hunter2@localhost/db",
    }
    error = one_line_error(sqlite_site.run("serve", "--port", 0, **bad))
    assert [name for name in bad if f"KERMESSE_{name.upper()}: " not in error] == []
    assert "hunter2" not in error


@pytest.mark.parametrize("setting", ["rules_file", "words_file"])
def test_a_missing_file(sqlite_site, setting):
    assert "nope.txt" in one_line_error(
        sqlite_site.run("serve", "--port", 0, **{setting: "nope.txt"})
    )


def test_an_unknown_house_rule(sqlite_site):
    sqlite_site.use_rules("[slots]\njackpott = 5")
    assert "jackpott" in one_line_error(sqlite_site.run("serve", "--port", 0))


@pytest.mark.parametrize("password", ["hunter2", "hunter2%zz", "hunter2/x", "x@hunter2"])
def test_a_postgresql_that_is_not_there_is_told_without_its_password(sqlite_site, password):
    url = f"postgresql://me:{password}@127.0.0.1:{free_port()}/db"
    error = one_line_error(sqlite_site.run("serve", "--port", 0, database_url=url))
    assert "PostgreSQL" in error
    assert "hunter2" not in error


def test_a_misspelled_setting_is_mentioned(sqlite_site):
    assert "KERMESSE_DATADIR is not a setting" in sqlite_site.serve(datadir="x").log
