"""Clients generated from the committed document, and left unedited, against a real server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import HOST_KEY
from tests.support.site import ROOT, TOOLS, Site

HERE = Path(__file__).parent
DOCUMENT = ROOT / "openapi/openapi.json"
PYTHON_TOOLS, NODE_TOOLS = TOOLS / "bin", TOOLS / "node_modules/.bin"

GAMES = ["casino [5, 5, 1] 18", "pendu won abandoned", "duel lost abandoned"]

needs_node = pytest.mark.skipif(
    not NODE_TOOLS.exists(), reason="the npm tools are missing: `make test` installs them, with npm"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("clients") / "data") as site:
        yield site.serve()


def run(*command):
    environment = os.environ | {
        # The generator formats its client with the ruff beside it.
        "PATH": f"{PYTHON_TOOLS}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
        "REDOCLY_TELEMETRY": "off",
        "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
    }
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(
    not PYTHON_TOOLS.exists(), reason="openapi-python-client is missing: `make test` installs it"
)
def test_a_python_client_is_well_typed_and_plays_everything(server, tmp_path):
    python = PYTHON_TOOLS / "python"
    options = ["--meta=none", "--output-path=kermesse_client", "--fail-on-warning"]
    run(PYTHON_TOOLS / "openapi-python-client", "generate", "--path", DOCUMENT, *options)
    shutil.copy(HERE / "play.py", tmp_path)
    # Silent on the generator's own client.py, which passes no strict check whatever the document.
    mypy = ["mypy", "--strict", "--follow-imports=silent", "--python-executable", python]
    run(sys.executable, "-m", *mypy, "--cache-dir", TOOLS / "mypy", "play.py")
    assert run(python, "play.py", server.url, HOST_KEY).splitlines() == [
        *GAMES,
        "ledger adjustment roulette slots grant",
        "season 2",
        "later lottery flee nap",
    ]


@needs_node
def test_a_typescript_client_is_well_typed_and_plays_everything(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(NODE_TOOLS.parent)
    run(NODE_TOOLS / "openapi-typescript", DOCUMENT, "--output", "kermesse.mts")
    shutil.copy(HERE / "play.mts", tmp_path)
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck"]
    run(NODE_TOOLS / "tsc", *options, "play.mts")
    assert run("node", "play.mjs", server.url, HOST_KEY).splitlines() == [
        *GAMES,
        "ledger adjustment roulette:18 slots:551:500.00 grant",
        "season 2",
        "later lottery flee nap",
    ]


@needs_node
def test_redocly_finds_no_error_and_no_invalid_example():
    report = json.loads(run(NODE_TOOLS / "redocly", "lint", DOCUMENT, "--format", "json"))
    # The project names no licence, and a few schemas are there for generators alone.
    rules = {problem["ruleId"] for problem in report["problems"]}
    assert rules <= {"info-license", "no-unused-components"}, report
