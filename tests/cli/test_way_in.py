"""The server's own key, the link that holds it, and the address that players are given."""

import stat
from types import SimpleNamespace

import pytest

from kermesse import network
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

    link = kermesse("host-link", "--url", server.url).stdout
    eventually((tmp_path / "opened").exists)
    assert (tmp_path / "opened").read_text() == link
    page, key = link.strip().split("#key=")
    assert page == f"{server.url}/hote"
    assert stat.S_IMODE((site.folder / ".kermesse/host-key").stat().st_mode) == 0o600
    host = server.api.holding(key)
    assert host.read("/host/address") == {"url": f"{server.url}/", "is_reachable": False}
    assert site.open().holding(key).read("/host/rooms")["items"]

    assert "key is new" in kermesse("renew-secrets").stdout
    assert refusal(host.get("/host/rooms")) == (401, "not_signed_in")
    renewed = kermesse("host-link").stdout.strip().removeprefix("http://127.0.0.1:8000/hote#key=")
    assert server.api.holding(renewed).read("/host/rooms")["items"]
    assert key not in server.log


def test_a_key_that_is_set_is_the_only_one(site, kermesse):
    site.open(host_key=None)
    made = (site.folder / ".kermesse/host-key").read_text().strip()
    assert site.open().holding(made).get("/host/rooms").status_code == 401
    link = kermesse("host-link", host_key="a&b#" * 8, public_url="https://example.org/jeux/")
    assert link.stdout == f"https://example.org/jeux/hote#key={'a%26b%23' * 8}\n"


def has_interfaces(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=ip)]
        )
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)


def test_players_get_the_public_address_else_the_hosts_else_the_machines(site, monkeypatch):
    def address(host, came_by):
        return tuple(host.get("/host/address", headers={"Host": came_by}).json().values())

    host = site.open(root_path="/jeux").new_room("6b")
    has_interfaces(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    assert address(host, "ecole.example") == ("http://ecole.example/jeux/rooms/6b/", True)
    for loopback in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"):
        assert address(host, loopback) == ("http://192.168.1.20:8000/jeux/rooms/6b/", True)
    has_interfaces(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert address(host, "localhost:8000") == ("http://localhost:8000/jeux/rooms/6b/", False)
    public = host.on(site.open(public_url="https://example.org/fete"))
    assert address(public, "localhost") == ("https://example.org/fete/rooms/6b/", True)


def test_on_postgresql_a_command_in_the_wrong_folder_leaves_it_as_it_is(postgres_site, tmp_path):
    site, elsewhere = postgres_site, tmp_path / "elsewhere"
    ada = site.open().sign_up("Ada")
    elsewhere.mkdir()
    for command in (["set-balance", "Ada", "7"], ["room", "create", "6b"], ["play"]):
        assert site.run(*command, data_dir=elsewhere).returncode == 0
        assert list(elsewhere.iterdir()) == []
    assert ada.balance == "7.00"
    assert eventually(lambda: "Ada;7;" in site.score_file.read_text())
