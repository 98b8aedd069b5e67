"""`kermesse serve --app`: an app of one's own, under the server's limits."""

import re
import select
import socket
import sys
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kermesse.errors import OperatorError
from kermesse.server.own_app import import_app
from tests.support.site import Site, one_line_error

# Unlike `python -m kermesse`, this does not put the current folder on the path.
INSTALLED = [Path(sys.executable).with_name("kermesse")]
FAIR = """
from contextlib import asynccontextmanager
from fastapi import FastAPI, Request, WebSocket
from kermesse.asgi import create_app

games = create_app()

@games.websocket("/echo")
async def echo(socket: WebSocket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text.upper())

@asynccontextmanager
async def lifespan(app):
    async with games.router.lifespan_context(app):
        yield {"motto": "Bienvenue"}

site = FastAPI(lifespan=lifespan)
site.mount("/jeux", games)

@site.get("/motto")
def motto(request: Request):
    return request.state.motto

@site.post("/farewell")
async def farewell(request: Request):
    await request.body()
    return (await request.receive())["type"]

forgetful = FastAPI()
forgetful.mount("/jeux", games)
stranger = FastAPI()
"""


def serve(site, name, *options):
    Path("fair.py").write_text(FAIR)
    return site.serve("--app", name, *options, command=INSTALLED)


def wire_to(server):
    return socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), 60)


def websocket(server):
    return connect(f"{server.url.replace('http', 'ws')}/echo", proxy=None)


@pytest.fixture(scope="module", params=["1", "2"])
def mounted(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    with pytest.MonkeyPatch.context() as patch, Site(folder / "data") as site:
        patch.chdir(folder)
        server = serve(site, "fair:site", "--workers", request.param)
        patch.undo()
        yield server
        assert server.stop() == 0
        assert "Traceback" not in server.log


def test_the_announced_address_is_that_of_the_mount(mounted):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/jeux", mounted.url)
    assert mounted.api.host.read("/host/address")["is_reachable"] is False


def test_the_lifespans_state_reaches_requests(mounted):
    assert mounted.api.client.get(mounted.url.replace("jeux", "motto")).json() == "Bienvenue"


def test_a_websocket_route_works(mounted):
    with websocket(mounted) as line:
        line.send("é" * 100_000)
        assert line.recv(60) == "É" * 100_000


@pytest.mark.parametrize("protocol", ["h2c", "websocket"])
def test_an_offer_that_opens_no_websocket_is_ignored(mounted, protocol):
    offer = {"Connection": "Upgrade", "Upgrade": protocol}
    body = {"name": protocol, "password": "barbe à papa"}
    assert mounted.api.client.post("/players", json=body, headers=offer).status_code == 201
    assert mounted.api.client.get("/health", headers=offer).status_code == 200


@pytest.mark.parametrize("leaves_at_once", [True, False])
def test_a_route_learns_that_its_client_has_closed_and_may_still_answer(mounted, leaves_at_once):
    with wire_to(mounted) as line, line.makefile("rb") as answer:
        line.sendall(b"POST /farewell HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}")
        if not leaves_at_once:
            mounted.api.get("/health")
            assert select.select([line], [], [], 0)[0] == []
        line.shutdown(socket.SHUT_WR)
        assert answer.read().endswith(b'"http.disconnect"')


def test_the_servers_limits_hold(mounted):
    assert mounted.api.client.get("/health", headers={"X": "x" * 70_000}).status_code == 431


def test_a_stop_closes_the_websockets_of_an_app_from_create_app(sqlite_site):
    server = serve(sqlite_site, "fair:games")
    with websocket(server) as line:
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed, match="service restart"):
            line.recv(60)
    assert "ERROR" not in server.log


def test_a_stop_answers_a_held_wait_and_does_not_run_into_its_limit(sqlite_site):
    server = serve(sqlite_site, "fair:site")
    key = sqlite_site.settings["host_key"]
    with wire_to(server) as line:
        request = f"GET /jeux/host/events?wait=20 HTTP/1.1\r\nAuthorization: Bearer {key}\r\n\r\n"
        line.sendall(request.encode())
        # Once this later request is answered, the first has been read.
        server.api.get("/health")
        assert server.stop() == 0
        assert line.recv(4096).startswith(b"HTTP/1.1 200")
    assert "ERROR" not in server.log


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("fair", "MODULE:NAME"),
        ("fair.py:site", "MODULE:NAME"),
        ("faire:site", 'Could not import module "faire"'),
        ("no.fair:site", "No module named 'no'"),
        ("fair:lifespan", "is a function"),
        ("fair:stranger", "an app that mounts one"),
    ],
)
def test_a_wrong_app_is_refused_with_the_cause(monkeypatch, name, cause):
    Path("fair.py").write_text(FAIR)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    with pytest.raises(OperatorError, match=cause):
        import_app(name)
    sys.modules.pop("fair", None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("fair:sight", '"sight"'), ("fair:forgetful", "lifespan=games.router.lifespan_context")],
)
def test_a_wrong_app_is_told_in_one_line(sqlite_site, name, cause):
    Path("fair.py").write_text(FAIR)
    assert cause in one_line_error(sqlite_site.run("serve", "--port", 0, "--app", name))
