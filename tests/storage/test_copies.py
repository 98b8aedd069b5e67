"""The copies that Kermesse keeps by itself last 30 days, and say so."""

import os
import time

import pytest

from tests.storage.test_released import unpack
from tests.support.site import ROOT, one_line_error

RELEASES = sorted((ROOT / "tests/storage/released").iterdir())[:4]
DAY = 24 * 3600


@pytest.fixture
def site(sqlite_site):
    return sqlite_site


def copies(site):
    patterns = ("replaced-*", "score-*.txt", "before-upgrade-*")
    return sorted(copy for each in patterns for copy in site.sqlite_file.parent.glob(each))


def let_days_pass(site, days):
    for path in site.sqlite_file.parent.iterdir():
        then = path.stat().st_mtime - days * DAY
        os.utime(path, (then, then))


@pytest.mark.parametrize(
    ("release", "command"),
    list(zip(RELEASES, ["audit", "renew-secrets", "room list", "audit"], strict=True)),
)
def test_an_older_database_is_backed_up_before_any_command_migrates_it(
    site, release, command, caplog
):
    unpack(release, site.sqlite_file)
    for _ in range(2):
        assert site.run_in_process(*command.split()).returncode == 0
    (copy,) = copies(site)
    assert f"kept for 30 days: {copy}" in caplog.text
    assert release.name.encode() in copy.read_bytes()
    assert site.run_in_process("restore", copy).returncode == 0
    assert site.open().sign_in("Hélène").balance == "250.50"


def test_each_kind_of_copy_lasts_30_days(site):
    unpack(RELEASES[-1], site.sqlite_file)
    site.score_file.write_text("Eve;7\n")
    assert site.run("room", "list").stderr.count("kept for 30 days") == 2
    site.run_in_process("backup", "backup.db")
    assert "kept for 30 days" in site.run_in_process("restore", "backup.db").stdout
    made = copies(site)
    assert {copy.name.split("-")[0] for copy in made} == {"before", "replaced", "score"}
    let_days_pass(site, 29)
    site.run_in_process("room", "list")
    assert copies(site) == made
    let_days_pass(site, 2)
    site.open()
    assert copies(site) == []


def test_a_copy_from_before_the_upgrade_counts_from_the_upgrade(site, caplog):
    unpack(RELEASES[-1], site.sqlite_file)
    (old := site.sqlite_file.with_name("score-20250101-000000-0.txt")).write_text("Eve;7\n")
    os.utime(old, (time.time() - 400 * DAY,) * 2)
    site.run_in_process("audit")
    assert f"{old} will be removed in 30 days" in caplog.text
    let_days_pass(site, 29)
    site.run_in_process("audit")
    assert old.exists()
    let_days_pass(site, 2)
    site.run_in_process("audit")
    assert not old.exists()


def test_a_database_is_not_upgraded_under_an_older_server(site):
    unpack(RELEASES[-1], site.sqlite_file)
    with site.connect() as older_server:
        older_server.executescript("PRAGMA journal_mode = WAL; SELECT * FROM players")
        assert "stop the older Kermesse" in one_line_error(site.run_in_process("audit"))
    assert (site.sql("SELECT * FROM alembic_version"), copies(site)) == ([("0004",)], [])
