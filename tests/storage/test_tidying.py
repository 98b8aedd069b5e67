"""What SQLite's own files hold: everything once idle, no erased name, and a short log."""

import gzip
import shutil
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from kermesse.actions.hosting import results
from kermesse.storage import sqlite, tidying
from tests.support.api import Api, ok
from tests.support.crowd import Crowd
from tests.support.site import Site
from tests.support.waiting import eventually

KIB = 1024


@pytest.fixture(autouse=True)
def _built_without_secure_delete(monkeypatch):
    connect = sqlite3.connect

    def connect_as_if_so_built(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_as_if_so_built)
    monkeypatch.setattr(tidying, "_LONGEST_REST_SECONDS", 0)


def still_in_files(site, names):
    """Reads in another process: to close a file here would drop the server's locks on it."""
    held = subprocess.run(["cat", *site.sqlite_file.parent.glob("*.db*")], capture_output=True)
    assert b"SQLite format 3" in held.stdout
    in_lower_case = held.stdout.lower()
    return [name for name in names if name.lower().encode() in in_lower_case]


def pupils_who_played(site, count, chance):
    """Their rows have grown and their ranks have changed, so SQLite has moved them about."""
    names = [f"Pupil{chance.getrandbits(48):012x}" for _ in range(count)]
    host = site.open().new_room(seed="7")
    for pupil in [host.session(name) for name in names]:
        pupil.play("/casino/roulette/bets", {"stake": chance.randint(1, 30), "number": 7})
    return host, names


@contextmanager
def exporting_back_to_back(api, monkeypatch):
    """In three rooms, whose exports are slow and always overlap."""
    as_csv, over = results.as_csv, threading.Event()

    def slowly(*arguments):
        time.sleep(0.2)
        return as_csv(*arguments)

    def export(host, delay_seconds):
        time.sleep(delay_seconds)
        for _ in range(300):
            if not over.is_set():
                assert host.get("/host/results").status_code == 200

    monkeypatch.setattr(results, "as_csv", slowly)
    with ThreadPoolExecutor() as pool:
        exporters = [pool.submit(export, api.new_room(f"r{n}"), n / 15) for n in range(3)]
        try:
            yield
        finally:
            over.set()
    for exporter in exporters:
        exporter.result()


def test_an_idle_servers_file_is_whole_when_copied_alone(sqlite_site, tmp_path):
    sqlite_site.serve().api.sign_up("Ada").play("/casino/slots/spin")
    ledger = sqlite_site.sql("SELECT * FROM ledger")

    def restores_whole():
        copy = shutil.copy(sqlite_site.sqlite_file, tmp_path / "copy.db")
        with Site(tmp_path / "laptop") as laptop:
            is_accepted = laptop.run_in_process("restore", copy).returncode == 0
            return is_accepted and laptop.sql("SELECT * FROM ledger") == ledger

    assert eventually(restores_whole, seconds=10)


@pytest.mark.slow
def test_no_file_holds_the_erased_among_hundreds_who_played(sqlite_site, monkeypatch):
    chance = Random(3)
    host, names = pupils_who_played(sqlite_site, 300, chance)
    erased = chance.sample(names, 90)
    assert still_in_files(sqlite_site, names) == names

    with monkeypatch.context() as with_no_rewriting:
        with_no_rewriting.setattr(tidying, "_TABLES_WITH_NAMES", ())
        for name in erased:
            ok(host.delete(f"/host/players/{name}"))
        # With this seed, `secure_delete` alone leaves a name in the unused space of a page.
        eventually(lambda: len(still_in_files(sqlite_site, erased)) == 1, seconds=20)
    erased.append(last := min({*names} - {*erased}))
    ok(host.delete(f"/host/players/{last}"))

    eventually(lambda: not still_in_files(sqlite_site, erased), seconds=20)
    assert {pupil["name"] for pupil in host.read_all("/host/players")} == {*names} - {*erased}
    assert sqlite_site.sql("PRAGMA integrity_check") == [("ok",)]
    sqlite_site.assert_audit_passes()


def leave_a_stray_copy(site, name):
    """In the unused space of the first page of `players`, as SQLite does now and then."""
    ((page,),) = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    with site.sqlite_file.open("r+b") as file:
        file.seek((page - 1) * 4096 + 200)
        file.write(name.encode())


@pytest.mark.parametrize("eraser", ["command", "server"])
def test_a_stray_copy_is_wiped_by_whoever_erases_its_pupil(sqlite_site, eraser):
    _, (erased, _) = pupils_who_played(sqlite_site, 2, Random(0))
    sqlite_site.close()
    leave_a_stray_copy(sqlite_site, erased)

    if eraser == "command":
        sqlite_site.run_in_process("delete-player", erased, "--room", "salle", "--yes")
    else:
        ok(sqlite_site.open().host.delete(f"/rooms/salle/host/players/{erased}"))
        sqlite_site.close()

    assert still_in_files(sqlite_site, [erased]) == []


def test_an_upgrade_wipes_what_an_older_release_left_in_free_pages(sqlite_site):
    sqlite_site.sqlite_file.parent.mkdir()
    released = Path(__file__).with_name("released") / "0004" / "backup.db.gz"
    sqlite_site.sqlite_file.write_bytes(gzip.decompress(released.read_bytes()))
    sqlite_site.sql(f"CREATE TABLE gone AS SELECT '{'Zebulon ' * 100_000}'")
    sqlite_site.sql("DROP TABLE gone")
    assert still_in_files(sqlite_site, ["Zebulon"])

    sqlite_site.assert_audit_passes()

    assert still_in_files(sqlite_site, ["Zebulon"]) == []


def test_no_file_holds_the_pupils_of_an_erased_room(sqlite_site):
    host, names = pupils_who_played(sqlite_site, 30, Random(0))

    ok(Api(host.client).host.delete("/host/rooms/salle"))

    assert eventually(lambda: not still_in_files(sqlite_site, names), seconds=20)


def test_a_busy_server_wipes_a_pupil_whom_a_command_erased(sqlite_site, monkeypatch):
    api = sqlite_site.open(moves_per_minute=0)
    api.new_room().session("Zébulon Dupont")
    crowd = Crowd(api, size=3)
    with crowd.playing(), exporting_back_to_back(api, monkeypatch):
        erasure = ("delete-player", "Zébulon Dupont", "--room", "salle", "--yes")
        assert sqlite_site.run(*erasure).returncode == 0
        eventually(lambda: not still_in_files(sqlite_site, ["Dupont"]), seconds=20)
    crowd.assert_nothing_lost_or_doubled(sqlite_site)


def test_the_log_stays_short_under_exports_that_overlap(sqlite_site, monkeypatch):
    for module in (sqlite, tidying):
        monkeypatch.setattr(module, "MAX_LOG_BYTES", 256 * KIB)
    api = sqlite_site.open(moves_per_minute=0)
    log, sizes = sqlite_site.sqlite_file.with_suffix(".db-wal"), [0]

    def has_started_afresh_three_times():
        sizes.append(log.stat().st_size)
        return sum(after < before for before, after in pairwise(sizes)) >= 3

    crowd = Crowd(api, size=3)
    with exporting_back_to_back(api, monkeypatch), crowd.playing():
        assert eventually(has_started_afresh_three_times, seconds=20)
