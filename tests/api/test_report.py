"""A contest's report, and the mending of a contest."""

import unicodedata

import pytest

from tests.support.api import ok, refusal
from tests.support.classes import GAMES, GIVES_UP, LONG_AGO, SEASONS, launch, take_part

ACCENTED = ["forêt", "élève", "château", "hôpital", "maïs"]
PLAIN = ["jardin", "sabot", "lanterne", "ficelle", "chemin", "nuage", "table"]


@pytest.fixture
def host(api):
    return api.new_room(closed=True, seed="lundi", rules={"pendu": {"allowed_penalties": 1}})


def right(word):
    return [word]


def wrong(word):
    return ["hgwfqz", "hgwfqz"]


def drops_accents(word):
    plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
    return list(dict.fromkeys([plain, word]))


def report(host, **query):
    return host.read("/host/pendu/report", **query)


def to_review(host):
    return [word["word"] for word in report(host)["words"] if word["to_review"]]


def marks_in_the_csv(host, **query):
    lines = host.get("/host/results", params={"by": "pendu", **query}).text.splitlines()
    return {cells[1]: cells[8:] for cells in (line.split(";") for line in lines)}


@pytest.mark.one_database
def test_one_who_types_at_random_and_one_who_gives_up_hide_nothing(host):
    launch(host, PLAIN + ACCENTED)
    take_part(host.session("Parfaite"), right, 12)
    take_part(host.session("Émile"), drops_accents, 12)
    take_part(host.session("Hasard"), wrong, 12)
    take_part(host.session("Abandon"), lambda word: [GIVES_UP], 12)
    take_part(host.session("Lente"), right, 4)
    host.session("Malade")
    words, players, absent = report(host).values()
    assert {word["word"] for word in words[:5]} == set(to_review(host)) == set(ACCENTED)
    (forest,) = (word for word in words if word["word"] == "forêt")
    assert forest["misspellings"] == [
        {"typed": "foret", "count": 1},
        {"typed": "hgwfqz", "count": 1},
    ]
    assert [
        (each["name"], each["tried"], each["right"], each["set_aside"]) for each in players
    ] == [
        ("Abandon", 12, 0, True),
        ("Émile", 12, 7, False),
        ("Hasard", 12, 0, True),
        ("Lente", 4, 4, False),
        ("Parfaite", 12, 12, False),
    ]
    assert [word["right"] for word in players[3]["words"]].count(None) == 8
    assert absent == ["Malade"]


@pytest.mark.one_database
def test_a_misspelling_counts_while_its_game_is_still_in_play(host):
    launch(host, ["élève"])
    take_part(host.session("Ada"), lambda word: ["Eleve"], 1)
    take_part(host.session("Bob"), lambda word: ["eleve"], 1)
    take_part(host.session("Eve"), lambda word: [], 1)
    for season_change in (lambda: None, lambda: host.play(SEASONS)):
        season_change()
        (word,) = report(host, season=2)["words"]
        assert (word["tried"], word["missed"], word["to_review"]) == (2, 2, True)
        assert [each["count"] for each in word["misspellings"]] == [2]
        marks = marks_in_the_csv(host, season=2)
        assert marks == {"name": ["élève"], "Ada": ["raté"], "Bob": ["raté"], "Eve": [""]}


@pytest.mark.one_database
def test_in_a_pendu_contest_the_words_that_were_lost_come_first(host):
    launch(host, PLAIN[:4], spelling=False)
    for name in ("Ada", "Bob"):
        take_part(host.session(name), lambda w: wrong(w) if w in PLAIN[2:4] else ["non", w], 4)
    assert to_review(host) == PLAIN[2:4]
    assert marks_in_the_csv(host)["Ada"] == ["1", "1", "raté", "raté"]


@pytest.mark.one_database
def test_a_season_with_no_words_has_an_empty_report(host):
    host.session("Ada").play(GAMES)
    assert report(host) == {"words": [], "players": [], "absent": []}


def test_whoever_is_enrolled_after_the_end_is_not_absent_once_it_is_reopened(host):
    launch(host, ["où"])
    take_part(host.session("Ada"), right, 1)
    host.session("Malade")
    host.patch(f"{SEASONS}/current", LONG_AGO)
    host.session("Nouvelle")
    late = host.session("Tardif")
    host.patch(f"{SEASONS}/current", {"ends_at": None})
    take_part(late, right, 1)
    host.patch(f"{SEASONS}/current", LONG_AGO)
    assert report(host)["absent"] == ["Malade"]
    assert [each["name"] for each in report(host)["players"]] == ["Ada", "Tardif"]
    assert list(marks_in_the_csv(host)) == ["name", "Ada", "Tardif", "Malade"]
    records = [host.read_all(f"/host/players/{name}/contests") for name in ("Nouvelle", "Tardif")]
    assert list(map(len, records)) == [0, 1]


def test_a_word_that_is_left_out_counts_nowhere_but_in_the_ranks(host):
    number = launch(host, ["forrêt", "sabot"], title="Un")
    take_part(host.session("Ada"), lambda word: [word.replace("rr", "r")], 2)
    board = host.read("/pendu/board")
    mended = ok(host.patch(f"{SEASONS}/{number}", {"left_out": ["FORRÊT"]}))
    assert (mended["title"], mended["left_out"]) == ("Un", ["forrêt"])
    assert ok(host.patch(f"{SEASONS}/{number}", {"title": "Deux"}))["left_out"] == ["forrêt"]
    assert host.read("/room")["season"]["title"] == "Deux"

    assert [word["word"] for word in report(host)["words"]] == ["sabot"]
    assert marks_in_the_csv(host) == {"name": ["sabot"], "Ada": ["0"]}
    record = host.read("/host/players/Ada/contests")
    figures = [record["items"][0][field] for field in ("word_total", "tried", "right")]
    assert (figures, record["to_review"]) == ([1, 1, 1], [])
    assert host.read("/pendu/board") == board

    refused = host.patch(f"{SEASONS}/{number}", {"left_out": ["sabot", "inconnu"]})
    assert (refusal(refused)[0], "inconnu" in refused.json()["detail"]) == (422, True)
    ok(host.patch(f"{SEASONS}/{number}", {"left_out": []}))
    assert to_review(host) == ["forrêt"]


def test_a_deleted_contest_goes_from_every_list_and_free_play_opens(host):
    ada = host.session("Ada")
    ada.play("/casino/slots/spin")
    balance = ada.balance
    past = launch(host, ["où"])
    take_part(ada, wrong, 1)
    current = launch(host, ["là"])
    take_part(ada, wrong, 1)
    for number in (past, current):
        assert host.delete(f"{SEASONS}/{number}").status_code == 204
        for path in ("/host/pendu/report", "/host/results", "/pendu/board", "/host/pendu/games"):
            assert refusal(host.get(path, params={"season": number})) == (404, "not_found")
        assert refusal(host.delete(f"{SEASONS}/{number}")) == (404, "not_found")
    assert [season["number"] for season in host.read_all("/seasons")] == [4, 1]
    assert host.read("/host/players/Ada/contests") == {"items": [], "next": None, "to_review": []}
    assert (ada.play(GAMES)["clue"], ada.balance) == (None, balance)
    assert refusal(host.delete(f"{SEASONS}/4")) == (409, "not_a_contest")
