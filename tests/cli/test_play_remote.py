"""`kermesse play --url` when the network, the server or another client gets in the way."""

import unicodedata
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from kermesse.cli import play as play_module
from kermesse.client import calls
from tests.support.api import PASSWORD
from tests.support.relay import Relay, lose
from tests.support.waiting import free_port

SPIN = "/casino/slots/spin"

pytestmark = pytest.mark.one_database


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Noted, and not waited for."""
    noted = []
    monkeypatch.setattr(calls, "time", SimpleNamespace(sleep=noted.append))
    return noted


@pytest.fixture(autouse=True)
def _with_no_terminal(monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    monkeypatch.setattr(play_module, "start_logging", lambda level: None)


def play(url, *typed):
    keys = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(
        play_module.play, ["--url", url], keys, catch_exceptions=False, color=True
    )


def last_line(run):
    return run.output.splitlines()[-1]


def answer(status, **options):
    return lambda response: httpx.Response(status, **options)


@pytest.mark.parametrize("mishap", [lose, answer(502, text="Bad Gateway")])
def test_a_move_whose_answer_is_lost_is_told_once_and_played_once(relay, ada, mishap):
    relay.on(SPIN, mishap, mishap)
    run = play(relay.url, "Ada", "1", "1", "1", "q", "q")
    assert run.exit_code == 0
    assert run.output.count("Connexion perdue") == 1
    assert ada.read("/me")["stats"]["spins"] == 2
    *retried, second = relay.keys_sent_to(SPIN)
    assert retried == [retried[0]] * 3
    assert second != retried[0]


def test_a_connection_that_stays_lost_ends_the_game_with_the_move_played_once(relay, ada):
    relay.on(SPIN, *[lose] * 100)
    run = play(relay.url, "Ada", "1", "1", "1")
    assert run.exit_code == 1
    assert last_line(run).startswith("Le serveur ne répond plus.")
    assert ada.read("/me")["stats"]["spins"] == 1


def test_a_sign_up_whose_answer_is_lost_still_lets_the_player_in(relay):
    relay.on("/players", lambda board: board, lose)
    run = play(relay.url, "Ada", "q")
    assert "Connexion perdue" in run.output
    assert (run.exit_code, last_line(run)) == (0, "À bientôt, Ada !")


@pytest.mark.parametrize(("retry_after", "waited"), [("7", 7), ("demain", 1), ("99999", 300)])
def test_a_rate_limit_is_waited_out(relay, ada, pauses, retry_after, waited):
    relay.on("/rules", answer(429, headers={"Retry-After": retry_after}))
    run = play(relay.url, "Ada", "1", "1", "q", "q")
    assert f"reprend dans {waited} s" in run.output
    assert sum(pauses) == waited
    assert ada.read("/me")["stats"]["spins"] == 1


def test_an_address_where_nothing_listens_gives_one_line_at_once(pauses):
    run = play(f"http://127.0.0.1:{free_port()}")
    assert (run.exit_code, sum(pauses)) == (1, 0)
    assert run.output.splitlines() == [
        "Le serveur ne répond pas : vérifiez son adresse, et qu'il est démarré."
    ]


@pytest.mark.parametrize(
    "stranger", [answer(200, text="<html>"), answer(200, json={}), answer(404, json=[])]
)
def test_another_kind_of_server_gives_one_line(relay, stranger):
    relay.on("/players", stranger)
    run = play(relay.url)
    assert (run.exit_code, len(run.output.splitlines())) == (1, 1)
    assert "Kermesse" in run.output


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "ftp://127.0.0.1", "http://", "http://[::1"])
def test_what_is_no_web_address_is_a_usage_error(url):
    run = play(url)
    assert run.exit_code == 2
    assert "write it as http://" in run.output


def test_no_text_from_the_server_can_steer_the_terminal(relay, ada):
    trap = "piège\x1b[2J\x9b\x07\r\u202e"

    def booby_trap(request, response):
        if request.url.path == "/players":
            row = {"rank": 1, "name": trap, "balance": "1.00"}
            return httpx.Response(200, json={"items": [row], "total": 1})
        if request.url.path == SPIN:
            return httpx.Response(200, json=response.json() | {"message": trap})
        if request.url.path == "/pendu/games":
            return httpx.Response(201, json=response.json() | {"drawing": trap, "mask": trap})
        if request.url.path == "/rpg/battles":
            return httpx.Response(
                401, json={"code": "not_signed_in", "detail": "", "message": trap}
            )
        return response

    relay.meddle = booby_trap
    screen = play(relay.url, "Ada", "1", "1", "q", "3", "q", "4").output
    assert screen.count("piège") == 5
    assert {c for c in screen if unicodedata.category(c).startswith("C")} == {"\n"}


def test_a_token_that_has_ended_ends_the_game(site, relay, ada):
    def end_tokens(response):
        site.sql("DELETE FROM tokens")
        return response

    relay.on("/rules", end_tokens)
    run = play(relay.url, "Ada", "1", "1", "1")
    assert run.exit_code == 1
    assert last_line(run) == "Veuillez vous connecter."


def test_a_game_ended_from_another_client_leads_back_to_the_menu(relay, ada):
    def forfeit(response):
        ada.play(f"/rpg/battles/{response.json()['id']}/forfeit")
        return response

    relay.on("/rpg/battles", forfeit)
    run = play(relay.url, "Ada", "4", "1", "q")
    assert "Cette partie est terminée.\n\nAda, vous avez 100 €." in run.output


def test_a_player_with_too_many_games_in_play_takes_up_the_latest(relay, ada):
    battles = [ada.play("/rpg/battles") for _ in range(20)]
    play(relay.url, "Ada", "4", "q", "q")
    assert ada.read(f"/rpg/battles/{battles[-1]['id']}")["status"] == "abandoned"


def test_the_last_board_shows_a_player_who_is_not_among_the_richest(site):
    site.score_file.write_text("".join(f"Riche {n};{500 + n}\n" for n in range(25)))
    with Relay(site.open().client) as relay:
        assert "  26  Ada       100 €\n" in play(relay.url, "Ada", "q").output


def test_the_end_of_input_at_the_name_quits_cleanly(relay):
    run = play(relay.url)
    assert (run.exit_code, last_line(run)) == (0, "Votre nom ? ")
