"""The code and commands of docs/fastapi.md, as written but for the port."""

import json
import os
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.pages import Page

PAGE = Page("fastapi.md")
SERVE_THE_TOSS, CURL, SERVE_THE_SITE, UVICORN = PAGE.code("sh")


@pytest.fixture(autouse=True)
def _the_pages_files(tmp_path):
    for name, code in zip(("toss.py", "fair.py", "test_fair.py"), PAGE.code("python"), strict=True):
        (tmp_path / name).write_text(code, encoding="utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_its_coin_toss_pays_the_side_called(sqlite_site):
    server = sqlite_site.serve(*SERVE_THE_TOSS.split()[2:])
    ada = server.api.sign_up("Ada")
    environment = os.environ | {"URL": server.url, "TOKEN": ada.token, "no_proxy": "127.0.0.1"}
    tossed = json.loads(subprocess.check_output(["sh", "-c", CURL], env=environment, timeout=60))
    assert tossed.keys() == json.loads(PAGE.code("json")[0]).keys()
    assert ada.balance == {"pile": "102.00", "face": "98.00"}[tossed["result"]["side"]]


def test_its_site_opens_the_play_page_signed_in(sqlite_site):
    server = sqlite_site.serve(*SERVE_THE_SITE.split()[2:])
    way_in = httpx.URL(server.url).join("/jouer")
    page = httpx.get(way_in, follow_redirects=True, trust_env=False)
    assert (page.status_code, page.url.path) == (200, "/jeux/")
    assert server.api.holding(page.url.fragment.removeprefix("token=")).read("/me")["name"] == "Ada"


def test_its_tests_pass():
    command = [sys.executable, "-m", "pytest", "test_fair.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, " 2 passed" in run.stdout) == (0, True), run.stdout


def test_plain_uvicorn_serves_the_games(sqlite_site):
    assert sqlite_site.uvicorn(*UVICORN.split()[1:]).api.sign_up("Ada").balance == "100.00"
