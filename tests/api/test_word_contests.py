"""Word contests: the deal, what stays secret, the board, and what the host sees."""

import hmac
import json
from dataclasses import replace

import pytest

from jeux.rules.draws import draws
from jeux.rules.house import PenduRules
from jeux.rules.pendu.game import start
from kermesse.actions.play import word_contests
from kermesse.storage.queries.seasons import Season
from tests.support.api import refusal

GAMES, SEASONS = "/pendu/games", "/host/seasons"
CLUES = {"sœur": "La fille de mes parents", "Noël": "Le 25 décembre", "s’il vous plaît": None}
WORDS = [{"word": word, "clue": clue} for word, clue in CLUES.items()]
TWELVE = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"


@pytest.fixture
def host(api):
    host = api.new_room(closed=True)
    host.play(SEASONS, {"words": WORDS})
    return host


def word_in(host, game):
    return next(g["word"] for g in host.read_all("/host/pendu/games") if g["id"] == game["id"])


def move(player, game, name, **body):
    return player.play(f"{GAMES}/{game['id']}/{name}", body)


def order_of(player, length):
    return [move(player, player.play(GAMES), "forfeit")["as_written"] for _ in range(length)]


def test_a_game_has_its_clue_at_once_and_the_hosts_spelling_at_the_end(host):
    ada, played = host.session("Ada"), {}
    season = ada.read("/room")["season"]
    assert (season["word_count"], season["games_each"], season["keep_balances"]) == (3, 3, True)
    game = ada.play(GAMES)
    for number in (1, 2, 3):
        written = word_in(host, game)
        assert (game["clue"], game["as_written"], game["word"]) == (CLUES[written], None, None)
        assert (game["word_number"], game["word_total"]) == (number, 3)
        assert game["message"].startswith(f"Mot {number} sur 3 : ")
        won = move(ada, game, "guesses", word=written)
        assert won["game"]["as_written"] == written
        assert all(f"« {written} »" in each["message"] for each in (won, won["game"]))
        played[written] = won["game"]["word"]
        game = move(ada, game, "next") if number < 3 else won["game"]
    assert played == {"sœur": "soeur", "Noël": "noël", "s’il vous plaît": "s'il vous plaît"}
    assert game["actions"] == []
    for path in (GAMES, f"{GAMES}/{game['id']}/next"):
        assert refusal(ada.post(path)) == (409, "no_games_left")

    assert host.play(SEASONS)["word_count"] is None
    ordinary = move(ada, ada.play(GAMES), "forfeit")
    assert [ordinary[field] for field in ("clue", "as_written", "word_number")] == [None] * 3
    assert host.read("/host/pendu/words") == {"items": [], "left_out": []}
    assert host.read("/host/pendu/words", season=2) == {"items": WORDS, "left_out": []}


def test_each_has_their_own_order_but_a_seeded_room_has_the_one_that_the_manual_gives(api):
    months, own, seeded = TWELVE.split(), api.new_room("a"), api.new_room("b", seed="lundi")
    for room in (own, seeded):
        assert room.play(SEASONS, {"words": months, "games_each": 99})["games_each"] == 12
    ada, bob = (order_of(own.session(name), 12) for name in ("Ada", "Bob"))
    assert sorted(ada) == sorted(bob) == sorted(months)
    assert ada != bob

    draw = draws(hmac.digest(b"lundi", b"words:2", "sha256").hex(), "order")
    expected = [months.pop(draw(0, len(months) - 1)) for _ in range(12)]
    assert [order_of(seeded.session(name), 12) for name in ("Ada", "Bob")] == [expected] * 2

    own.play(SEASONS, {"words": expected, "games_each": 2})
    assert len(set(order_of(player := own.session("Ada"), 2))) == 2
    assert refusal(player.post(GAMES)) == (409, "no_games_left")


@pytest.mark.one_database
def test_no_answer_to_a_player_holds_a_word_or_a_clue_that_they_have_not_reached(api, host):
    ada, bob = host.session("Ada"), host.session("Bob")
    order_of(bob, 3)
    game = ada.play(GAMES)
    reached = word_in(host, game)
    answers = [move(ada, game, "hints", pay_with="penalty"), move(ada, game, "guesses", word="zz")]
    for path, methods in api.read("/openapi.json")["paths"].items():
        if "get" in methods:
            answers.append(ada.get(path.format(id=game["id"], name="Bob")).text)
    told = json.dumps([*answers, ada.get("/openapi.json").text], ensure_ascii=False)
    own_examples = api.get("/openapi.json").text
    secrets = [*CLUES, "soeur", "noël", "s'il vous plaît"]
    secrets += [clue for word, clue in CLUES.items() if clue and word != reached]
    assert {each: told.count(each) for each in secrets} == {
        each: own_examples.count(each) for each in secrets
    }


def test_the_board_counts_words_then_penalties_and_the_host_sees_each_mistake(api):
    host = api.new_room(rules={"pendu": {"hint_price": 0, "allowed_penalties": 2}})
    host.play(SEASONS, {"words": WORDS})

    def play(name, *scripts):
        """x is a wrong word, p and $ are hints, ! is the right word, and q gives up."""
        player = host.session(name)
        for script in scripts:
            game = player.play(GAMES)
            steps = {
                "x": ("guesses", {"word": "Raté"}),
                "p": ("hints", {"pay_with": "penalty"}),
                "$": ("hints", {"pay_with": "points"}),
                "!": ("guesses", {"word": word_in(host, game)}),
                "q": ("forfeit", {}),
            }
            for step in script:
                move(player, game, steps[step][0], **steps[step][1])

    play("Ada", "xx!", "xp!", "xxx")
    play("Bob", "!", "xq")
    play("Cléo", "$!", "p!")
    play("Dan", "x!", "x!", "x")
    play("Eve", "q")
    board = [(1, "Cléo", 2, 2), (1, "Dan", 2, 2), (3, "Ada", 2, 4), (4, "Bob", 1, 0)]
    assert [tuple(row.values()) for row in host.read("/pendu/board")["items"]] == board
    assert [each["pendu_score"] for each in host.read_all("/host/players")] == [0, 2, 2, 1, 2]

    host.play(SEASONS)
    assert [tuple(row.values()) for row in host.read("/pendu/board", season=2)["items"]] == board
    assert host.read("/pendu/board", season=2, search="ada")["items"][0]["rank"] == 3
    host.delete("/host/players/Ada")
    assert host.read_all("/host/pendu/games") == []
    first = host.read("/host/pendu/games", season=2, limit=5)
    games = first["items"] + host.read("/host/pendu/games", season=2, cursor=first["next"])["items"]
    fields = ("player", "status", "penalties", "wrong_words", "closed_by")
    assert [tuple(map(game.get, fields)) for game in games] == [
        ("Eve", "abandoned", 0, [], None),
        ("Dan", "abandoned", 1, ["rate"], "new_season"),
        *[("Dan", "won", 1, ["rate"], None)] * 2,
        *[("Cléo", "won", 1, [], None)] * 2,
        ("Bob", "abandoned", 1, ["rate"], None),
        ("Bob", "won", 0, [], None),
    ]


def test_a_list_that_cannot_be_played_is_refused_and_its_fault_is_named(sqlite_site):
    host = sqlite_site.open().host
    for words, named in (
        ([], "1 to 200 words"),
        ([0] * 300_000, "has 300,000"),
        (["chat", "R2-D2"], '/words/1: "R2-D2"'),
        (["chat", " "], "is empty"),
        (["sœur", "chat", {"word": "Soeur"}], '"Soeur" is in the list twice'),
        ([{"word": "chat", "clue": "x" * 201}], 'The clue of "chat"'),
        ([{"word": "chat", "clue": "a\u202eb"}], "U+202E"),
        ([{"word": "chat", "indice": "x"}], "The fields are `word`, `clue`"),
        (["chat", 7], "/words/1: An entry is a text"),
        (["\ud800"], "lone surrogate"),
        ("chat", "valid list"),
    ):
        response = host.post(SEASONS, {"words": words})
        assert refusal(response) == (422, "invalid_request")
        assert named in response.json()["detail"]
    assert host.read("/room")["season"]["number"] == 1

    letters = "abcdefghijklmnopqrst"
    longest = [{"word": a + b * 63, "clue": "é" * 200} for a in letters for b in letters[:10]]
    assert host.play(SEASONS, {"words": longest})["word_count"] == 200


def test_a_word_outweighs_the_most_penalties_that_a_contest_can_hold():
    # The highest allowance, and a hint bought for all letters but one.
    costliest = replace(start("seed", [["a"]], PenduRules()), penalties=100 + 25)
    season, stored = Season(2, 0, word_count=word_contests.MAX_WORDS), 0
    for words in range(1, word_contests.MAX_WORDS + 1):
        stored = word_contests.with_one_more_word(stored, costliest)
        assert word_contests.read_score("pendu", season, stored) == (words, 125 * words)
