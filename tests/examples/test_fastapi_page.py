"""The code and commands of docs/fastapi.md, as written but for the port."""

import json
import os
import shutil
import subprocess
import sys
from decimal import Decimal

import httpx
import pytest

from tests.support.api import refusal
from tests.support.pages import Page

PAGE = Page("fastapi.md")
SERVE_THE_TOSS, CURL, SERVE_THE_SITE, UVICORN = PAGE.code("sh")


@pytest.fixture(autouse=True)
def _the_pages_files(tmp_path):
    for name, code in zip(
        ("toss.py", "guess.py", "fair.py", "test_fair.py"), PAGE.code("python"), strict=True
    ):
        (tmp_path / name).write_text(code, encoding="utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_its_coin_toss_pays_the_side_called(sqlite_site):
    server = sqlite_site.serve(*SERVE_THE_TOSS.split()[-2:])
    ada = server.api.sign_up("Ada")
    environment = os.environ | {"URL": server.url, "TOKEN": ada.token, "no_proxy": "127.0.0.1"}
    tossed = json.loads(subprocess.check_output(["sh", "-c", CURL], env=environment, timeout=60))
    assert tossed.keys() == json.loads(PAGE.code("json")[0]).keys()
    assert ada.balance == {"pile": "102.00", "face": "98.00"}[tossed["result"]["side"]]


def test_its_number_is_found_or_told_within_five_tries(sqlite_site):
    ada = sqlite_site.serve("--app", "guess:games").api.sign_up("Ada")
    hand, low, high = ada.play("/devine"), 1, 100
    assert refusal(ada.post(f"/devine/{hand['id']}?number=0")) == (409, "illegal_move")
    while hand["status"] == "playing":
        number = (low + high) // 2
        hand = ada.play(f"/devine/{hand['id']}?number={number}")
        low, high = (number + 1, high) if hand["result"].get("hint") == "plus" else (low, number)
    assert hand["version"] <= 5
    assert ada.balance == ("104.00" if hand["result"]["secret"] == number else "98.00")


def test_its_site_opens_the_play_page_signed_in(sqlite_site):
    server = sqlite_site.serve(*SERVE_THE_SITE.split()[2:])
    way_in = httpx.URL(server.url).join("/jouer")
    page = httpx.get(way_in, follow_redirects=True, trust_env=False)
    assert (page.status_code, page.url.path) == (200, "/jeux/")
    assert server.api.holding(page.url.fragment.removeprefix("token=")).read("/me")["name"] == "Ada"


def test_its_site_plays_for_its_user_and_pays_one_gift_a_day(sqlite_site):
    server = sqlite_site.serve(*SERVE_THE_SITE.split()[2:])
    with httpx.Client(base_url=httpx.URL(server.url).join("/"), trust_env=False) as site:
        rolled, paid, again = map(site.post, ("/de", "/cadeau", "/cadeau"))
    assert Decimal(paid.json()["entries"][0]["balance"]) == Decimal(rolled.json()["balance"]) + 10
    assert refusal(again) == (409, "already_settled")


def test_its_tests_pass():
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "test_fair.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, " 2 passed" in run.stdout) == (0, True), run.stdout


def test_plain_uvicorn_serves_the_games(sqlite_site):
    assert sqlite_site.uvicorn(*UVICORN.split()[1:]).api.sign_up("Ada").balance == "100.00"
