import os
import subprocess
import sys

import httpx

from examples import pendu_solver
from tests.support.relay import Relay, lose
from tests.support.site import ROOT


def solve(*arguments):
    command = [sys.executable, ROOT / "examples/pendu_solver.py", *arguments]
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def test_it_wins_its_way_up_the_levels(server):
    ada = server.api.new_room("niveaux", seed="42").session("Ada")
    run = solve(f"{server.url}/rooms/niveaux", "--games", "6", "--token", ada.token)
    verdicts = [line.partition(" !")[0] for line in run.stdout.splitlines()]
    assert verdicts == [f"Niveau {level}. Gagné" for level in (1, 2, 3, 4, 5, 5)], run.stderr
    games = ada.read_all("/pendu/games")
    assert [game["status"] for game in games] == ["won"] * 6
    # It reads the mask: letters by frequency alone would miss far more.
    assert sum(game["penalties"] for game in games) <= 12


def test_it_ends_games_whose_word_it_does_not_know_and_outlives_a_lost_answer(server, capsys):
    ada = server.api.new_room("inconnus", words=["l'œil-de-bœuf du wigwam"]).session("Ada")
    headers = {"Authorization": f"Bearer {ada.token}"}
    with Relay(server.api.client) as relay:
        relay.on("/rooms/inconnus/pendu/games", lose)
        url = f"{relay.url}/rooms/inconnus"
        with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:
            pendu_solver.play(client, games=2)
    assert capsys.readouterr().out.count("Niveau 1. Perdu !") == 2
    assert [game["status"] for game in ada.read_all("/pendu/games")] == ["lost", "lost"]


def test_it_says_why_it_was_refused(server):
    server.api.new_room("fermee", closed=True)
    run = solve(f"{server.url}/rooms/fermee")
    assert run.returncode == 1
    assert "sign_up_closed" in run.stderr
