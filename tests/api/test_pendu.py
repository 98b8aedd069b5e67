import hashlib

import pytest

from tests.support.api import refusal


@pytest.fixture
def start(site):
    def start(word):
        site.use_words(word)
        ada = site.open().sign_up("Ada")
        return ada, ada.post("/pendu/games").headers["Location"]

    return start


def test_a_game_is_won_letter_by_letter_and_keeps_its_secrets_until_then(start):
    ada, game = start("péremption")
    answers = [ada.play(f"{game}/guesses", {"letter": letter}) for letter in "eÉzprmtio"]
    assert [answer["outcome"] for answer in answers[:3]] == ["hit", "repeat", "miss"]
    assert answers[0]["game"]["mask"] == "_ é _ e _ _ _ _ _ _"
    seen = str([answers, ada.read(game), ada.read("/pendu/games")])

    won = ada.play(f"{game}/guesses", {"letter": "n"})["game"]
    assert (won["status"], won["word"], won["points"]) == ("won", "péremption", 14)
    assert won["tried"] == list("ezprmtion")
    assert "remption" not in seen
    assert won["seed"] not in seen
    commitment = hashlib.sha256(f"{won['seed']}:péremption".encode()).hexdigest()
    assert answers[0]["game"]["commitment"] == commitment
    assert ada.read("/me")["stats"]["pendu_won"] == 1


@pytest.mark.one_database
def test_coeur_solves_the_word_with_a_ligature(start):
    ada, game = start("cœur")
    assert ada.read(game)["mask"] == "_ _ _ _ _"
    assert ada.play(f"{game}/guesses", {"word": "coeur"})["outcome"] == "right_word"


@pytest.mark.one_database
def test_eleven_wrong_words_lose_and_end_the_game(start):
    ada, game = start("manège")
    answers = [ada.play(f"{game}/guesses", {"word": "ménage"}) for _ in range(11)]
    assert {answer["outcome"] for answer in answers} == {"wrong_word"}
    assert [answer["game"]["status"] for answer in answers[-2:]] == ["playing", "lost"]
    assert refusal(ada.post(f"{game}/guesses", {"letter": "a"})) == (409, "game_over")
    assert refusal(ada.post(f"{game}/next")) == (409, "game_not_won")
    assert ada.read("/me")["stats"]["pendu_lost"] == 1


@pytest.mark.one_database
def test_a_guess_that_is_not_one_letter_or_one_word_costs_nothing(start):
    ada, game = start("manège")
    before = ada.read(game)
    for body in (
        {"letter": "3"},
        {"letter": 3},
        {"letter": "ab"},
        {"letter": "\ud800"},
        {"word": "m4nege"},
        {"letter": "a", "word": "manège"},
        {},
    ):
        assert refusal(ada.post(f"{game}/guesses", body)) == (422, "invalid_request")
    assert ada.read(game) == before


def test_hints_are_paid_with_a_penalty_or_points_until_one_letter_is_left(start):
    ada, game = start("abcdef")
    hints = f"{game}/hints"
    assert refusal(ada.post(hints, {"pay_with": "points"})) == (409, "not_enough_points")
    assert refusal(ada.post(hints, {"pay_with": "euros"})) == (422, "invalid_request")
    for letter in "abc":
        ada.play(f"{game}/guesses", {"letter": letter})
    first = ada.play(hints, {"pay_with": "points"})
    second = ada.play(hints, {"pay_with": "penalty"})
    state = second["game"]
    assert state["tried"] == [*"abc", first["letter"], second["letter"]]
    assert (state["points"], state["penalties"], state["actions"]) == (1, 1, ["letter", "word"])
    assert refusal(ada.post(hints, {"pay_with": "penalty"})) == (409, "hint_unavailable")


def test_a_win_leads_once_to_the_next_level_with_its_points(start):
    ada, game = start("mot")
    assert ada.play(f"{game}/guesses", {"word": "mot"})["game"]["actions"] == ["next"]
    response = ada.post(f"{game}/next")
    following = ada.read(response.headers["Location"])
    assert (response.status_code, following["level"], following["points"]) == (201, 2, 6)
    assert refusal(ada.post(f"{game}/next")) == (409, "already_continued")
    assert ada.read(game)["actions"] == []
    assert ada.read("/me")["stats"]["pendu_won"] == 1


def test_the_next_level_waits_while_20_games_are_in_play(start):
    ada, game = start("mot")
    ada.play(f"{game}/guesses", {"word": "mot"})
    others = [ada.play("/pendu/games") for _ in range(20)]
    assert ada.read(game)["actions"] == []
    assert refusal(ada.post(f"{game}/next")) == (409, "too_many_games")
    ada.play(f"/pendu/games/{others[0]['id']}/forfeit")
    assert ada.play(f"{game}/next")["level"] == 2


@pytest.mark.one_database
def test_a_game_may_start_at_any_level(ada):
    assert [ada.play("/pendu/games", {"level": level})["level"] for level in (1, 5)] == [1, 5]
    for level in (0, 6, "2", True):
        assert refusal(ada.post("/pendu/games", {"level": level})) == (422, "invalid_request")


@pytest.mark.one_database
def test_hints_take_the_spelling_of_actions_and_a_version_and_so_does_next(api):
    ada = api.new_room(words=["porte-clé"], rules={"pendu": {"hint_price": 0}}).session("Ada")
    game = ada.post("/pendu/games").headers["Location"]
    for version, action in enumerate(("hint_penalty", "hint_points")):
        hint = {"pay_with": action, "version": version}
        assert ada.play(f"{game}/hints", hint)["game"]["moves"][-1]["action"] == action
        assert refusal(ada.post(f"{game}/hints", hint)) == (409, "stale_game")
    won = ada.play(f"{game}/guesses", {"word": "porte clé"})["game"]
    assert ada.play(f"{game}/next", {"version": won["version"]})["message"].startswith("Niveau 2")
    assert refusal(ada.post(f"{game}/next", {"version": won["version"]})) == (409, "stale_game")
