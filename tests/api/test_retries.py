import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.waiting import eventually

SPIN, BETS = "/casino/slots/spin", "/casino/roulette/bets"


def test_every_move_sent_again_with_its_key_gets_its_first_answer(site):
    site.use_words("banane")
    site.use_rules("[players]\nrefill = 200")
    ada = site.open().sign_up("Ada")

    def twice(path, body=None):
        first, again = (ada.post(path, body, key=path) for _ in range(2))
        assert first.is_success
        assert (again.status_code, again.content) == (first.status_code, first.content)
        assert "Idempotent-Replayed" not in first.headers
        assert again.headers["Idempotent-Replayed"] == "true"
        assert again.headers.get("Location") == first.headers.get("Location")
        return first.headers.get("Location")

    for path in ("/me/refills", SPIN, "/me/fairness/rotations"):
        twice(path)
    twice(BETS, {"stake": 1, "number": 1})
    game, battle = twice("/pendu/games"), twice("/rpg/battles")
    twice(f"{game}/hints", {"pay_with": "penalty"})
    twice(f"{game}/guesses", {"word": "banane"})
    twice(twice(f"{game}/next") + "/forfeit")
    twice(f"{battle}/turns", {"action": "attack"})
    twice(f"{battle}/forfeit")
    assert len(ada.read_all("/me/ledger")) == 4
    assert len(ada.read(battle)["turns"]) == 1


@pytest.mark.one_database
def test_a_key_may_be_quoted_and_the_body_laid_out_otherwise(ada):
    first = ada.play(BETS, {"stake": 1, "number": 1}, key='a"b')
    assert ada.play(BETS, content='{ "number":1,\n"stake":1 }', key=r'"a\"b"') == first
    assert ada.play(SPIN, key="k" * 255) == ada.play(SPIN, {}, key=f'"{"k" * 255}"')


@pytest.mark.one_database
def test_a_key_that_is_empty_or_too_long_is_refused(ada):
    for key in ("", '""', "k" * 256):
        assert refusal(ada.post(SPIN, key=key)) == (422, "invalid_request")
    assert ada.balance == "100.00"


def test_a_key_cannot_serve_another_request(ada):
    ada.play(BETS, {"stake": 1, "number": 1}, key="bet")
    first, second = (ada.post("/rpg/battles").headers["Location"] for _ in range(2))
    ada.play(f"{first}/forfeit", key="forfeit")
    for response in (
        ada.post(BETS, {"stake": 2, "number": 1}, key="bet"),
        ada.post(SPIN, key="bet"),
        ada.post(f"{second}/forfeit", key="forfeit"),
    ):
        assert refusal(response) == (422, "idempotency_key_reused")
    assert len(ada.read_all("/me/ledger")) == 2


def test_a_key_belongs_to_the_player_and_not_to_the_token(api, ada):
    first = ada.play(SPIN, key="k")
    assert api.sign_in("Ada").play(SPIN, key="k") == first
    assert api.sign_up("Bob").play(SPIN, key="k")["id"] != first["id"]


def test_a_refused_request_does_not_use_up_its_key(ada):
    assert ada.post(BETS, {"stake": 500, "number": 1}, key="k").status_code == 409
    assert ada.play(BETS, {"stake": 5, "number": 1}, key="k")["stake"] == "5.00"


@pytest.mark.one_database
def test_a_route_that_takes_a_password_ignores_the_key(ada):
    ada.play(SPIN, key="k")
    assert ada.post("/me/deletion", {"password": PASSWORD}, key="k").status_code == 204


def test_twins_sent_at_once_play_once(ada):
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda _: ada.post(SPIN, key="k"), range(16)))
    assert len({answer.content for answer in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 15
    assert ada.read("/me")["stats"]["spins"] == 1


def test_a_key_lasts_24_hours_and_a_restart(site, ada):
    first = ada.play(SPIN, key="k")
    site.close()
    ada = ada.on(site.open())
    an_hour_ms = 3_600_000
    site.sql(f"UPDATE replies SET expires_at_ms = expires_at_ms - {23 * an_hour_ms}")
    assert ada.play(SPIN, key="k") == first
    site.sql(f"UPDATE replies SET expires_at_ms = expires_at_ms - {an_hour_ms}")
    assert ada.play(SPIN, key="k")["id"] != first["id"]


def test_expired_keys_and_tokens_are_purged_and_no_others(site, api, ada):
    bob = api.sign_up("Bob")
    for player in (ada, bob):
        player.play(SPIN, key="k")
    site.close()
    for table in ("replies", "tokens"):
        site.sql(f"UPDATE {table} SET expires_at_ms = 0 WHERE player_id = 1")
    site.open()
    owners = "SELECT player_id FROM replies UNION ALL SELECT player_id FROM tokens"
    assert eventually(lambda: site.sql(owners) == [(2,), (2,)])


def test_a_long_keyed_duel_takes_linear_room_and_every_turn_replays_the_same(site):
    site.use_rules("[rpg]\nenemy_hp = 10000\nattack = [1, 9]\nenemy_attack = [0, 0]\npotions = 9")
    ada = site.open(moves_per_minute=0).sign_up("Ada")
    turns = ada.post("/rpg/battles").headers["Location"] + "/turns"

    def turn(player, number):
        body = {"action": "attack" if number % 200 else "potion"}
        headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": str(number)}
        return player.client.post(turns, json=body, headers=headers).content

    answers = [turn(ada, number) for number in range(501)]
    assert sum(map(len, answers)) > 10_000_000
    if site.database_url:
        size = "SELECT pg_total_relation_size('replies') + pg_total_relation_size('games')"
    else:
        size = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    assert site.sql(size)[0][0] < 1_500_000

    restarted = ada.on(site.open())
    for number in (0, 1, 200, 500):
        assert turn(ada, number) == turn(restarted, number) == answers[number]
    ada.play(turns.replace("/turns", "/forfeit"))
    assert turn(restarted, 300) == answers[300]


@pytest.mark.one_database
def test_a_first_turn_replays_as_the_second_format_kept_it(site, ada):
    turns = ada.post("/rpg/battles").headers["Location"] + "/turns"
    first = ada.post(turns, {"action": "attack"}, key="k").content
    ada.play(turns, {"action": "attack"})
    # It left out the first list that equalled the history, and not the battle's own.
    kept = re.sub(r'"turns":\[.*?\]', '"turns":1', first.decode(), count=1)
    site.sql("UPDATE replies SET answer = '{}'".format(kept.replace("'", "''")))
    assert ada.post(turns, {"action": "attack"}, key="k").content == first


def test_a_guess_replays_the_same_once_the_game_has_moved_on(site, ada):
    guesses = ada.post("/pendu/games").headers["Location"] + "/guesses"
    first = [ada.post(guesses, {"word": word}, key=word).content for word in "xyz"]
    assert [ada.post(guesses, {"word": word}, key=word).content for word in "xyz"] == first
    assert site.sql("SELECT count(*) FROM replies WHERE answer LIKE '%\"value\"%'") == [(0,)]
