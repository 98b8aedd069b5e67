"""A backup taken from the host's page."""

from kermesse.storage.downloads import download_folder
from kermesse.storage.folder import DataFolder
from tests.support.api import refusal
from tests.support.site import Site
from tests.support.waiting import eventually


def test_a_downloaded_backup_restores_on_another_machine(sqlite_site, tmp_path, caplog):
    caplog.set_level("INFO", "kermesse")
    api = sqlite_site.open()
    api.new_room("6b").holding(None).sign_up("Léa")
    assert api.host.read("/host/storage") == {
        "folder": str(sqlite_site.folder),
        "database": "sqlite",
    }
    download = api.host.get("/host/backup")
    assert download.headers["Content-Disposition"].startswith('attachment; filename="kermesse-')
    assert "downloaded a backup" in caplog.text
    sqlite_site.close()
    assert list(sqlite_site.folder.glob(".kermesse/download-*")) == []

    (tmp_path / "copy.db").write_bytes(download.content)
    with Site(tmp_path / "laptop") as laptop:
        assert laptop.run_in_process("restore", tmp_path / "copy.db").returncode == 0
        assert laptop.open().read("/rooms/6b/players/Léa")["balance"] == "100.00"


def test_a_download_that_is_resumed_starts_again_from_its_first_byte(sqlite_site):
    download = sqlite_site.open().host.get("/host/backup", headers={"Range": "bytes=4096-"})
    assert (download.status_code, download.headers["Accept-Ranges"]) == (200, "none")
    assert download.content.startswith(b"SQLite format 3")


def test_a_download_left_by_a_kill_is_swept_but_not_one_in_progress(sqlite_site):
    folder = DataFolder(sqlite_site.folder)
    (left := folder.private / "download-zzzzzzzz").mkdir(parents=True)
    (left / "kermesse.db").write_text("Ada")
    with download_folder(folder) as in_progress:
        sqlite_site.open()
        eventually(lambda: not left.exists())
        sqlite_site.close()
        assert in_progress.exists()


def test_on_postgresql_it_names_pg_dump(postgres_site):
    host = postgres_site.open().host
    refused = host.get("/host/backup")
    assert refusal(refused) == (409, "backup_unavailable")
    assert "pg_dump" in refused.json()["detail"]
    assert host.read("/host/storage")["database"] == "postgresql"
