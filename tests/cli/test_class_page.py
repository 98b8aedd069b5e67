"""docs/class.md, followed as a teacher would: its five commands in a shell, on a real terminal."""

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
CREATE, ADD, SERVE, CONTEST, EXPORT = "".join(PAGE.code("sh")).splitlines()


@pytest.fixture
def site(sqlite_site):
    return sqlite_site


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


def test_the_page_leads_from_a_spreadsheet_to_the_results_and_beyond(site, kermesse):
    environment = site.environment()
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"

    def run(command, *answers):
        with Terminal(["sh", "-c", command], environment) as terminal:
            for prompt, typed in answers:
                terminal.answer(prompt, typed)
            assert terminal.exit_status() == 0, terminal.screen
        return terminal.screen

    shutil.copy(ROOT / "examples/6b.csv", ".")
    run(CREATE)
    assert "4/4" in run(ADD)
    slips = dict(table("slips.csv"))
    assert (len(slips), next(iter(slips))) == (4, PAGE.code("csv")[0].split(";")[0])

    # The one change: a test listens on loopback alone.
    server = site.serve(*SERVE.replace("0.0.0.0", "127.0.0.1").split()[2:])
    path = re.search(r"http://ADDRESS:8000(\S+)/`", PAGE.text)[1]
    room = Api(server.api.client, prefix=path)
    assert "<html" in room.get("/").text
    assert refusal(room.get("/players")) == (401, "not_signed_in")
    pupils = {name: room.sign_in(name, password) for name, password in slips.items()}
    lea = pupils["Léa MARTIN"]
    lea.play("/casino/slots/spin")

    run(CONTEST, ("[y/N]", "y"))
    assert (lea.balance, lea.read("/me")["games_left"]) == ("100.00", {"pendu": 3, "rpg": 3})
    balance = lea.play("/casino/roulette/bets", {"stake": 5, "number": 7})["balance"]
    run(EXPORT)
    results = table("results.csv")
    assert results[0][:5] == ["rank", "name", "balance", "pendu_score", "duel_score"]
    assert {row[1]: row[2] for row in results[1:]} == dict.fromkeys(slips, "100,00") | {
        "Léa MARTIN": balance.replace(".", ",")
    }

    add, password, rename, remove, words, reopen, past, erase = (
        command for _, command in PAGE.rows("| To |")
    )
    with Path("6b.csv").open("a", encoding="utf-8") as roster:
        roster.write("ROY;Zoé;\n")
    Path("mots.txt").write_text("manège\n", encoding="utf-8")
    run(add)
    *earlier, newcomer = table("slips.csv")
    assert (dict(earlier), room.sign_in(*newcomer).read("/me")["name"]) == (slips, "Zoé ROY")
    for command in password, rename, remove, words, f"{reopen} --yes":
        assert kermesse(*shlex.split(command)[1:], stdin=PASSWORD).returncode == 0
    lea = room.sign_in("Léa MARTIN")
    assert lea.play(f"/pendu/games/{lea.play('/pendu/games')['id']}/forfeit")["word"] == "manège"
    run(past)
    assert {row[1]: row[2] for row in table("results.csv")[1:]} == {
        "Léa MARTIN": balance.replace(".", ","),
        **dict.fromkeys(["Jean-Luc N'GOLO", "Noah BENALI", "Zoé ROY"], "100,00"),
    }
    assert "Delete the room 6b (La kermesse des 6e B; players: 4)?" in run(erase, ("[y/N]", "y"))
    assert refusal(room.get("/room")) == (404, "not_found")
