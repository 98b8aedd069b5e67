"""The address that players are given. The machine's adapters are stand-ins."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from kermesse.system import network
from tests.support.api import ok, refusal

LOCAL = {"Host": "localhost:8000"}
WIFI = "http://192.168.1.20:8000/jeux/rooms/6b/"


@pytest.fixture
def machine(monkeypatch, tmp_path):
    def has(adapters, down=(), no_hardware=(), mac="3c:22:fb:00:00:01"):
        addresses = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="::1"),
                SimpleNamespace(family=socket.AF_INET, address=ip),
                SimpleNamespace(family=psutil.AF_LINK, address=mac),
            ]
            for name, ip in {"lo": "127.0.0.1", **adapters}.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(network, "_LINUX_VIRTUAL", tmp_path / "net")
        for name in no_hardware:
            (tmp_path / "net" / name).mkdir(parents=True)

    has({"wlan0": "192.168.1.20"})
    return has


@pytest.fixture
def host(site):
    return site.open(root_path="/jeux").new_room("6b")


def address(host, came_by="localhost:8000"):
    told = ok(host.get("/host/address", headers={"Host": came_by}))
    return told["url"], told["is_reachable"]


def choose(host, url):
    return host.put("/host/address", {"url": url}, headers=LOCAL)


@pytest.mark.one_database
def test_players_get_the_public_address_else_the_hosts_else_the_machines(site, host, machine):
    machine(
        {"docker0": "172.17.0.1", "Ethernet": "10.0.0.5", "wlan0": "192.168.1.20"}, ["Ethernet"]
    )
    assert address(host, "ecole.example") == ("http://ecole.example/jeux/rooms/6b/", True)
    for loopback in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"):
        assert address(host, loopback) == (WIFI, True)
    choices = ok(host.get("/host/address", headers=LOCAL))["choices"]
    assert [each["adapter"] for each in choices] == ["wlan0", "docker0"]
    public = host.on(site.open(public_url="https://example.org/fete"))
    assert address(public) == ("https://example.org/fete/rooms/6b/", True)


@pytest.mark.one_database
def test_an_address_that_no_classroom_reaches_is_never_the_guess(host, machine):
    for setup in (
        {"adapters": {"eth0": "169.254.3.4"}},
        {"adapters": {"Ethernet": "10.0.0.5"}, "down": ["Ethernet"]},
        {"adapters": {"vEthernet (WSL)": "172.20.0.1"}},
        {"adapters": {"vEthernet (Default Switch)": "172.21.0.1"}},
        {"adapters": {"vethe3a91c0": "172.19.0.1"}},
        {"adapters": {"Ethernet 2": "192.168.56.1"}, "mac": "0A-00-27-00-00-0B"},
        {"adapters": {"eth0": "172.18.0.2"}, "no_hardware": ["eth0"]},
    ):
        machine(**setup)
        assert address(host) == ("http://localhost:8000/jeux/rooms/6b/", False), setup


@pytest.mark.one_database
def test_a_hyper_v_switch_is_the_guess_where_no_other_adapter_has_an_address(host, machine):
    for adapters in (
        {"vEthernet (WSL)": "172.20.0.1", "vEthernet (Externe)": "192.168.1.20"},
        {"vEthernet (New Virtual Switch)": "192.168.1.20"},
        {"vEthernet (Interne)": "192.168.137.1", "Wi-Fi": "192.168.1.20"},
    ):
        machine(adapters)
        assert address(host) == (WIFI, True), adapters


def test_a_choice_lasts_and_says_when_the_machine_has_lost_it(site, host, machine):
    machine({"eth0": "10.0.0.5", "wlan0": "192.168.1.20"})
    assert ok(choose(host, WIFI))["is_chosen"]
    assert address(host.on(site.open(root_path="/jeux"))) == (WIFI, True)
    machine({"wlan0": "192.168.0.7"})
    assert address(host) == (WIFI, False)
    assert not ok(choose(host, None))["is_chosen"]
    assert address(host) == ("http://192.168.0.7:8000/jeux/rooms/6b/", True)


@pytest.mark.one_database
def test_an_address_may_be_typed_in_part_or_pasted_whole(host, machine):
    for typed, url in {
        " 192.168.1.20 ": WIFI,
        "Ecole.LAN:81/": "http://ecole.lan:81/jeux/rooms/6b/",
        "https://example.org/fete": "https://example.org/fete/rooms/6b/",
        "http://192.168.1.20:8000/jeux/rooms/6a/hote#key=secret": WIFI,
        "[fd00::1]": "http://[fd00::1]:8000/jeux/rooms/6b/",
    }.items():
        assert ok(choose(host, typed))["url"] == url
    for typed in ("", "192.168.1", "192.168.1.300", "mon école", "javascript:x", "a:99999", "[:]"):
        assert refusal(choose(host, typed)) == (422, "invalid_request"), typed
