"""What a room's host does to its players."""

import csv
import hashlib
import io
import shutil

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.site import Site

SPIN = "/casino/slots/spin"


@pytest.fixture
def host(api):
    return api.new_room(seed="1", words=["ab"], rules={"rpg": {"enemy_hp": 1}})


def session(host, external_id, **wish):
    return host.play("/host/sessions", {"external_id": external_id, **wish})


def results(host, **params):
    response = host.get("/host/results", params=params)
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(b"\xef\xbb\xbfrank;name;balance;")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))


def test_a_session_finds_or_makes_the_player_and_never_refuses_a_wish(site, host):
    wishes = ["🔥Ada🔥", "ada", "ADA", "", None, "\ud800<b>", "x" * 500]
    names = [session(host, str(n), name=wish)["player"]["name"] for n, wish in enumerate(wishes)]
    assert names == ["Ada", "ada 2", "ADA 3", "Joueur", "Joueur 2", "b", "x" * 32]
    again = session(host, "0", name="Autre")
    assert again["player"]["name"] == "Ada"
    ((life_ms,),) = site.sql(
        "SELECT max(expires_at_ms - created_at_ms) FROM tokens JOIN players ON id = player_id"
    )
    assert round(life_ms / 3_600_000) == 24


def test_an_external_id_is_any_text_and_is_told_apart_exactly(host):
    ids = ["a", "A", "a ", "a\0", "é", "e\u0301", "'; --", "🔥" * 128]
    for external_id in ids * 2:
        session(host, external_id)
    assert [player["external_id"] for player in host.read_all("/host/players")] == ids[::-1]
    for bad in ("", "x" * 129, 7, "\ud800"):
        assert refusal(host.post("/host/sessions", {"external_id": bad}))[0] == 422


def test_a_crowd_of_namesakes_all_get_a_name(sqlite_site):
    host = sqlite_site.open(sign_ins_per_minute=1).new_room()
    assert len({session(host, str(number))["player"]["name"] for number in range(105)}) == 105


def test_nobody_signs_in_as_a_bots_player_or_claims_them_even_elsewhere(site, api, tmp_path):
    api.host.session("Ada")
    site.close()
    with Site(tmp_path / "elsewhere") as other:
        shutil.copy(site.score_file, other.score_file)
        for server in (site.open(), other.open()):
            assert not server.read("/players/Ada")["claimable"]
            body = {"name": "Ada", "password": PASSWORD}
            assert refusal(server.post("/players", body)) == (409, "name_taken")
            for password in ("", "!"):
                assert server.post("/sessions", body | {"password": password}).status_code == 401


def test_a_host_adds_a_player_and_a_new_password_ends_tokens_and_lockout_everywhere(site, host):
    first = host.play("/host/players", {"name": "Léa"})["password"]
    assert refusal(host.post("/host/players", {"name": "LÉA"})) == (409, "name_taken")
    elsewhere = host.holding(None).on(site.open())
    lea = elsewhere.sign_in("Léa", first)
    for _ in range(11):
        response = elsewhere.post("/sessions", {"name": "Léa", "password": "faux"})
    assert refusal(response) == (429, "rate_limited")
    assert response.json()["message"].startswith("Trop de mots de passe incorrects")

    second = host.play("/host/players/léa/password")["password"]
    assert refusal(lea.get("/me")) == (401, "not_signed_in")
    assert elsewhere.sign_in("Léa", second).balance == "100.00"
    assert elsewhere.post("/sessions", {"name": "Léa", "password": first}).status_code == 401


def test_in_a_closed_room_a_slip_works_as_a_child_types_it(api):
    host = api.new_room(closed=True)
    names = ("Chloé Müller", "Léa", "Lèa")
    slips = {name: host.play("/host/players", {"name": name})["password"] for name in names}

    def signed_in_as(name, password):
        answer = host.holding(None).post("/sessions", {"name": name, "password": password})
        return answer.json()["player"]["name"] if answer.is_success else refusal(answer)[1]

    assert signed_in_as("chloe muller", f" {slips['Chloé Müller'].upper()} ") == "Chloé Müller"
    assert signed_in_as("Lèa", slips["Lèa"]) == "Lèa"
    assert {signed_in_as("Lea", slips[name]) for name in ("Léa", "Lèa")} == {"wrong_credentials"}
    host.patch("/host/room", {"closed": False})
    assert signed_in_as("chloe muller", slips["Chloé Müller"]) == "wrong_credentials"
    host.holding(None).sign_up("Ada", "mon secret")
    assert signed_in_as("Ada", "MON SECRET") == "wrong_credentials"


@pytest.mark.one_database
def test_in_a_closed_room_every_wrong_sign_in_costs_the_same_hashing(api, monkeypatch):
    host = api.new_room(closed=True)
    host.session("Robot")
    host.play("/host/players", {"name": "Léa"})
    real, iterations = hashlib.pbkdf2_hmac, []
    monkeypatch.setattr(hashlib, "pbkdf2_hmac", lambda *a: iterations.append(a[3]) or real(*a))

    def cost(name, password):
        iterations.clear()
        answer = host.holding(None).post("/sessions", {"name": name, "password": password})
        assert refusal(answer) == (401, "wrong_credentials")
        return sum(iterations)

    for password in "faux", "KMZBH-XPCSV":
        assert cost("Robot", password) == cost("Personne", password) == cost("Léa", password) > 0


def test_a_renamed_player_keeps_everything_and_no_old_file_brings_the_name_back(site, api):
    rude, _ = api.sign_up("Zut"), api.sign_up("Bob")
    balance = rude.play(SPIN)["balance"]
    assert refusal(api.host.patch("/host/players/Zut", {"name": "BOB"})) == (409, "name_taken")
    for old, new in (("zut", "ada"), ("ada", "Ada")):
        assert api.host.patch(f"/host/players/{old}", {"name": new}).json()["name"] == new
    assert (rude.read("/me")["name"], len(rude.read_all("/me/ledger"))) == ("Ada", 2)
    site.close()
    site.score_file.write_text("Zut;5\nAda;5\n")
    api = site.open()
    assert {row["name"] for row in api.read("/players")["items"]} == {"Ada", "Bob"}
    assert api.sign_in("Ada").balance == balance


def test_an_adjustment_adds_to_the_balance_once_for_each_key(host):
    ada, path = host.session("Ada"), "/host/players/Ada/adjustments"
    reward = {"change": "2,50", "reason": "Bonne réponse <b>"}
    entry = host.play(path, reward, key="k")
    again = host.host.post(path, reward, key="k")
    assert (again.status_code, again.json(), again.headers["Idempotent-Replayed"]) == (
        201,
        entry,
        "true",
    )
    assert (entry["kind"], entry["balance"], entry["reason"]) == (
        "adjustment",
        "102.50",
        reward["reason"],
    )
    assert ada.read("/me/ledger")["items"][0] == entry

    assert refusal(host.post("/host/seasons", key="k")) == (422, "idempotency_key_reused")
    assert refusal(host.post(path, reward | {"change": "-102.51"})) == (409, "insufficient_funds")
    for bad in ({"change": 0}, {"change": 10**12}, {"reason": ""}, {"reason": "x" * 201}):
        assert refusal(host.post(path, reward | bad)) == (422, "invalid_request")
    assert host.play(path, reward | {"change": -102.5})["balance"] == ada.balance == "0.00"


def test_the_list_and_the_results_give_scores_and_when_each_last_played(host):
    ada, _ = host.session("Ada"), host.play("/host/players", {"name": "Hélène"})
    ada.play(ada.post("/pendu/games").headers["Location"] + "/guesses", {"word": "ab"})
    ada.play(ada.post("/rpg/battles").headers["Location"] + "/turns", {"action": "attack"})
    host.play("/host/players/Hélène/adjustments", {"change": 1150.5, "reason": "Lot"})
    idle, busy = host.read_all("/host/players")
    assert busy | ada.read("/me") == busy
    assert (busy["pendu_score"], busy["duel_score"], busy["external_id"]) == (4, 1, "Ada")
    assert busy["last_played_at"] >= busy["created_at"]
    assert (idle["pendu_score"], idle["external_id"], idle["last_played_at"]) == (0, None, None)

    def figures(**params):
        return [list(row.values())[:5] for row in results(host, **params)]

    first = [["1", "Hélène", "1250,50", "0", "0"], ["2", "Ada", "100,00", "4", "1"]]
    assert figures() == first
    host.play("/host/seasons")
    host.session("Bob")
    assert figures(season=1) == first
    assert figures() == [["1", name, "100,00", "0", "0"] for name in ("Ada", "Bob", "Hélène")]
    assert refusal(host.get("/host/results?season=3")) == (404, "not_found")
    assert "pbkdf2" not in host.get("/host/results").text


@pytest.mark.one_database
def test_no_cell_of_the_results_would_run_or_be_mangled(host):
    shown = {
        "=1+1": "'=1+1",
        "+33": "'+33",
        "-2": "'-2",
        "@SUM(A1)": "'@SUM(A1)",
        "\t=1": "' =1",
        'a";=1\r\n=2': "a\";'=1  =2",
        "a,=1": "a,'=1",
        "80351110224678912": "'80351110224678912",
        "007": "'007",
        "1-2": "'1-2",
        "42": "42",
        "ada@example.org": "ada@example.org",
    }
    for number, external_id in enumerate(shown):
        session(host, external_id, name=f"J{number:02}")
    assert [row["external_id"] for row in results(host)] == list(shown.values())


def test_a_slip_can_be_held_against_the_list_of_players(api):
    def listed():
        return {
            each["name"]: (each["id"], each["password_stamp"], each["has_password"])
            for each in host.read_all("/host/players")
        }

    host = api.new_room()
    host.session("Bot")
    slip = host.play("/host/players", {"name": "Léa"})
    host.patch("/host/players/Léa", {"name": "Léa M"})
    host.sign_in("Léa M", slip["password"])
    assert listed()["Léa M"] == (slip["id"], slip["password_stamp"], True)
    assert listed()["Bot"][1:] == (None, False)
    newer = host.play("/host/players/Léa M/password")
    assert listed()["Léa M"] == (slip["id"], newer["password_stamp"], True)
    assert newer["password_stamp"] != slip["password_stamp"]
