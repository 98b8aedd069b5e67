"""The commands of the pages on bots and on testing, as written but for the port."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.pages import Page
from tests.support.site import ROOT, Server

BOT, TESTING = Page("bot.md"), Page("testing.md")
SEED_OF = {outcome: seed for seed, outcome in TESTING.rows("| Seed")}

needs_tools = pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("openssl")), reason="curl or openssl is missing"
)


def follow(tmp_path, start, *steps):
    """Starts the server as the page does, then gives what each step prints in that same shell."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "examples",
        "TMPDIR": str(tmp_path),
        "no_proxy": "127.0.0.1",
    }
    start = start.replace("serve &", "serve --port 0 &") + "export -p >exported; wait"
    with closing(Server(["sh", "-c", start], environment, tmp_path / "log")) as server:
        server.wait_until_ready()
        scripts = [step.replace("http://127.0.0.1:8000", server.url) for step in steps]
        return [
            subprocess.check_output(["sh", "-ec", f". ./exported\n{script}"], text=True, timeout=60)
            for script in scripts
        ]


@needs_tools
def test_the_bot_page(tmp_path):
    start, chat = BOT.code("sh")
    programs = [f"python - <<'END'\n{code}END" for code in BOT.code("python")]
    chatted, replied, shared, rewarded = follow(tmp_path, start, chat, *programs)
    assert [rewarded] == BOT.code("text")
    replies = [line for line in chatted.splitlines() if not line.startswith("📣")]
    balance, spin, bet, game, guess, battle, turn = replies
    assert balance == replied.strip() == "Vous avez 100,00 €."
    assert re.match(r"\d - \d - \d : ", spin)
    assert re.match(r"Le \d+ sort", bet)
    assert game.startswith("Niveau 1")
    assert "« e »" in guess
    assert "50 points de vie" in battle
    assert turn.startswith("Vous infligez")
    assert "« e »" in shared


@needs_tools
def test_the_tournament_ranks_two_copies_of_a_bot_alike(tmp_path):
    *_, played, ranking = follow(tmp_path, *Page("tournament.md").code("sh"))
    assert played.count("Le mot était") == 40
    labels, ada, alan = ranking.lstrip("\ufeff").splitlines()
    assert labels == "rank;name;score;penalties"
    assert re.fullmatch(r"1;Ada;\d+;\d+", ada)
    assert alan == ada.replace("Ada", "Alan")
    assert "KERMESSE_HOST_KEY" not in (tmp_path / "exported").read_text()


@needs_tools
def test_the_testing_page_can_be_run_again_and_again(tmp_path):
    start, test = TESTING.code("sh")
    assert follow(tmp_path, start, test, test) == TESTING.code("text") * 2


def test_the_search_gives_the_seeds_of_the_table():
    (search,) = TESTING.code("pycon")
    session = doctest.DocTestParser().get_doctest(search, {}, "testing.md", None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0
    assert re.findall(r"^'(\d+)'$", search, re.M) == list(SEED_OF.values())


def players_of(server, outcome):
    host = server.api.new_room(f"seed-{SEED_OF[outcome]}", seed=SEED_OF[outcome])
    return [host.session("Ada"), host.holding(None).sign_up("Grace")]


def test_the_seed_of_a_jackpot(server):
    for player in players_of(server, "the first spin is a jackpot"):
        assert player.play("/casino/slots/spin")["payout"] == "500.00"


def test_the_seed_of_a_17(server):
    for number, player in enumerate(players_of(server, "the first bet draws 17"), start=17):
        assert player.play("/casino/roulette/bets", {"stake": 1, "number": number})["drawn"] == 17


@pytest.mark.parametrize("status", ["won", "lost"])
def test_the_seeds_of_a_duel(server, status):
    for player in players_of(server, f"the first duel is {status} by attacking only"):
        battle = player.play("/rpg/battles")
        turns = f"/rpg/battles/{battle['id']}/turns"
        while battle["status"] == "playing":
            battle = player.play(turns, {"action": "attack"})["battle"]
        assert battle["status"] == status


def test_the_rules_for_an_empty_wallet(server):
    choices = json.loads("{" + re.search(r'`("rules".*)`', TESTING.text)[1] + "}")
    assert server.api.new_room("vide", **choices).session("Ada").balance == "0.00"
