import hashlib
from datetime import datetime, timedelta

import pytest

from tests.support.api import PASSWORD, Api, refusal


def sign_up(api, name, password=PASSWORD):
    return api.post("/players", {"name": name, "password": password})


def test_a_new_player_has_100_euros_and_a_token_for_30_days(api):
    response = sign_up(api, "Ada")
    session, player = response.json(), response.json()["player"]
    assert response.status_code == 201
    assert (player["name"], player["balance"], player["rank"]) == ("Ada", "100.00", 1)
    assert set(player["stats"].values()) == {0}
    life = datetime.fromisoformat(session["expires_at"]) - datetime.fromisoformat(
        player["created_at"]
    )
    assert round(life / timedelta(hours=1)) == 30 * 24
    assert Api(api.client, session["token"]).read("/me") == api.read("/players/ada") == player


def test_names_that_differ_only_in_case_or_form_are_one_player_shown_as_first_written(api):
    api.sign_up(" He\u0301lène ")
    for twin in ("HÉLÈNE", "hélène", "Ｈélène"):
        assert refusal(sign_up(api, twin)) == (409, "name_taken")
        assert api.sign_in(twin).read("/me")["name"] == "Hélène"
    api.sign_up("Helene")


def test_a_name_typed_another_way_is_the_same_player(site):
    site.score_file.write_text("N’Golo;750\n")
    api = site.open()
    assert api.sign_up("N'Golo").balance == "750.00"
    for name, typed in (
        ("D'Artagnan", "D’Artagnan"),
        ("Jean Luc", "Jean  Luc"),
        ("Anne Marie", "Anne\u00a0Marie"),
        ("İpek", "ipek"),
    ):
        api.sign_up(name)
        assert refusal(sign_up(api, typed)) == (409, "name_taken")
        assert (
            api.sign_in(typed).read("/me")["name"] == api.read(f"/players/{typed}")["name"] == name
        )


@pytest.mark.one_database
def test_a_password_signs_in_whichever_way_its_accents_are_typed(api):
    composed, apart = "barbe \u00e0 papa", "barbe a\u0300 papa"
    for name, first, later in (("Ada", composed, apart), ("Bob", apart, composed)):
        api.sign_up(name, first)
        assert api.sign_in(name, later).balance == "100.00"


def test_names_of_any_script_are_welcome(api):
    for name in ("7", "Jean-Luc d’Arc_2.0", "O'Neil", "Алёна", "Ζωή", "李雷", "हिन्दी", "x" * 32):
        assert api.sign_up(name).read("/me") == api.read(f"/players/{name}")


@pytest.mark.one_database
def test_a_name_that_could_mislead_a_file_a_spreadsheet_or_a_reader_is_refused(api):
    names = ["", " ", "x" * 33, "a;999", "a\nb", "a\n", "a\u200e", "a\ud800", "\u0410lain", "Adα"]
    names += [
        "=1+1",
        "-a",
        "@a",
        "<b>",
        "a\0",
        "a\u3164",
        "a\ufe0f",
        "\u0301a",
        7,
        None,
    ]
    for name in names:
        response = sign_up(api, name)
        assert refusal(response) == (422, "invalid_request"), name
        assert response.json()["errors"][0]["pointer"] == "/name"
    assert api.read("/players")["total"] == 0


@pytest.mark.one_database
def test_a_new_password_has_8_to_128_characters_and_no_error_repeats_it(api):
    for password in ("sésame7", "sésame" * 22, "sésame\ud800ab", ["sésame"]):
        response = sign_up(api, "Ada", password)
        assert refusal(response) == (422, "invalid_request")
        assert "sésame" not in response.text
    api.sign_up("Ada", "é" * 128)
    api.sign_up("Bob", "\0" * 8)


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(api, ada):
    wrong = api.post("/sessions", {"name": "Ada", "password": "x"})
    unknown = api.post("/sessions", {"name": "Eve", "password": PASSWORD})
    assert refusal(wrong) == (401, "wrong_credentials")
    assert wrong.json() == unknown.json()


def test_a_missing_or_unknown_token_is_not_signed_in(api, ada):
    for value in ("", "Bearer", "Bearer nope", f"Basic {ada.token}", ada.token):
        response = api.get("/me", headers={"Authorization": value})
        assert refusal(response) == (401, "not_signed_in")
        assert response.headers["WWW-Authenticate"] == 'Bearer realm="Kermesse"'
    assert api.get("/me", headers={"Authorization": f"bearer {ada.token}"}).status_code == 200


def test_signing_out_ends_that_token_alone(api, ada):
    other = api.sign_in("Ada")
    assert ada.delete("/sessions/current").status_code == 204
    assert refusal(ada.post("/casino/slots/spin")) == (401, "not_signed_in")
    assert other.balance == "100.00"


def test_a_token_is_stored_as_a_hash_survives_a_restart_and_expires(site, ada):
    assert site.sql("SELECT token_hash FROM tokens") == [
        (hashlib.sha256(ada.token.encode()).hexdigest(),)
    ]
    site.close()
    ada = ada.on(site.open())
    assert ada.balance == "100.00"
    site.sql("UPDATE tokens SET expires_at_ms = expires_at_ms - 2592000000")
    assert refusal(ada.get("/me")) == (401, "not_signed_in")


def test_a_new_password_ends_the_other_tokens(api, ada):
    other, change = api.sign_in("Ada"), {"current": PASSWORD, "new": "pomme d'amour"}
    assert refusal(ada.put("/me/password", change | {"current": "x"})) == (403, "wrong_password")
    assert refusal(ada.put("/me/password", change | {"new": "x"})) == (422, "invalid_request")
    assert other.balance == "100.00"
    assert ada.put("/me/password", change).status_code == 204
    assert refusal(other.get("/me")) == (401, "not_signed_in")
    assert ada.balance == api.sign_in("Ada", "pomme d'amour").balance
    assert api.post("/sessions", {"name": "Ada", "password": PASSWORD}).status_code == 401


def test_a_deleted_player_leaves_no_record_and_their_id_is_not_used_again(site, api, ada):
    for path in ("/casino/slots/spin", "/pendu/games", "/rpg/battles", "/me/fairness/rotations"):
        ada.play(path, key=path)
    assert refusal(ada.post("/me/deletion", {"password": "x"})) == (403, "wrong_password")
    assert ada.post("/me/deletion", {"password": PASSWORD}).status_code == 204
    assert refusal(ada.get("/me")) == (401, "not_signed_in")
    for table in ("players", "ledger", "games", "tokens", "replies", "revealed_seeds"):
        assert site.sql(f"SELECT * FROM {table}") == []
    again = api.sign_up("Ada")
    assert site.sql("SELECT id, balance_cents FROM players") == [(2, 100_00)]
    again.play("/me/deletion", {"password": PASSWORD})


def test_an_unknown_or_impossible_name_is_not_found(api):
    for path in ("/players/Eve", "/players/a%00", "/players/%ff", "/players?around=Eve"):
        assert refusal(api.get(path)) == (404, "not_found")


def test_the_board_is_richest_first_with_ties_by_name_sharing_a_rank(site):
    site.score_file.write_text("zoe;5\nEve;9\nbob;5\nIan;0\nCarl;5\nAda;1.5\n")
    api = site.open()

    def board(**query):
        page = api.read("/players", **query)
        assert page["total"] == 6
        return " ".join(f"{row['rank']}:{row['name']}" for row in page["items"])

    assert board() == "1:Eve 2:bob 2:Carl 2:zoe 5:Ada 6:Ian"
    assert board(offset=2, limit=3) == "2:Carl 2:zoe 5:Ada"
    assert board(offset=6) == ""
    assert board(around="ZOE", limit=3) == "2:Carl 2:zoe 5:Ada"
    assert board(around="Carl", limit=1) == "2:Carl"
    assert board(around="Eve", limit=3) == "1:Eve 2:bob 2:Carl"
    assert board(around="Ian", limit=3) == "2:zoe 5:Ada 6:Ian"
    assert [api.read(f"/players/{name}")["rank"] for name in ("zoe", "Ada")] == [2, 5]
    for query in ("offset=-1", "offset=1&around=Eve", "offset=" + "9" * 30):
        assert refusal(api.get(f"/players?{query}")) == (422, "invalid_request")


@pytest.mark.one_database
def test_a_missing_token_is_told_before_a_broken_body(api):
    assert refusal(api.post("/casino/roulette/bets", content="{")) == (401, "not_signed_in")
