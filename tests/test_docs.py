"""The manual's examples run, and it leaves out no setting, command, route, code or metric."""

import json
import os
import re
import shutil
import subprocess

import click
import pytest

from kermesse.api.http.problems import every_refusal
from kermesse.cli.main import main
from kermesse.settings import Settings
from tests.support.api import HOST_KEY, SPEC
from tests.support.pages import Page
from tests.support.site import ROOT

README, API, OPERATIONS = Page("../README.md"), Page("api.md"), Page("operations.md")
HOSTING, FAIRNESS = Page("hosting.md"), Page("fairness.md")

needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")


def follow_the_readme(server):
    (session,) = (block for block in README.code("sh") if "curl" in block)
    script = session.replace("http://127.0.0.1:8000", server.url)
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    output = subprocess.check_output(["sh", "-c", script], env=environment, timeout=120)
    return map(json.loads, output.splitlines())


@needs_curl
def test_the_readmes_curl_lines_play_every_game(sqlite_site):
    spin, bet, guess, turn, board = follow_the_readme(sqlite_site.serve())
    assert spin.keys() == json.loads(README.code("json")[0]).keys()
    assert (spin["stake"], bet["stake"]) == ("1.00", "2.50")
    assert (guess["game"]["tried"], len(turn["battle"]["turns"])) == (["e"], 1)
    assert board["items"][0]["balance"] == bet["balance"]


@needs_curl
def test_swagger_uis_examples_work_after_the_readme_and_a_contest(sqlite_site):
    def examples(path):
        body = SPEC["paths"][path]["post"]["requestBody"]["content"]["application/json"]
        return [example["value"] for example in body["examples"].values()]

    server = sqlite_site.serve()
    follow_the_readme(server)
    server.api.host.play("/host/seasons", {"words": ["manège"]})
    (sign_up,) = examples("/players")
    player = server.api.holding(server.api.play("/players", sign_up)["token"])
    for path in ("/casino/slots/spin", "/casino/roulette/bets"):
        assert {player.post(path, body).status_code for body in examples(path)} == {200}


@needs_curl
def test_the_hosts_lines_start_a_spelling_contest(sqlite_site):
    server = sqlite_site.serve()
    environment = os.environ | {"URL": server.url, "KEY": HOST_KEY, "no_proxy": "127.0.0.1"}
    output = subprocess.check_output(["sh", "-c", *HOSTING.code("sh")], env=environment, timeout=60)
    _, added, season = map(json.loads, output.splitlines())
    assert (added["player"]["name"], season["spelling"]) == ("Léa", True)


def test_the_example_of_an_error_is_a_real_one(sqlite_site):
    ada = sqlite_site.open().sign_up("Ada")
    answer = ada.post("/casino/roulette/bets", {"stake": 0, "number": 1})
    assert answer.json() == json.loads(API.code("json")[0])


def test_every_setting_is_documented_and_no_other():
    documented = [row[0] for row in OPERATIONS.rows("| Setting")]
    assert documented == [f"KERMESSE_{name.upper()}" for name in Settings.model_fields]


def test_every_command_is_documented_with_its_options():
    items = re.findall(r"^- `kermesse .*(?:\n  .*)*", OPERATIONS.text, re.M)
    listed = "".join(items)
    for group, options in re.findall(r"^- `([A-Z]+)` is `(.*?)`", OPERATIONS.text, re.M):
        listed = listed.replace(f"[{group}]", options)
    usages = re.findall(r"`(kermesse [^`]*)`", listed)
    documented = {
        re.match(r"kermesse((?: [a-z][a-z-]+)+)", usage)[1]: set(re.findall(r"--[\w-]+", usage))
        for usage in usages
    }
    assert documented == dict(options_by_command(main))


def options_by_command(group, words=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from options_by_command(command, f"{words} {name}")
        else:
            flags = [flag for each in command.params for flag in each.opts + each.secondary_opts]
            yield f"{words} {name}", {flag for flag in flags if flag.startswith("--")}


def test_every_error_code_is_documented_with_its_status():
    rows = API.rows("| Status")
    documented = {code: int(status) for status, codes, _ in rows for code in codes.split(", ")}
    assert documented == {refusal.code: refusal.status for refusal in every_refusal()}


def test_every_route_is_documented_and_no_other():
    first_cells = re.findall(r"^\|(.*?)\|", API.text + HOSTING.text + FAIRNESS.text, re.M)
    documented = set(re.findall(r"`([A-Z]+ /[^`]*)`", "".join(first_cells)))
    assert documented == {
        f"{method.upper()} {path}" for path, methods in SPEC["paths"].items() for method in methods
    }


def test_every_metric_is_documented(sqlite_site):
    served = re.findall(r"# TYPE (\w+)", sqlite_site.open().get("/metrics").text)
    documented = {row[0] for row in OPERATIONS.rows("| Metric")}
    assert documented == {name for name in served if not name.endswith("_created")}


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda p: p.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / (target or page.name)
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
