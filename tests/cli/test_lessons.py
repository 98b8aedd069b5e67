"""The commands and the terminal game in a lesson: stalls, word contests and their results."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.site import one_line_error

pytestmark = pytest.mark.one_database

IN_THE_ROOM = ("--room", "salle")
WORDS = "Mot;Indice\nsœur;La fille de <mes> parents\nNoël;=1+1\nR2-D2;Un robot\n"


@pytest.fixture
def host(api):
    return api.new_room(seed="lundi", rules={"pendu": {"allowed_penalties": 0}})


@pytest.fixture
def as_ada(kermesse, relay, monkeypatch):
    """Runs a command that asks for Ada's password."""
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)

    def run(command, *arguments, typed=()):
        keys = "".join(f"{line}\n" for line in ("Ada", *typed))
        ended = kermesse(command, "--url", f"{relay.url}/rooms/salle", *arguments, stdin=keys)
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return run


def test_stalls_are_chosen_at_creation_and_changed_later(api, kermesse):
    kermesse("room", "create", "6b", "--stalls", "duel, pendu")
    assert api.read("/rooms/6b/room")["stalls"] == ["pendu", "duel"]
    kermesse("room", "set", "6b", "--stalls", "slots")
    for wrong in "poker", "":
        error = one_line_error(kermesse("room", "set", "6b", "--stalls", wrong))
        assert "among slots, roulette, pendu, duel" in error
    assert api.read("/rooms/6b/room")["stalls"] == ["slots"]


def test_a_word_contest_from_a_file_is_played_verified_and_exported(host, kermesse, file, as_ada):
    kermesse("room", "set", "salle", "--stalls", "pendu")
    host.session("Absent")
    started = kermesse("new-season", "--words", file(WORDS), "--yes", *IN_THE_ROOM)
    assert started.stdout == "The room salle is now in season 2, words: 2\n"
    assert 'line 4: left out: "R2-D2"' in started.stderr

    screen = as_ada("play", typed=["1", "d", "noel", "c", "d", "noel", "q"])
    for shown in (
        "Concours au pendu : 2 mots à trouver.",
        "  1  Pendu\n  q  Quitter\n",
        "Définition : La fille de <mes> parents\n",
        "Mot 2 sur 2",
        "« sœur »",
        "« Noël »",
        "   1  Ada  1 mot, 0 pénalité\n",
    ):
        assert shown in screen
    assert "€" not in screen
    assert "2  pendu games: commitment and every move" in as_ada("verify", "Ada")

    exported = kermesse("export", "--by", "pendu", "--output", "résultats.csv", *IN_THE_ROOM)
    served = host.get("/host/results?by=pendu").content
    assert (exported.stdout, file("").with_name("résultats.csv").read_bytes()) == ("", served)
    assert served.decode().splitlines()[1:] == [
        "1;Ada;1;0;2;1;1;;raté;0",
        ";Absent;0;0;0;0;0;Absent;;",
    ]


def test_a_list_that_is_too_long_starts_nothing(host, kermesse, file):
    words = "".join(f"mot{a}{b}\n" for a in "abcdefghijklmno" for b in "abcdefghijklmno")
    refused = kermesse("new-season", "--words", file(words), "--yes", *IN_THE_ROOM)
    assert "1 to 200 words, and this list has 225" in refused.stderr.partition("Error: ")[2]
    assert host.read("/room")["season"]["number"] == 1


def test_a_season_keeps_wallets_ends_now_and_is_reopened(host, kermesse):
    ada = host.session("Ada")
    kermesse("set-balance", "Ada", 7, *IN_THE_ROOM)
    kermesse("new-season", "--keep-balances", "--yes", *IN_THE_ROOM)
    assert ada.balance == "7.00"
    assert "was in season 2 until" in kermesse("end-season", *IN_THE_ROOM).stdout
    assert refusal(ada.post("/pendu/games")) == (409, "season_over")

    before = datetime.now(UTC).replace(microsecond=0)
    kermesse("end-season", "--in-minutes", 5, *IN_THE_ROOM)
    moved_at = datetime.fromisoformat(ada.read("/room")["season"]["ends_at"]) - timedelta(minutes=5)
    assert before <= moved_at <= datetime.now(UTC)
    assert ada.post("/pendu/games").is_success


def test_slips_are_appended_to_a_private_file_that_excel_reads(host, kermesse, file, tmp_path):
    slips = tmp_path / "fiches.csv"
    kermesse("room", "set", "salle", "--closed")
    for roster in "Léa", "Léa\nNoé":
        assert kermesse("add-players", file(roster), "--output", slips, *IN_THE_ROOM).stdout == ""
    assert (slips.read_text().count("\ufeff"), slips.stat().st_mode & 0o777) == (1, 0o600)
    lines = [line.split(";") for line in slips.read_text("utf-8-sig").splitlines()]
    assert [host.holding(None).sign_in(*line).read("/me")["name"] for line in lines] == [
        "Léa",
        "Noé",
    ]

    slips.write_text("Léa;kmzbh-xpcsv\n", "utf-16")
    for output, cause in (slips, "UTF-8"), (tmp_path / "nowhere" / "x", "cannot write"):
        refused = kermesse("add-players", file("Zoé"), "--output", output, *IN_THE_ROOM)
        assert (refused.stdout, cause in refused.stderr.partition("Error: ")[2]) == ("", True)
    assert host.read("/players")["total"] == 2


def test_a_spelling_contest_has_its_title_and_is_read_as_the_options_say(host, kermesse, file):
    start = ["new-season", "--yes", "--title", "Dictée 3", "--spelling", *IN_THE_ROOM]
    words = ["--words", file("sabot,clog, hoof\nnavet,turnip")]
    assert "sabot" in kermesse(*start, *words).stderr.partition("Error")[2]
    run = kermesse(*start, *words, "--columns", "word,clue")
    assert run.stdout == 'The room salle is now in season 2 "Dictée 3", words to spell: 2\n'
    season = host.read("/room")["season"]
    assert (season["title"], season["spelling"]) == ("Dictée 3", True)
    assert host.read("/host/pendu/words")["items"][0] == {"word": "sabot", "clue": "clog, hoof"}


def test_an_ended_season_is_reopened_with_no_limit(host, kermesse):
    kermesse("end-season", *IN_THE_ROOM)
    assert (
        kermesse("end-season", "--never", *IN_THE_ROOM).stdout == "The room salle is in season 1\n"
    )
    assert host.read("/room")["season"]["ends_at"] is None
