"""Spelling contests: a whole word is right only as it is written, and it comes first."""

import unicodedata

import pytest

from tests.support.api import refusal

GAMES, SEASONS = "/pendu/games", "/host/seasons"


def contest(host, *words, **terms):
    listed = [{"word": word, "clue": f"Indice {n}"} for n, word in enumerate(words)]
    return host.play(SEASONS, {"words": listed, "spelling": True, **terms})


def start(player):
    return player.post(GAMES).headers["Location"]


@pytest.mark.one_database
def test_what_counts_in_a_whole_word(api):
    host = api.new_room()
    ada = host.session("Ada")
    right = {
        "élève": ["Élève", unicodedata.normalize("NFD", "élève"), " ÉLÈVE "],
        "sœur": ["soeur", "SŒUR"],
        "aujourd'hui": ["aujourd‘hui", "aujourd’hui", "aujourd´hui"],
        "arc-en-ciel": ["arc‑en‑ciel", "arc–en–ciel"],
        "pomme de terre": ["pomme  de\u00a0terre"],
        "Straße": ["strasse", "STRAẞE"],
    }
    wrong = {
        "élève": ["élevé", "eleve"],
        "à": ["a"],
        "arc-en-ciel": ["arc en ciel", "arcenciel"],
        "aujourd'hui": ["aujourdhui"],
        "pomme de terre": ["pommedeterre"],
    }
    for cases, expected in ((right, ("won", 0)), (wrong, ("playing", 1))):
        for listed, ways in cases.items():
            for typed in ways:
                contest(host, listed)
                game = ada.play(f"{start(ada)}/guesses", {"word": typed})["game"]
                assert (game["status"], game["penalties"]) == expected, typed


@pytest.mark.parametrize(
    ("path", "first"), [("guesses", {"word": "eleve"}), ("hints", {"pay_with": "penalty"})]
)
@pytest.mark.one_database
def test_letters_come_only_after_a_whole_word_or_a_hint(api, path, first):
    host = api.new_room()
    contest(host, "élève")
    ada = host.session("Ada")
    game = start(ada)
    untouched = ada.read(game)
    assert (untouched["spelling"], untouched["actions"]) == (True, ["word", "hint_penalty"])
    assert untouched["message"] == "Mot 1 sur 1 : écrivez-le en entier."
    assert refusal(ada.post(f"{game}/guesses", {"letter": "e"})) == (409, "word_first")
    assert ada.read(game) == untouched

    shown = ada.play(f"{game}/{path}", first)["game"]
    assert "letter" in shown["actions"]
    for letter in sorted(set("elv") - set(shown["tried"])):
        shown = ada.play(f"{game}/guesses", {"letter": letter})["game"]
    assert shown["status"] == "won"
    assert ada.read("/pendu/board")["items"] == [
        {"rank": 1, "name": "Ada", "score": 1, "penalties": 1}
    ]


@pytest.mark.one_database
def test_the_word_that_follows_a_win_is_spelled_too(api):
    host = api.new_room(seed="lundi")
    contest(host, "où", "là")
    ada = host.session("Ada")
    game = start(ada)
    ada.play(f"{game}/guesses", {"word": host.read("/host/pendu/games")["items"][0]["word"]})
    assert "letter" not in ada.play(f"{game}/next")["actions"]


@pytest.mark.parametrize(
    ("spelling", "typed", "wrong"),
    [
        (True, ["maître", "Élevé", "élève"], ["maitre", "eleve"]),
        (False, ["maître", "Élevé"], ["maitre"]),
    ],
)
def test_the_host_sees_the_words_as_they_were_typed(api, spelling, typed, wrong):
    host = api.new_room()
    contest(host, "élève", spelling=spelling)
    ada = host.session("Ada")
    game = start(ada)
    for word in typed:
        ada.play(f"{game}/guesses", {"word": word})
    (row,) = host.read_all("/host/pendu/games")
    assert (row["status"], row["typed"], row["wrong_words"]) == ("won", typed, wrong)
    assert ada.read(game)["typed"] == typed


def test_a_season_keeps_its_title_and_its_kind(api):
    host = api.new_room()
    contest(host, "où", title=" Semaine 1 ")
    assert host.read("/room")["season"]["spelling"] is True
    host.play(SEASONS)
    told = [(each["title"], each["spelling"]) for each in host.read_all("/seasons")]
    assert told == [(None, False), ("Semaine 1", True), (None, False)]


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"spelling": True, "words": [{"word": "où", "clue": "Le lieu"}, "là"]}, "là"),
        ({"spelling": True, "words": [{"word": "où", "clue": " "}]}, "où"),
        ({"spelling": True}, "`words`"),
        ({"title": "x" * 101}, "100 characters"),
    ],
)
def test_a_contest_that_cannot_be_played_is_refused_with_its_cause(api, body, cause):
    refused = api.host.post(SEASONS, body)
    assert refusal(refused) == (422, "invalid_request")
    assert cause in refused.json()["detail"]
    assert api.read("/room")["season"]["number"] == 1


@pytest.mark.parametrize("spelling", [True, False])
def test_another_spelling_is_just_as_right_and_shows_at_the_end(api, spelling):
    host = api.new_room()
    entry = {"word": "clé", "clue": "Elle ouvre", "also": ["clef"]}
    host.play(SEASONS, {"words": [entry], "spelling": spelling})
    assert host.read("/host/pendu/words")["items"] == [entry]
    lea = host.session("Léa")
    game = lea.play("/pendu/games")
    assert "clef" not in str(game)
    won = lea.play(f"/pendu/games/{game['id']}/guesses", {"word": "Clef"})["game"]
    assert (won["status"], won["as_written"], won["also"]) == ("won", "clé", ["clef"])


@pytest.mark.parametrize(("also", "cause"), [([*"abcdef"], "over 5"), (["cl3f"], "cl3f")])
def test_other_spellings_are_checked_as_words_are(sqlite_site, also, cause):
    refused = sqlite_site.open().host.post(SEASONS, {"words": [{"word": "clé", "also": also}]})
    assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)


@pytest.mark.one_database
def test_a_word_to_spell_gives_nothing_away_before_the_first_move(api):
    host, clue = api.new_room(), "L’ÉLÈVE écoute, et les élèves aussi"
    host.play(SEASONS, {"spelling": True, "words": [{"word": "élève", "clue": clue}]})
    lea = host.session("Léa")
    game = lea.play("/pendu/games")
    assert (game["mask"], game["clue"]) == ("", "L’… écoute, et les élèves aussi")
    guesses = f"/pendu/games/{game['id']}/guesses"
    game = lea.play(guesses, {"word": "eleve."})["game"]
    assert (game["mask"], game["typed"]) == ("_ _ _ _ _", ["eleve"])
    game = lea.play(guesses, {"word": "Élève !"})["game"]
    assert (game["status"], game["clue"]) == ("won", clue)


@pytest.mark.one_database
def test_two_words_to_spell_cannot_share_a_clue(api):
    words = [{"word": "ver", "clue": "Un homophone"}, {"word": "vert", "clue": "un homophone"}]
    refused = api.host.post(SEASONS, {"spelling": True, "words": words})
    assert refusal(refused) == (422, "invalid_request")
    assert '"ver" and "vert" have the same clue' in refused.json()["detail"]
    assert api.host.play(SEASONS, {"words": words})["word_count"] == 2
