"""The server's own key, and the link that stands for it."""

import re
import stat
import subprocess
import sysconfig
from pathlib import Path

import pytest

from kermesse.system.program import command_line
from tests.support.api import refusal
from tests.support.site import one_line_error
from tests.support.waiting import eventually

pytestmark = pytest.mark.one_database


def test_the_first_start_makes_a_key_that_opens_the_page_and_is_never_logged(
    site, kermesse, tmp_path, monkeypatch
):
    del site.settings["host_key"]
    assert "start the server first" in one_line_error(kermesse("host-link"))
    (browser := tmp_path / "browser").write_text(
        '#!/bin/sh\necho "$1" > opened.tmp; mv opened.tmp opened'
    )
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))

    server = site.serve("--open", "--workers", "2", access_log=True)

    eventually((tmp_path / "opened").exists)
    page, code = (tmp_path / "opened").read_text().strip().split("#code=")
    assert page == f"{server.url}/hote"
    assert stat.S_IMODE((site.folder / ".kermesse/host-key").stat().st_mode) == 0o600
    key = (site.folder / ".kermesse/host-key").read_text().strip()
    host = server.api.holding(server.api.holding(code).play("/host/sign-ins")["token"])
    address = host.read("/host/address")
    assert (address["url"], address["is_reachable"]) == (f"{server.url}/", False)
    assert address["choices"] == []
    assert site.open().holding(key).read("/host/rooms")["items"]

    assert "key is new" in kermesse("renew-secrets").stdout
    assert refusal(host.get("/host/rooms")) == (401, "not_signed_in")
    renewed = kermesse("host-link").stdout.strip().removeprefix(f"{page}#code=")
    assert server.api.holding(renewed).play("/host/sign-ins")["opens_every_room"]
    assert refusal(server.api.holding(key).get("/host/rooms")) == (401, "not_signed_in")
    assert not any(secret in server.log for secret in (key, code, host.token))


def test_the_link_has_the_usual_port_again_once_the_server_has_stopped(site, kermesse):
    site.serve().stop()
    assert kermesse("host-link").stdout.startswith("http://127.0.0.1:8000/hote#code=")
    other = kermesse("host-link", "--url", "http://127.0.0.1:81")
    assert other.stdout.startswith("http://127.0.0.1:81/hote#code=")


def test_the_command_that_the_log_suggests_works_as_typed(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    server = site.serve()
    command = re.search("host's page, run: (.+)", server.log)[1]
    link = subprocess.check_output(command, shell=True, env=site.environment(), text=True)
    assert link.startswith(f"{server.url}/hote#code=")


def test_a_suggested_command_is_as_short_as_can_be_typed(monkeypatch, tmp_path):
    scripts = Path(sysconfig.get_path("scripts"))
    monkeypatch.setenv("PATH", str(scripts))
    assert command_line("backup", "a b") == "kermesse backup 'a b'"
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(scripts.parent)
    assert command_line("audit") == "./bin/kermesse audit"


def test_a_key_that_is_set_is_the_only_one(site, kermesse):
    site.open(host_key=None)
    made = (site.folder / ".kermesse/host-key").read_text().strip()
    assert site.open().holding(made).get("/host/rooms").status_code == 401
    link = kermesse("host-link", host_key="a&b#" * 8, public_url="https://example.org/jeux/")
    assert re.fullmatch("https://example.org/jeux/hote#code=[0-9a-f]{64}\n", link.stdout)


def test_on_postgresql_a_command_in_the_wrong_folder_leaves_it_as_it_is(postgres_site, tmp_path):
    site, elsewhere = postgres_site, tmp_path / "elsewhere"
    ada = site.open().sign_up("Ada")
    elsewhere.mkdir()
    for command in (["set-balance", "Ada", "7"], ["room", "create", "6b"], ["play"]):
        assert site.run(*command, data_dir=elsewhere).returncode == 0
        assert list(elsewhere.iterdir()) == []
    assert ada.balance == "7.00"
    assert eventually(lambda: "Ada;7;" in site.score_file.read_text())
