"""One pupil's contests over a term."""

import pytest

from tests.support.api import refusal

GAMES, SEASONS = "/pendu/games", "/host/seasons"
LONG_AGO = {"ends_at": "2000-01-01T00:00:00Z"}


def launch(host, title, word):
    host.play(SEASONS, {"title": title, "spelling": True, "words": [{"word": word, "clue": "?"}]})


def write(pupil, *words):
    game = pupil.post(GAMES).headers["Location"]
    for word in words:
        pupil.play(f"{game}/guesses", {"word": word})
    return game


def record_of(host, name):
    return host.read_all(f"/host/players/{name}/contests")


@pytest.fixture
def host(api):
    return api.new_room(closed=True)


def test_it_gives_each_contest_with_its_rank_words_and_absences(host):
    ada, bob = host.session("Ada"), host.session("Bob")
    launch(host, "Un", "où")
    write(ada, "ou", "où")
    write(bob, "Où")
    host.play(SEASONS)
    launch(host, "Deux", "là")
    write(bob, "là")
    launch(host, "Trois", "dû")
    write(bob, "dû")
    ada.play(f"{write(ada, 'du')}/forfeit")

    record = record_of(host, "Ada")
    figures = ("season", "title", "is_over", "rank", "score", "penalties")
    assert [tuple(map(each.get, figures)) for each in record] == [
        (5, "Trois", False, 2, 0, 0),
        (4, "Deux", True, None, 0, 0),
        (2, "Un", True, 2, 1, 1),
    ]
    told = ("word", "status", "penalties", "typed")
    assert [[tuple(map(word.get, told)) for word in each["words"]] for each in record] == [
        [("dû", "abandoned", 1, ["du"])],
        [],
        [("où", "won", 1, ["ou", "où"])],
    ]
    first = host.read("/host/players/Ada/contests", limit=2)
    assert host.read("/host/players/Ada/contests", cursor=first["next"])["items"] == record[2:]
    assert refusal(host.get("/host/players/Eve/contests")) == (404, "not_found")


def test_a_pupil_has_missed_only_what_others_played_after_their_enrolment(host):
    ada = host.session("Ada")
    launch(host, "Remplacé", "où")
    write(ada, "où")
    launch(host, "Jamais joué", "dû")
    launch(host, "Terminé", "là")
    write(ada, "là")
    host.session("Pendant")
    host.patch("/host/seasons/current", LONG_AGO)
    host.session("Après")
    assert [each["title"] for each in record_of(host, "Ada")] == ["Terminé", "Remplacé"]
    assert [each["title"] for each in record_of(host, "Pendant")] == ["Terminé"]
    assert record_of(host, "Après") == []
    table = host.get("/host/results", params={"by": "pendu"}).text
    assert ("Pendant" in table, "Après" in table) == (True, False)


@pytest.mark.one_database
def test_the_current_contest_is_over_from_its_end_until_it_is_reopened(host):
    launch(host, "Un", "où")
    write(host.session("Ada"), "où")
    for change, is_over in ((LONG_AGO, True), ({"ends_at": "2099-01-01T00:00:00Z"}, False)):
        host.patch("/host/seasons/current", change)
        assert [each["is_over"] for each in record_of(host, "Ada")] == [is_over]


@pytest.mark.one_database
def test_a_word_stays_to_review_until_it_is_spelt_right_in_a_spelling_contest(host):
    def to_review():
        return host.read("/host/players/Ada/contests", limit=1)["to_review"]

    ada = host.session("Ada")
    launch(host, "Un", "où")
    write(ada, "ou", "où")
    host.play(SEASONS, {"words": ["où"]})
    write(ada, "ou")
    launch(host, "Pas atteint", "où")
    write(ada)
    assert to_review() == [{"word": "où", "clue": "?", "typed": ["ou", "où"]}]
    told = [
        (each["tried"], each["right"], each["words"][0]["right"]) for each in record_of(host, "Ada")
    ]
    assert told == [(0, 0, None), (1, 1, True), (1, 0, False)]
    launch(host, "Deux", "Où")
    write(ada, "où")
    assert to_review() == []
