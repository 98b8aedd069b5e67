"""docs/class.md, followed as a teacher would: its commands in a shell, on a real terminal."""

import csv
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.api import PASSWORD, Api, refusal
from tests.support.pages import Page
from tests.support.site import ROOT
from tests.support.terminal import Terminal

PAGE = Page("class.md")
# The move to a new computer starts in a browser, and is tested with the host's page.
SERVE, _, LESSON = PAGE.code("sh")
CREATE, ADD, CONTEST, EXPORT = LESSON.splitlines()

pytestmark = pytest.mark.one_database


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


def test_the_page_leads_from_a_spreadsheet_to_the_results_and_beyond(site, kermesse, monkeypatch):
    environment = site.environment()
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"

    def run(command, *answers):
        with Terminal(["sh", "-c", command], environment) as terminal:
            for prompt, typed in answers:
                terminal.answer(prompt, typed)
            assert terminal.exit_status() == 0, terminal.screen
        return terminal.screen

    # The one change: a test listens on loopback alone, and has no browser to open.
    monkeypatch.setenv("BROWSER", "true")
    server = site.serve(*SERVE.replace("0.0.0.0", "127.0.0.1").split()[2:])
    shutil.copy(ROOT / "examples/6b.csv", ".")
    Path("mots.csv").write_text(PAGE.code("csv")[0], encoding="utf-8")
    run(CREATE)
    assert "4/4" in run(ADD)
    with Path("6b.csv").open("a", encoding="utf-8") as roster:
        roster.write("ROY;Zoé;\n")
    run(ADD)
    slips = dict(table("slips.csv"))
    assert len(slips) == len(table("slips.csv")) == 5

    path = re.search(r"http://ADDRESS:8000(\S+)/`", PAGE.text)[1]
    room = Api(server.api.client, prefix=path)
    assert "<html" in room.get("/hote").text
    assert refusal(room.get("/players")) == (401, "not_signed_in")
    lea = {name: room.sign_in(name, password) for name, password in slips.items()}["Léa MARTIN"]
    assert refusal(lea.post("/casino/slots/spin")) == (403, "stall_closed")

    run(CONTEST, ("[y/N]", "y"))
    for _ in range(2):
        game = lea.play("/pendu/games")
        move = ("guesses", {"word": "soeur"}) if "fille" in game["clue"] else ("forfeit", None)
        lea.play(f"/pendu/games/{game['id']}/{move[0]}", move[1])
    run(EXPORT)
    heading, first, *absent = table("results.csv")
    assert (heading[-2:], first[:2], first[-2:]) == (
        ["sœur", "Noël"],
        ["1", "Léa MARTIN"],
        ["0", "raté"],
    )
    assert [row[0] for row in absent] == [""] * 4

    password, rename, remove, end, reopen, past, erase, seeded = (
        command for _, command in PAGE.rows("| To |")
    )
    run(remove, ("[y/N]", "y"))
    for command in password, rename, end:
        assert kermesse(*shlex.split(command)[1:], stdin=PASSWORD).returncode == 0
    lea = room.sign_in("Léa MARTIN")
    assert refusal(lea.post("/rpg/battles")) == (409, "season_over")
    assert kermesse(*reopen.split()[1:], "--yes").returncode == 0
    lea.play("/rpg/battles")
    run(past)
    _, still_first, *absent = table("results.csv")
    assert still_first[-2:] == first[-2:]
    assert {row[1] for row in absent} == {"Jean-Luc N'GOLO", "Noah BENALI", "Zoé ROY"}
    assert "Delete the room 6b (6e B; players: 4)?" in run(erase, ("[y/N]", "y"))
    assert refusal(room.get("/room")) == (404, "not_found")

    run(seeded)
    words = [f"mot{letter}" for letter in "abcdefgh"]
    room.host.play("/host/seasons", {"words": words})
    orders = set()
    for name in "Léa", "Noé", "Zoé":
        pupil = room.sign_in(name, room.host.play("/host/players", {"name": name})["password"])
        games = (pupil.play("/pendu/games") for _ in words)
        orders.add(tuple(pupil.play(f"/pendu/games/{g['id']}/forfeit")["word"] for g in games))
    assert [sorted(order) for order in orders] == [words]
