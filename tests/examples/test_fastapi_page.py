"""The code and commands of docs/fastapi.md, as written but for the port."""

import subprocess
import sys

import pytest

from tests.support.pages import Page

PAGE = Page("fastapi.md")


@pytest.fixture(autouse=True)
def _the_pages_files(tmp_path):
    for name, code in zip(("fair.py", "test_fair.py"), PAGE.code("python"), strict=True):
        (tmp_path / name).write_text(code, encoding="utf-8")


def test_its_tests_pass():
    command = [sys.executable, "-m", "pytest", "test_fair.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, " 2 passed" in run.stdout) == (0, True), run.stdout


def test_its_commands_serve_the_games(sqlite_site):
    plain, mounted = (command.split()[1:] for command in PAGE.code("sh"))
    token = sqlite_site.uvicorn(*plain).api.sign_up("Ada").token
    server = sqlite_site.uvicorn(*mounted, prefix="/jeux")
    assert server.api.holding(token).read("/bonjour") == "Bonjour Ada, de la salle main"
