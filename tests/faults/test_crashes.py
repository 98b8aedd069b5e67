"""A real server is killed, stopped or left hanging in the middle of play."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.support.crowd import BET, BETS, Crowd
from tests.support.waiting import eventually


def spin_in_hand(server, player, key, body_is_cut=False):
    """Gives the connection of a spin that the server has taken up, with its answer unread."""
    # Once the server knows the token, nothing makes the spin wait before its commit.
    player.read("/me")
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    connection.sendall(
        f"POST /casino/slots/spin HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {player.token}\r\n"
        f"Idempotency-Key: {key}\r\nContent-Length: {2 + body_is_cut}\r\n\r\n{{}}".encode()
    )
    # Each answer takes the server's loop several turns, and the spin needs only a few.
    for _ in range(3):
        player.read("/me")
    return connection


def test_ten_kills_under_play_lose_no_answered_move_and_double_none(site):
    server = site.serve(moves_per_minute=0)
    crowd = Crowd(server.api)
    for kill in range(10):
        with crowd.playing(bets_first=20 + 7 * kill):
            server.kill()
        server = site.serve(moves_per_minute=0)
        crowd.move_to(server.api)
    crowd.assert_nothing_lost_or_doubled(site)
    assert list(site.folder.glob(".kermesse/score-*")) == [], "its own export looked foreign"


@pytest.mark.parametrize("workers", ["1", "2"])
def test_sigterm_under_play_answers_all_that_it_commits_and_saves_score_txt(site, workers):
    server = site.serve("--workers", workers, moves_per_minute=0)
    crowd = Crowd(server.api)
    with crowd.playing():
        assert server.stop() == 0
    assert site.sql("SELECT count(*) FROM ledger WHERE kind = 'roulette'")[0][0] == crowd.answers
    saved = dict(line.split(";")[:2] for line in site.score_file.read_text().splitlines())
    for number, gambler in enumerate(crowd.gamblers):
        balance = gambler.answers[-1]["balance"] if gambler.answers else "100.00"
        assert saved[f"Joueur {number}"] == balance.removesuffix(".00")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_move_in_hand_at_the_signal_is_finished_and_answered(sqlite_site, stop):
    server = sqlite_site.serve()
    ada = server.api.sign_up("Ada")
    with sqlite_site.players_locked():
        connection = spin_in_hand(server, ada, "k")
        server.process.send_signal(stop)
        eventually(lambda: not server.is_listening())
    with connection:
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
    assert server.process.wait(60) == 0
    assert sqlite_site.score_file.read_text().split(";")[1] in ("99", "599")


def test_a_client_that_hangs_up_mid_move_leaves_nothing_half_done(site):
    server = site.serve()
    ada = server.api.sign_up("Ada")
    with site.players_locked():
        spin_in_hand(server, ada, "mid-body", body_is_cut=True).close()
        spin_in_hand(server, ada, "mid-commit").close()
    eventually(lambda: ada.read("/me")["stats"]["spins"] == 1)
    retries = [ada.post("/casino/slots/spin", key=key) for key in ("mid-commit", "mid-body")]
    assert ["Idempotent-Replayed" in retry.headers for retry in retries] == [True, False]
    site.assert_audit_passes()
    assert "Traceback" not in server.log


def test_one_players_failing_moves_do_not_hurt_those_who_share_their_commits(site):
    server = site.serve(moves_per_minute=0)
    cursed = server.api.sign_up("Cursed")
    crowd = Crowd(server.api)
    site.refuse_ledger_entries(of_player=1)
    with crowd.playing(), ThreadPoolExecutor(4) as pool:
        statuses = set(pool.map(lambda _: cursed.post(BETS, BET).status_code, range(40)))
    assert (statuses, cursed.balance, cursed.read("/me/fairness")["nonce"]) == ({500}, "100.00", 0)
    crowd.assert_nothing_lost_or_doubled(site)


def test_workers_stop_when_their_parent_is_killed(sqlite_site):
    server = sqlite_site.serve("--workers", "2")
    server.process.kill()
    server.process.wait()
    assert eventually(lambda: not server.is_listening())


def test_a_request_that_never_ends_does_not_keep_the_server_from_stopping(sqlite_site):
    server = sqlite_site.serve()
    ada = server.api.sign_up("Ada")
    with spin_in_hand(server, ada, "k", body_is_cut=True) as connection:
        assert server.stop() == 0
        assert connection.recv(4096).startswith(b"HTTP/1.1 503")
    assert "Traceback" not in server.log
