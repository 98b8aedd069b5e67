"""Storage fails under a real server, and comes back."""

import os
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.crowd import BET, BETS, Crowd
from tests.support.site import KERMESSE
from tests.support.waiting import eventually

needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


def limit_file_size(server, size):
    """To the server this is a full disk: writes past the size fail."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def assert_unavailable(response):
    assert refusal(response) == (503, "unavailable")
    assert int(response.headers["Retry-After"]) >= 1


@needs_prlimit
def test_a_full_disk_gives_503_loses_nothing_and_needs_no_restart(sqlite_site):
    server = sqlite_site.serve(moves_per_minute=0)
    crowd = Crowd(server.api)
    ada = server.api.sign_up("Ada")
    battle = ada.post("/rpg/battles").headers["Location"]
    with crowd.playing():
        limit_file_size(server, 4096)
        assert_unavailable(ada.post(BETS, BET))
        assert_unavailable(ada.post(f"{battle}/turns", {"action": "attack"}))
        assert_unavailable(server.api.post("/players", {"name": "Bob", "password": PASSWORD}))
        assert ada.balance == "100.00"
    limit_file_size(server, resource.RLIM_INFINITY)
    crowd.assert_nothing_lost_or_doubled(sqlite_site)
    assert len(ada.play(f"{battle}/turns", {"action": "attack"})["battle"]["turns"]) == 1
    server.api.sign_up("Bob")


@needs_prlimit
def test_a_failed_write_of_score_txt_keeps_the_old_file_is_logged_and_tried_again(postgres_site):
    postgres_site.score_file.write_text("".join(f"p{n};1\n" for n in range(2000)))
    server = postgres_site.serve()
    before = postgres_site.score_file.read_text()
    limit_file_size(server, 4096)
    server.api.sign_up("Ada")
    eventually(lambda: "Saving score.txt failed" in server.log)
    assert postgres_site.score_file.read_text() == before
    limit_file_size(server, resource.RLIM_INFINITY)
    assert eventually(lambda: postgres_site.score_file.read_text().startswith("Ada;100;"))


def test_a_locked_database_gives_503_while_reads_go_on_and_needs_no_restart(site):
    server = site.serve()
    ada = server.api.sign_up("Ada")
    with site.players_locked(), ThreadPoolExecutor(8) as pool:
        bets = [pool.submit(ada.post, BETS, BET, key="k") for _ in range(8)]
        assert ada.balance == "100.00"
        for bet in bets:
            assert_unavailable(bet.result())
    assert "Idempotent-Replayed" not in ada.post(BETS, BET, key="k").headers
    assert ada.read("/me")["stats"]["bets"] == 1
    assert eventually(lambda: server.log.count("Storage does not answer")) == 1


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_postgresql_restart_gives_503_and_then_recovery(postgres_site, cluster, mode):
    server = postgres_site.serve(moves_per_minute=0)
    crowd = Crowd(server.api)
    with crowd.playing(), cluster.stopped(mode):
        assert_unavailable(server.api.get("/health"))
        assert_unavailable(crowd.gamblers[0].api.post("/casino/slots/spin"))
    assert server.api.get("/health").status_code == 200
    crowd.assert_nothing_lost_or_doubled(postgres_site)
    assert "Traceback" not in server.log


def mounting(source, target, options):
    """A command prefix: the mount lives in a namespace of its own, and ends with the server."""
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    script = f'mount --bind -o {options} "$1" "$2" && shift 2 && exec "$@"'
    prefix = [*unshare, "sh", "-c", script, "sh", source, target]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("this system lets no test mount a file")
    return prefix


def test_a_score_txt_mounted_as_a_single_file_is_still_saved(sqlite_site, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("Gressier;999\n")
    sqlite_site.score_file.touch()
    server = sqlite_site.serve(command=mounting(outside, sqlite_site.score_file, "rw") + KERMESSE)
    server.api.sign_up("Ada")
    assert server.stop() == 0
    assert outside.read_text().startswith("Gressier;999\nAda;100;pbkdf2_sha512$")
    assert server.log.count("written in place") == 1


@pytest.mark.parametrize("read_only", ["score.txt", "."])
def test_a_read_only_score_txt_or_data_folder_stops_start_up_with_the_cause(sqlite_site, read_only):
    sqlite_site.score_file.write_text("Gressier;999\n")
    path = sqlite_site.folder / read_only
    server = sqlite_site.serve(command=mounting(path, path, "ro") + KERMESSE, wait=False)
    assert server.process.wait(60) == 1
    assert server.log.splitlines()[-1].startswith("Error: cannot write")
    assert server.log.endswith("Read-only file system\n")


def test_a_data_folder_that_is_taken_away_gives_503_and_says_why(sqlite_site, tmp_path):
    server = sqlite_site.serve()
    ada = server.api.sign_up("Ada")
    away = sqlite_site.folder.rename(tmp_path / "away")
    assert_unavailable(ada.post(BETS, BET))
    away.rename(sqlite_site.folder)
    assert ada.play(BETS, BET)["proof"]["nonce"] == 0

    # Renamed first, or the server could put a lock file in it as it is emptied.
    shutil.rmtree(sqlite_site.folder.rename(away))
    for response in (ada.post(BETS, BET), ada.get("/health"), ada.delete("/sessions/current")):
        assert_unavailable(response)
        assert "deleted or moved" in response.json()["detail"]
    eventually(lambda: f"{sqlite_site.sqlite_file} was deleted, moved or replaced" in server.log)
    assert (server.stop(), sqlite_site.sqlite_file.exists()) == (1, False)
