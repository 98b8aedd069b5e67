"""Practice, and the spellings that an open contest withholds."""

import pytest

from tests.support.api import ok, refusal
from tests.support.classes import GAMES, GIVES_UP, LONG_AGO, SEASONS, launch, take_part, word_of

pytestmark = pytest.mark.one_database

CASTLE = {"word": "château", "clue": "Le château du roi"}


@pytest.fixture
def host(api):
    return api.new_room(closed=True, words=["château"])


@pytest.fixture
def lea(host):
    return host.session("Léa")


def told(player):
    return player.get("/me/practice").text + player.get(GAMES).text


def test_a_player_gets_the_rooms_list_and_their_own_words_to_review(postgres_site):
    host = postgres_site.open().new_room()
    lea = host.session("Léa")
    given = ok(host.put("/host/practice", {"words": [CASTLE, "sabot"]}))
    assert (
        given == host.read("/host/practice") == {"words": [CASTLE, {"word": "sabot", "clue": None}]}
    )
    launch(host, ["où", "là"])
    take_part(lea, lambda word: [word.replace("ù", "u"), GIVES_UP][: 1 + (word == "où")], 2)
    assert lea.read("/me/practice") == {
        "words": [CASTLE | {"clue": "Le … du roi"}, {"word": "sabot", "clue": None}],
        "to_review": [{"word": "où", "clue": "ÙO*"}],
    }
    ok(host.put("/host/practice", {"words": []}))
    assert lea.read("/me/practice")["words"] == []


@pytest.mark.parametrize("words", [["R2-D2"], ["a", "A"], ["a"] * 201])
def test_a_list_for_practice_is_checked_as_a_contests(host, words):
    assert refusal(host.put("/host/practice", {"words": words})) == (422, "invalid_request")


@pytest.mark.parametrize("until", ["it is finished there", "the contest ends"])
def test_no_route_spells_a_word_of_the_open_contest(host, lea, until):
    ok(host.put("/host/practice", {"words": [CASTLE]}))
    free = f"{GAMES}/{lea.play(GAMES)['id']}"
    won = lea.play(f"{free}/guesses", {"word": "château"}, key="k")
    host.play(SEASONS, {"words": [CASTLE], "spelling": True})
    missed = lea.play(GAMES)["id"]
    lea.play(f"{GAMES}/{missed}/guesses", {"word": "chateau"})

    launch(host, ["château"])
    replayed = lea.post(f"{free}/guesses", {"word": "château"}, key="k")
    assert replayed.json()["outcome"] == "right_word"
    game = lea.play(GAMES)
    everything = told(lea).replace(game["clue"], "") + lea.get(free).text + replayed.text
    assert not any(part in everything for part in ("teau", "t e a u", won["game"]["seed"]))
    assert [each["withheld"] for each in lea.read_all(GAMES)] == [False, True, True]

    if until == "the contest ends":
        host.patch(f"{SEASONS}/current", LONG_AGO)
    else:
        lea.play(f"{GAMES}/{game['id']}/guesses", {"word": word_of(game)})
    assert lea.read(free) == won["game"] | {"actions": []}
    assert lea.read("/me/practice")["words"][0]["word"] == "château"


def test_another_spelling_of_a_contests_word_is_withheld_too(host, lea):
    ok(host.put("/host/practice", {"words": ["clef", "sabot"]}))
    host.play(SEASONS, {"words": [{"word": "clé", "also": ["clef"]}]})
    assert [each["word"] for each in lea.read("/me/practice")["words"]] == ["sabot"]
