"""What pendu and the duel have in common."""

import pytest

from tests.support.api import refusal

LOST_STAT = {"/pendu/games": "pendu_lost", "/rpg/battles": "battles_lost"}

pytestmark = pytest.mark.parametrize("games", LOST_STAT)


def test_a_new_game_is_found_at_its_location_even_after_a_restart(site, ada, games):
    response = ada.post(games)
    game = response.json()
    assert (response.status_code, game["status"], game["seed"]) == (201, "playing", None)
    assert response.headers["Location"] == f"{games}/{game['id']}"
    site.close()
    assert ada.on(site.open()).read(response.headers["Location"]) == game


def test_another_players_game_and_another_kind_of_game_are_not_found(api, ada, games):
    game_id, eve = ada.play(games)["id"], api.sign_up("Eve")
    (other_kind,) = set(LOST_STAT) - {games}
    for response in (
        eve.get(f"{games}/{game_id}"),
        eve.post(f"{games}/{game_id}/forfeit"),
        ada.get(f"{other_kind}/{game_id}"),
        ada.get(f"{games}/%00"),
    ):
        assert refusal(response) == (404, "not_found")
    assert eve.read_all(games) == []


def test_giving_up_counts_once_as_a_loss_and_costs_no_money(ada, games):
    forfeit = f"{games}/{ada.play(games)['id']}/forfeit"
    game = ada.play(forfeit)
    assert (game["status"], game["actions"], len(game["seed"])) == ("abandoned", [], 64)
    assert refusal(ada.post(forfeit)) == (409, "game_over")
    me = ada.read("/me")
    assert {stat: n for stat, n in me["stats"].items() if n} == {LOST_STAT[games]: 1}
    assert me["balance"] == "100.00"


def test_games_are_listed_newest_first_and_by_status(ada, games):
    first, second, third = (ada.play(games)["id"] for _ in range(3))
    ada.play(f"{games}/{second}/forfeit")
    page = ada.read(games, limit=2)
    following = ada.read(games, limit=2, cursor=page["next"])
    assert [game["id"] for game in page["items"] + following["items"]] == [third, second, first]
    assert [game["id"] for game in ada.read_all(games, status="playing")] == [third, first]
    assert refusal(ada.get(f"{games}?status=paused")) == (422, "invalid_request")


def test_a_player_has_at_most_20_games_of_a_kind_in_play(ada, games):
    started = [ada.play(games) for _ in range(20)]
    assert refusal(ada.post(games)) == (409, "too_many_games")
    ada.play(*set(LOST_STAT) - {games})
    ada.play(f"{games}/{started[0]['id']}/forfeit")
    assert ada.post(games).status_code == 201


def test_a_move_meant_for_an_earlier_version_is_not_played_but_a_replay_comes_first(ada, games):
    game = ada.play(games)
    path, body = ("guesses", {"word": "x"}) if "pendu" in games else ("turns", {"action": "potion"})
    move, forfeit = f"{games}/{game['id']}/{path}", f"{games}/{game['id']}/forfeit"
    body["version"] = game["version"]
    first = ada.play(move, body, key="click")
    for stale in (
        ada.post(move, body, key="twin"),
        ada.post(forfeit, {"version": game["version"]}),
    ):
        assert refusal(stale) == (409, "stale_game")
    assert ada.play(move, body, key="click") == first
    now = ada.read(f"{games}/{game['id']}")
    assert now in first.values()
    assert ada.play(forfeit, {"version": now["version"]})["version"] == game["version"] + 2


@pytest.mark.one_database
def test_starting_and_giving_up_each_have_a_message(ada, games):
    started = ada.play(games)
    assert started["message"].startswith(("Niveau 1 : un mot de ", "Vous avez 50 points de vie"))
    assert "abandonné" in ada.play(f"{games}/{started['id']}/forfeit")["message"]
