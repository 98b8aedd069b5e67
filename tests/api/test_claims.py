"""Who may take a name that was imported with no password, and its money."""

import socket

import httpx
import pytest
from fastapi.testclient import TestClient

from kermesse.asgi import Settings, create_app
from tests.support.api import PASSWORD, refusal

SIGN_UP = {"name": "Gressier", "password": PASSWORD}
FROM_ELSEWHERE = [
    {"X-Forwarded-For": "127.0.0.1"},
    {"Forwarded": "for=127.0.0.1"},
    {"X-Real-IP": "127.0.0.1"},
    {"X-Forwarded-Proto": "https"},
    {"Via": "1.1 proxy"},
    {"Host": "jeux.example.org"},
    {"Host": "localhost:1"},
    {"Origin": "https://example.org"},
    {"Origin": "null"},
    {"Origin": "http://["},
]


@pytest.fixture
def site(sqlite_site):
    sqlite_site.score_file.write_text("Gressier;999\n")
    return sqlite_site


def test_by_default_only_a_client_on_the_servers_machine_claims_a_name(site):
    server = site.serve()
    for headers in FROM_ELSEWHERE:
        assert not server.api.get("/players/Gressier", headers=headers).json()["claimable"], headers
        refused = server.api.post("/players", SIGN_UP, headers=headers)
        assert refusal(refused) == (409, "name_taken")
        assert "set-password" in refused.json()["detail"]
    # As nginx forwards a request, unless it is told otherwise.
    address = httpx.URL(server.url)
    with socket.create_connection((address.host, address.port), timeout=20) as connection:
        connection.sendall(b"GET /players/Gressier HTTP/1.0\r\nHost: %s\r\n\r\n" % address.netloc)
        assert b'"claimable":false' in connection.makefile("rb").read()
    claimed = server.api.play("/players", SIGN_UP, headers={"Origin": server.url})
    assert claimed["player"]["balance"] == "999.00"


@pytest.mark.parametrize(
    ("setting", "client", "status"),
    [
        (None, "192.168.1.31", 409),
        (None, "192.168.1.20", 201),
        (True, "192.168.1.31", 201),
        (False, "192.168.1.20", 409),
    ],
)
def test_on_a_network_the_setting_decides_or_else_the_clients_address(
    site, setting, client, status
):
    app = create_app(Settings(**site.settings, claim_imported=setting))
    with TestClient(app, "http://192.168.1.20:8000", client=(client, 50000)) as in_process:
        assert in_process.post("/players", json=SIGN_UP).status_code == status
