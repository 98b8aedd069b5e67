"""The commands on rooms and seasons, beside a running service."""

import re
from datetime import datetime, timedelta

import pytest

from tests.support.api import Api, refusal
from tests.support.site import KERMESSE, one_line_error
from tests.support.terminal import Terminal

IN_A_ROOM = [
    ["set-password", "Ada"],
    ["set-balance", "Ada", "5"],
    ["rename-player", "Ada", "Eve"],
    ["delete-player", "Ada"],
    ["new-season", "--yes"],
    ["end-season"],
    ["reward", "Ada", "5", "--reason", "Bravo"],
    ["export"],
]
MAY_CREATE_MAIN = [["add-players", "file.txt"], ["import-scores", "file.txt"], ["play"]]
NAMING_A_ROOM = [
    *([*command, "--room"] for command in IN_A_ROOM + MAY_CREATE_MAIN),
    ["room", "set", "--closed"],
    ["room", "key"],
    ["room", "delete", "--yes"],
]


def next_word(player):
    return player.play(f"/pendu/games/{player.play('/pendu/games')['id']}/forfeit")["word"]


def test_a_room_is_served_at_once_with_its_choices_and_its_key(api, kermesse, file):
    rules, words = file("slots.stake = 2.5", "r.toml"), file("manège\nr2d2\n")
    choices = ["--title", "La 6e B", "--closed", "--rules", rules, "--words", words]
    run = kermesse("room", "create", "6b", *choices, "--seed", "42", root_path="/jeux")
    assert " /jeux/rooms/6b/\n" in run.stdout
    assert 'line 2: left out: "r2d2"' in run.stderr
    ada = Api(api.client, run.stdout.split()[-1], "/rooms/6b").session("Ada")
    spin = ada.play("/casino/slots/spin")
    assert (spin["stake"], spin["reels"], next_word(ada)) == ("2.50", [5, 5, 1], "manège")
    assert kermesse("room", "list").stdout.splitlines() == [
        "main  Kermesse (open, season 1)",
        "6b    La 6e B (closed, seeded, no self-deletion, season 1)",
    ]


def test_room_set_changes_what_is_named_and_can_undo_each_choice(api, kermesse):
    host = api.new_room(closed=True, rules={"slots": {"stake": 7}}, words=["xyzzy"])
    ada = host.session("Ada")

    def state():
        room, stake = ada.read("/room"), ada.read("/rules")["slots"]["stake"]
        return room["title"], room["closed"], stake, next_word(ada) == "xyzzy"

    kermesse("room", "set", "salle", "--title", "Fête")
    assert state() == ("Fête", True, "7.00", True)
    kermesse("room", "set", "salle", "--open", "--server-rules")
    assert state() == ("Fête", False, "1.00", True)
    kermesse("room", "set", "salle", "--server-words")
    assert state() == ("Fête", False, "1.00", False)


def test_a_new_key_ends_the_earlier_one(api, kermesse):
    host = api.new_room()
    key = kermesse("room", "key", "salle").stdout.split()[-1]
    assert refusal(host.get("/host/players")) == (401, "not_signed_in")
    assert host.holding(key).read("/host/players")["items"] == []


def test_a_room_too_large_for_one_step_is_reset_then_deleted_with_no_server(site, kermesse, file):
    kermesse("room", "create", "big")
    kermesse("import-scores", file("".join(f"P{n};5\n" for n in range(2100))), "--room", "big")
    assert kermesse("new-season", "--room", "big", "--yes").returncode == 0
    assert site.sql("SELECT balance_cents, count(*) FROM players GROUP BY 1") == [(10000, 2100)]
    assert kermesse("room", "delete", "big", "--yes").stdout == "The room big is deleted\n"
    assert (site.sql("SELECT slug FROM rooms"), site.sql("SELECT * FROM players")) == (
        [("main",)],
        [],
    )


def test_a_contest_has_its_length_and_games_and_exports_as_the_route_does(api, ada, kermesse):
    host = api.new_room()
    host.session("Zoé").play("/casino/slots/spin")
    run = kermesse("new-season", "--minutes", 20, "--games", 3, "--room", "salle", "--yes")
    assert run.stdout.startswith("The room salle is now in season 2 until ")
    season = host.read("/room")["season"]
    start, end = (datetime.fromisoformat(season[key]) for key in ("started_at", "ends_at"))
    assert (end - start, season["games_each"]) == (timedelta(minutes=20), 3)
    assert api.read("/room")["season"]["number"] == 1
    for options, query in ([], ""), (["--season", 1], "?season=1"):
        served = host.get(f"/host/results{query}").content.decode().replace("\r\n", "\n")
        assert kermesse("export", "--room", "salle", *options).stdout == served
        assert "Zoé" in served


@pytest.mark.one_database
def test_nothing_is_lost_without_a_yes(site, api, kermesse):
    host = api.new_room()
    for command in ["room", "delete", "salle"], ["new-season", "--room", "salle"]:
        error = one_line_error(kermesse(*command, stdin="y\n"))
        assert "add --yes" in error
        assert "the room salle" in error
        with Terminal([*KERMESSE, *command], site.environment()) as terminal:
            terminal.answer("the room salle (salle; players: 0)? [y/N]", "")
            assert terminal.exit_status() == 1
    assert host.read("/room")["season"]["number"] == 1


@pytest.mark.one_database
def test_what_is_refused_is_named_in_one_line_and_changes_nothing(api, kermesse, file):
    api.new_room()
    before = kermesse("room", "list").stdout
    rules, empty = file("slots.steak = 2", "r.toml"), file("")
    for command, cause in [
        (["create", "6e B"], "a-z, 0-9 and -"),
        (["create", "salle"], "the room salle exists already"),
        (["create", "new", "--seed", ""], "A seed has 1 to 200"),
        (["create", "new", "--title", "a\x1b[2J"], "A title has"),
        (["create", "new", "--rules", rules], 'r.toml: [slots] has no key "steak"'),
        (["create", "new", "--words", empty], "file.txt: the file has no usable word"),
        (["set", "salle", "--closed", "--words", "nowhere"], "nowhere: the file cannot be read"),
        (["set", "salle", "--rules", rules, "--server-rules"], "--rules or --server-rules"),
        (["set", "salle"], "no option says what to change"),
        (["delete", "main"], "main room cannot be deleted"),
    ]:
        assert cause in one_line_error(kermesse("room", *command))
    assert "no season 2" in one_line_error(kermesse("export", "--season", 2))
    assert kermesse("room", "list").stdout == before


@pytest.mark.one_database
def test_an_unknown_room_is_named_by_every_command(api, kermesse, file):
    file("Nom;Argent\nAda;5\n")
    for command in NAMING_A_ROOM:
        run = kermesse(*command, "6\x1bc")
        assert (run.returncode, run.stdout) == (1, "")
        assert re.search(r'no room "6\\x1bc": see \S*kermesse room list\n$', run.stderr)


@pytest.mark.one_database
def test_no_command_on_existing_data_creates_anything_in_the_wrong_folder(site, kermesse, file):
    file("Nom;Argent\nAda;5\n")
    for command in [["room", "list"], *IN_A_ROOM, *([*each, "6b"] for each in NAMING_A_ROOM)]:
        run = kermesse(*command)
        assert run.returncode == 1
        assert "there is no database" in run.stderr
    assert list(site.folder.iterdir()) == []


@pytest.mark.one_database
def test_a_room_s_privacy_is_chosen_at_creation_and_changed_later(api, kermesse):
    def privacy():
        shown = api.read("/rooms/6b/room")
        return shown["boards"], shown["self_deletion"]

    kermesse("room", "create", "6b", "--boards", "hosts", "--no-self-deletion")
    kermesse("room", "set", "6b", "--title", "6e B")
    assert privacy() == ("hosts", False)
    assert "boards for hosts, no self-deletion" in kermesse("room", "list").stdout
    kermesse("room", "set", "6b", "--boards", "default", "--self-deletion")
    assert privacy() == (None, True)


@pytest.mark.one_database
def test_a_room_s_words_are_read_as_the_options_say(api, kermesse, file):
    kermesse("room", "create", "6b", "--words", file("cat=chat"), "--columns", ",word")
    assert next_word(Api(api.client, api.host.token, "/rooms/6b").session("Ada")) == "chat"
    assert "go with --words" in one_line_error(kermesse("room", "set", "6b", "--no-header"))
