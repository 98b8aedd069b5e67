"""Commands run as root, in a data folder that belongs to the server's user."""

import os

import pytest

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")

SERVICE = (10001, 10002)


def owner(path):
    return path.lstat().st_uid, path.lstat().st_gid


def owners(site):
    return {owner(path) for path in site.folder.rglob("*")}


def test_all_that_root_makes_goes_to_the_folders_owner(sqlite_site, tmp_path):
    site, backup = sqlite_site, tmp_path / "backup.db"
    os.chown(site.folder, *SERVICE)
    site.score_file.write_text("Ada;5")

    server = site.serve()
    server.api.sign_up("Bob")
    assert {"lock", "id", "kermesse.db-wal"} < {path.name for path in site.folder.rglob("*")}
    assert list(site.folder.glob(".kermesse/score-*.txt"))
    assert owners(site) == {SERVICE}
    server.stop()

    for command in (["set-balance", "Ada", "7"], ["backup", backup], ["restore", backup]):
        assert site.run(*command).returncode == 0
        assert owners(site) == {SERVICE}, command
    assert list(site.folder.glob(".kermesse/replaced-*/kermesse.db"))
    assert owner(backup) == (0, 0)


def test_in_a_shared_folder_of_roots_the_server_keeps_its_files(sqlite_site, tmp_path):
    site, elsewhere = sqlite_site, tmp_path / "elsewhere"
    site.open().sign_up("Ada")
    site.close()
    site.score_file.unlink()
    private = site.sqlite_file.parent
    os.chown(private, *SERVICE)
    elsewhere.mkdir()
    for name in ("linked", "shared"):
        (elsewhere / name).touch()
    (private / "to a folder").symlink_to(elsewhere)
    (private / "to a file").symlink_to(elsewhere / "linked")
    (private / "hard").hardlink_to(elsewhere / "shared")

    assert site.run("set-balance", "Ada", "7").returncode == 0

    assert {owner(site.score_file), owner(site.sqlite_file)} == {SERVICE}
    assert {owner(path) for path in [site.folder, elsewhere, *elsewhere.iterdir()]} == {(0, 0)}
