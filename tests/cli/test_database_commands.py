"""Backups, restores, and the move to PostgreSQL."""

import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.crowd import Crowd
from tests.support.site import ROOT, Site, one_line_error

MIGRATIONS = ROOT / "service/kermesse/storage/migrations/versions"
NEWEST_REVISION = max(MIGRATIONS.glob("[0-9]*.py")).name[:4].encode()

pytestmark = pytest.mark.one_database


@pytest.fixture
def backup(site, ada, tmp_path):
    assert site.run_in_process("backup", tmp_path / "backup.db").returncode == 0
    return tmp_path / "backup.db"


def test_a_backup_taken_under_play_is_whole_and_restores_in_another_folder(site, tmp_path):
    crowd = Crowd(site.serve(moves_per_minute=0).api, size=4)
    with crowd.playing():
        answered = crowd.gamblers[0].answered()
        assert site.run("backup", "backup.db").returncode == 0
    assert stat.S_IMODE((tmp_path / "backup.db").stat().st_mode) == 0o600
    with Site(tmp_path / "elsewhere") as other:
        assert other.run("restore", "backup.db").returncode == 0
        other.assert_audit_passes()
        ledger = other.open().sign_in("Joueur 0").read_all("/me/ledger")
        assert [entry["round"] for entry in ledger[-2::-1]][: len(answered)] == answered


def test_a_restore_keeps_what_it_replaces_rewrites_score_txt_and_renews_secrets(
    site, api, ada, backup
):
    commitments = ada.read("/me/fairness")
    api.sign_up("Later")
    site.close()
    assert site.run_in_process("restore", backup).returncode == 0
    assert site.score_file.read_text().count("\n") == 1

    (replaced,) = site.folder.glob(".kermesse/replaced-*/kermesse.db")
    with closing(sqlite3.connect(replaced)) as connection:
        assert connection.execute("SELECT count(*) FROM players").fetchall() == [(2,)]
    api = site.open()
    assert refusal(ada.on(api).get("/me")) == (401, "not_signed_in")
    assert api.sign_in("Ada").read("/me/fairness") != commitments
    assert api.read("/players")["total"] == 1

    site.close()
    assert site.run_in_process("restore", replaced).returncode == 0
    assert site.open().read("/players")["total"] == 2


def test_a_restore_names_the_keys_setting_only_to_someone_who_set_it(site, backup):
    site.close()
    assert "KERMESSE_HOST_KEY" in site.run_in_process("restore", backup).stdout
    del site.settings["host_key"]
    told = site.run_in_process("restore", backup).stdout
    assert "KERMESSE_HOST_KEY" not in told
    assert "no server's key yet" in told


def test_a_restore_replaces_a_database_that_no_longer_opens(site, backup):
    site.close()
    site.sqlite_file.write_bytes(b"ruined" * 1000)
    assert site.run_in_process("restore", backup).returncode == 0
    assert site.open().sign_in("Ada").balance == "100.00"


def test_a_restore_is_refused_beside_a_running_server(site, backup):
    site.close()
    server = site.serve()
    assert "stop the server" in one_line_error(site.run("restore", backup))
    assert server.api.sign_in("Ada").balance == "100.00"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a Kermesse backup"),
        (lambda data: b"Gressier;999\n", "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + bytes(4096) + data[12288:], "damaged"),
        (lambda data: data.replace(b"pbkdf2_sha512$10$", b"pbkdf2_sha512$11$"), "damaged"),
        (lambda data: data.replace(NEWEST_REVISION, b"9999"), "newer version"),
    ],
    ids=["empty", "text", "cut short", "a page lost", "one byte changed", "newer"],
)
def test_a_bad_backup_is_refused_and_nothing_is_overwritten(site, backup, damage, cause):
    site.close()
    backup.write_bytes(damage(backup.read_bytes()))

    def files():
        return {path: path.read_bytes() for path in site.folder.rglob("*") if path.is_file()}

    before = files()
    assert cause in one_line_error(site.run_in_process("restore", backup))
    assert files() == before


def test_a_backup_replaces_only_an_earlier_backup(site, backup):
    assert site.run_in_process("backup", backup).returncode == 0
    for precious in (site.score_file, site.sqlite_file):
        assert "is not a backup" in one_line_error(site.run_in_process("backup", precious))
    assert "No such file" in one_line_error(site.run_in_process("backup", "no/such/folder.db"))


def test_a_backup_of_another_database_is_left_alone(backup, tmp_path):
    before = backup.read_bytes()
    with Site(tmp_path / "other") as other:
        other.open()
        assert "is not a backup of" in one_line_error(other.run_in_process("backup", backup))
        assert backup.read_bytes() == before
        other.close()
        assert other.run_in_process("restore", backup).returncode == 0
        assert other.run_in_process("backup", backup).returncode == 0


def test_in_the_wrong_folder_there_is_no_clean_audit_and_no_empty_backup(site):
    for command in (["audit"], ["backup", "x.db"], ["renew-secrets"]):
        assert "there is no database" in one_line_error(site.run_in_process(*command))
    assert list(site.folder.iterdir()) == []


def test_a_whole_sqlite_database_moves_into_postgresql(site, api, ada, cluster):
    api.sign_up("Gone").play("/me/deletion", {"password": PASSWORD})
    spin = ada.play("/casino/slots/spin", key="k")
    ada.play("/me/fairness/rotations")
    battle = ada.post("/rpg/battles").headers["Location"]
    views = ["/me", "/me/ledger", "/me/fairness", "/me/fairness/rotations", battle]
    before = [ada.read(view) for view in views]
    with cluster.database() as url:
        assert "stop the server" in one_line_error(site.run("copy-to-postgres", database_url=url))
        site.close()
        assert site.run("copy-to-postgres", database_url=url).returncode == 0
        assert "has players" in one_line_error(site.run("copy-to-postgres", database_url=url))
        shutil.move(site.sqlite_file, "old.db")
        site.score_file.write_text("Gone;5\n")

        with Site(site.folder, url) as moved:
            api = moved.open()
            ada = ada.on(api)
            assert [ada.read(view) for view in views] == before
            assert ada.play("/casino/slots/spin", key="k") == spin
            assert ada.play("/casino/slots/spin")["id"] > spin["id"]
            ada.play("/rpg/battles")
            api.sign_up("Bob")
            assert moved.sql("SELECT id, name FROM players ORDER BY 1") == [(1, "Ada"), (3, "Bob")]
            assert "pg_dump" in one_line_error(moved.run("backup", "x.db"))


def test_a_backup_and_a_copy_to_postgresql_and_the_audit_cover_every_room(site, cluster, tmp_path):
    rules = {"rpg": {"enemy_hp": 1}}
    host = site.open().new_room(closed=True, seed="1", words=["kiwi"], rules=rules)
    ada = host.session("Ada")
    ada.play(ada.post("/rpg/battles").headers["Location"] + "/turns", {"action": "attack"})
    host.play("/host/seasons", {"games_each": 3}, key="k")

    def seen(api):
        paths = (
            "/room",
            "/rules",
            "/seasons",
            "/host/players",
            "/rpg/board?season=1",
            "/host/events",
        )
        return [host.on(api).host.get(path).json() for path in paths]

    before = seen(host)
    assert site.run_in_process("backup", tmp_path / "all.db").returncode == 0
    site.close()
    with cluster.database() as url, Site(tmp_path / "moved", url) as moved:
        # What a server that was tried on it has left does not stand in the way.
        moved.open().host.play("/host/seasons")
        moved.close()
        assert site.run_in_process("copy-to-postgres", database_url=url).returncode == 0
        api = moved.open()
        assert seen(api) == before
        assert host.on(api).play("/host/seasons", {"games_each": 3}, key="k")["number"] == 2
        assert ada.on(api).play("/pendu/games")["mask"] == "_ _ _ _"
        api.new_room("autre")
        moved.sql("UPDATE players SET balance_cents = 1")
        assert "Ada, in room salle: the balance is 0.01" in moved.run_in_process("audit").stdout

    assert "kermesse room key" in site.run_in_process("restore", tmp_path / "all.db").stdout
    api = site.open()
    assert seen(api) == before
    assert host.on(api).get("/host/players").status_code == 401
