"""A room is a base URL, with its own rules, words and luck."""

import hashlib
import hmac
import logging
import re

import pytest

from kermesse.actions.hosting import rooms
from kermesse.actions.players import members
from kermesse.storage.schema import metadata
from tests.support.api import PASSWORD, Api, refusal

SPIN = "/casino/slots/spin"


def word_dealt(player, **body):
    game = player.post("/pendu/games", body).headers["Location"]
    return player.play(f"{game}/forfeit")["word"]


@pytest.mark.one_database
def test_a_room_serves_every_route_under_its_prefix_and_main_is_the_root_too(site, api, ada):
    host = api.new_room("cm2", title=" La classe ")
    visitor = host.holding(None)
    room = visitor.read("/room")
    assert room | {"season": 1} == {
        "id": "cm2",
        "title": "La classe",
        "closed": False,
        "seeded": False,
        "season": 1,
        "stalls": ["slots", "roulette", "pendu", "duel"],
        "boards": None,
        "self_deletion": True,
        "open_by_choice": False,
    }
    pupil = visitor.sign_up("Ada")
    location = pupil.post("/pendu/games").headers["Location"]
    assert location.startswith("/rooms/cm2/pendu/games/")
    assert pupil.read(location)["status"] == "playing"
    assert visitor.read("/openapi.json")["servers"] == [{"url": "/rooms/cm2"}]
    assert api.get("/rooms/cm2?x=1").headers["Location"] == "/rooms/cm2/?x=1"

    assert ada.read("/rooms/main/me") == ada.read("/me")
    assert [room["id"] for room in api.host.read_all("/host/rooms")] == ["cm2", "main"]
    visitor.sign_up("Bob")
    site.close()
    assert [line.split(";")[0] for line in site.score_file.read_text().splitlines()] == ["Ada"]


def test_what_cannot_make_a_room_is_refused_with_the_cause(api):
    api.new_room("pris")
    for taken in ("pris", "main"):
        assert refusal(api.host.post("/host/rooms", {"id": taken})) == (409, "room_taken")
    for body, cause in (
        *(({"id": bad}, "/id") for bad in ("", "Maj", "é", "a/b", "a\n", "x" * 41)),
        ({"title": " "}, "/title"),
        ({"title": "a\0"}, "/title"),
        ({"seed": ""}, "/seed"),
        ({"seed": "x" * 201}, "/seed"),
        ({"rules": {"slots": {"stake": 0}}}, "slots.stake"),
        ({"rules": {"slot": {}}}, "slot"),
        ({"words": []}, "no usable word"),
        ({"words": ["R2D2"]}, "R2D2"),
    ):
        response = api.host.post("/host/rooms", {"id": "neuve"} | body)
        assert refusal(response) == (422, "invalid_request")
        assert cause in response.json()["detail"]
    assert len(api.host.read_all("/host/rooms")) == 2


def test_rules_and_words_hold_at_once_in_every_process_and_games_in_play_keep_theirs(site):
    site.use_rules("[slots]\nstake = 3")
    site.use_words("serveur")
    api, elsewhere = site.open(), site.open()
    host = api.new_room(words=["banane"])
    ada = host.session("Ada").on(elsewhere)
    game = ada.post("/pendu/games").headers["Location"]
    assert ada.play(SPIN)["stake"] == "3.00"

    change = {"rules": {"pendu": {"points_per_hit": 7}}, "words": ["Kiwi", "kiwi", "4x4"]}
    assert len(host.patch("/host/room", change).json()["notes"]) == 2
    assert (ada.play(SPIN)["stake"], word_dealt(ada)) == ("3.00", "kiwi")
    assert ada.play(f"{game}/guesses", {"word": "banane"})["game"]["points"] == 8
    host.patch("/host/room", {"title": "Autre titre"})
    assert (ada.read("/rules")["pendu"]["points_per_hit"], word_dealt(ada)) == (7, "kiwi")

    host.patch("/host/room", {"rules": None, "words": None})
    assert (ada.play(SPIN)["stake"], word_dealt(ada)) == ("3.00", "serveur")


@pytest.mark.one_database
def test_every_level_draws_from_the_whole_of_a_short_list(api):
    words = {"tresse", "maison", "bateau", "jazz", "whisky"}
    ada = api.new_room(seed="1", words=sorted(words)).session("Ada")
    for level in (1, 5):
        assert {word_dealt(ada, level=level) for _ in range(25)} == words


def test_a_rooms_settings_may_take_a_mebibyte_and_a_plain_body_may_not(sqlite_site):
    host = sqlite_site.open().new_room()
    assert host.patch("/host/room", content='{"words": ["a"]}'.ljust(2**20)).status_code == 200
    assert refusal(host.patch("/host/room", content="{}".ljust(2**20 + 1)))[0] == 413
    assert refusal(host.post("/host/players", content="{}".ljust(2**14 + 1)))[0] == 413


def test_a_closed_room_takes_no_sign_up_and_tells_no_name(site):
    site.score_file.write_text("Gressier;999\n")
    api = site.open()
    ada = api.sign_up("Ada")
    api.host.patch("/host/room", {"closed": True})
    for name in ("Ada", "Gressier", "Neuve"):
        response = api.post("/players", {"name": name, "password": PASSWORD})
        assert refusal(response) == (403, "sign_up_closed")
        assert refusal(api.get(f"/players/{name}")) == (401, "not_signed_in")
        assert api.post("/sessions", {"name": name, "password": "faux"}).status_code == 401
    assert not ada.read("/players/Gressier")["claimable"]
    assert api.sign_in("Ada").read("/players")["total"] == 2
    api.host.patch("/host/room", {"closed": False})
    assert api.sign_up("Gressier").balance == "999.00"


def test_a_deleted_room_leaves_nothing_and_its_id_starts_afresh(site, api):
    def counts():
        tables = sorted(set(metadata.tables) - {"exports", "purged_events"})
        return [site.sql(f"SELECT count(*) FROM {table}") for table in tables]

    empty = counts()
    host = api.new_room(words=["a"])
    ada = host.session("Ada")
    ada.play(ada.post("/pendu/games", key="k").headers["Location"] + "/guesses", {"letter": "a"})
    ada.play("/me/fairness/rotations")
    host.play("/host/seasons", key="k")
    host.play("/host/links")
    host.play("/host/settlements", {"reason": "Rien", "entries": [{"name": "Ada"}], "once": "1"})
    host.patch("/host/players/Ada", {"name": "Eve"})
    assert all(now > before for now, before in zip(counts(), empty, strict=True))

    assert api.host.delete("/host/rooms/salle").status_code == 204
    assert counts() == empty
    assert (
        refusal(ada.post(SPIN))
        == refusal(api.host.delete("/host/rooms/salle"))
        == (404, "not_found")
    )
    assert refusal(api.host.delete("/host/rooms/main")) == (409, "main_room")
    api.new_room()
    assert refusal(ada.post(SPIN)) == refusal(host.get("/host/players")) == (401, "not_signed_in")


def test_past_the_limits_on_rooms_and_players_comes_a_clear_refusal(api, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 2)
    monkeypatch.setattr(members, "MAX_PLAYERS_IN_A_ROOM", 1)
    api.sign_up("Ailleurs")
    host = api.new_room()
    assert refusal(api.host.post("/host/rooms", {"id": "trop"})) == (409, "too_many_rooms")
    host.session("Ada")
    for path, body in (
        ("/players", {"name": "Bob", "password": PASSWORD}),
        ("/host/players", {"name": "Bob"}),
        ("/host/sessions", {"external_id": "b"}),
    ):
        assert refusal(host.post(path, body)) == (409, "room_full")
    assert host.session("Ada").balance == "100.00"


def test_a_new_key_ends_the_old_and_neither_is_stored_or_logged(site, api, caplog):
    caplog.set_level(logging.INFO, "kermesse")
    old = api.new_room(seed="ma graine")
    new = old.holding(old.play("/host/key", key="k")["key"])
    assert refusal(old.get("/host/players")) == (401, "not_signed_in")
    password = new.play("/host/players", {"name": "Ada"}, key="p")["password"]
    token = new.play("/host/sessions", {"external_id": "x\nFORGED"}, key="s")["token"]
    assert caplog.messages == [
        "In room main, a host created the room salle",
        "In room salle, a host replaced the room's key",
        "In room salle, a host added the player 'Ada'",
        "In room salle, a host added the player 'Joueur'",
    ]
    stored = str([site.sql(f"SELECT * FROM {table}") for table in metadata.tables])
    assert not [secret for secret in (old.token, new.token, password, token) if secret in stored]


def test_renew_secrets_ends_every_rooms_keys_tokens_and_games_but_keeps_a_seeds_luck(site, api):
    hosts = [api.new_room("libre"), api.new_room("semee", seed="1")]
    players = [host.session("Ada") for host in hosts]
    battles = [player.post("/rpg/battles").headers["Location"] for player in players]
    before = [player.read("/me/fairness") for player in players]
    told = site.run("renew-secrets").stdout
    assert re.search("keys ended: 2. Make new ones with: .*kermesse room key", told)
    assert {host.get("/host/players").status_code for host in hosts} == {401}
    assert {player.get("/me").status_code for player in players} == {401}
    players = [host.host.session("Ada") for host in hosts]
    assert [p.read(b)["status"] for p, b in zip(players, battles, strict=True)] == ["abandoned"] * 2
    assert [p.read("/me/fairness") == b for p, b in zip(players, before, strict=True)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("seed", ["42", "clé 🎲"])
@pytest.mark.one_database
def test_a_seeded_rooms_secrets_are_those_that_the_manual_gives(api, seed):
    def secret(label):
        return hmac.new(seed.encode(), label.encode(), hashlib.sha256).hexdigest()

    def seed_of_next(player, games):
        return player.play(player.post(games).headers["Location"] + "/forfeit")["seed"]

    host = api.new_room(seed=seed, words=["a"])
    ada, bob = host.session("Ada"), host.holding(None).sign_up("Bob")
    assert ada.read("/room")["seeded"]
    assert [ada.play(SPIN)["reels"] for _ in range(5)] == [
        bob.play(SPIN)["reels"] for _ in range(5)
    ]
    for number in range(3):
        revealed = ada.play("/me/fairness/rotations")["revealed"]
        assert (revealed["server_seed"], revealed["client_seed"]) == (
            secret(f"casino:{number}"),
            "kermesse",
        )
    for season in (1, 2):
        won = ada.post("/pendu/games").headers["Location"]
        assert ada.play(f"{won}/guesses", {"letter": "a"})["game"]["seed"] == secret(
            f"pendu:{season}:0"
        )
        assert seed_of_next(ada, f"{won}/next") == secret(f"pendu:{season}:1")
        assert [seed_of_next(ada, "/rpg/battles") for _ in range(2)] == [
            secret(f"duel:{season}:{number}") for number in range(2)
        ]
        host.play("/host/seasons")
    assert refusal(host.patch("/host/room", {"seed": "autre"}))[0] == 422


def test_a_room_works_under_a_root_path(sqlite_site):
    api = sqlite_site.open(root_path="/jeux")
    token = api.new_room().session("Ada").token
    for prefix in ("/rooms/salle", "/jeux/rooms/salle"):
        location = Api(api.client, token, prefix).post("/rpg/battles").headers["Location"]
        assert location.startswith("/jeux/rooms/salle/rpg/battles/")


@pytest.mark.parametrize("prefix", ["", "/jeux"])
def test_a_browser_finds_a_room_whatever_the_case_of_its_address(sqlite_site, prefix):
    api = sqlite_site.open(root_path=prefix)
    api.new_room("6e-b")
    browser = {"Accept": "text/html,application/xhtml+xml"}
    for typed, reached in {
        "/rooms/6e-B/": "",
        "/Rooms/6E-B": "",
        "/rooms/6e-B/hote": "hote",
    }.items():
        page = api.client.get(prefix + typed, headers=browser, follow_redirects=True)
        assert (page.status_code, page.url.path) == (200, f"{prefix}/rooms/6e-b/{reached}")
    missing = api.client.get("/rooms/6e-C/", headers=browser, follow_redirects=True)
    assert missing.status_code == 404
    assert refusal(api.get("/rooms/6e-B/room")) == (404, "not_found")
