"""What a FastAPI developer does with any app works on this one, at the root and in a room."""

import os
import subprocess
import sys
from typing import Annotated

import pytest
from fastapi import BackgroundTasks, Depends, FastAPI, Header, HTTPException, Response, WebSocket
from fastapi.testclient import TestClient
from pydantic import BaseModel

from kermesse import asgi
from kermesse.api.callers.roles import Anyone, SignedIn
from kermesse.api.http.routing import Route
from kermesse.asgi import CurrentPlayer, Settings, create_app
from tests.support.api import HOST_KEY, PASSWORD, SPEC, Api, refusal

SPIN = "/casino/slots/spin"


@pytest.fixture
def app(sqlite_site):
    return create_app(Settings(**sqlite_site.settings))


@pytest.fixture(params=["", "/rooms/6b", "/jeux", "/jeux/rooms/6b"])
def base(request):
    return request.param


@pytest.fixture
def client(app, base):
    """Its base URL is the root or a room, of the app itself or mounted in another."""
    served, mount = app, base.removesuffix("/rooms/6b")
    if mount:
        served = FastAPI(lifespan=app.router.lifespan_context)
        served.mount(mount, app)
    client = TestClient(served, base_url=f"http://local{base}")
    with client:
        key = {"Authorization": f"Bearer {HOST_KEY}"}
        client.post(f"http://local{mount}/host/rooms", json={"id": "6b"}, headers=key)
    return client


def sign_up(client):
    token = client.post("/players", json={"name": "Ada", "password": PASSWORD}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"


def deny():
    raise HTTPException(403, "not today")


def test_routes_of_ones_own_work_as_in_any_app(app, client):
    done = []

    @app.get("/guarded", dependencies=[Depends(deny)])
    async def guarded():
        done.append("guarded")

    @app.get("/add/{n}")
    def add(
        n: int,
        two: Annotated[int, Depends(lambda: 2)],
        x_more: Annotated[int, Header()],
        tasks: BackgroundTasks,
    ):
        if n == 13:
            raise HTTPException(404, "no such floor")
        tasks.add_task(done.append, n)
        return n + two + x_more

    @app.get("/bug")
    def bug():
        raise ZeroDivisionError

    @app.websocket("/echo")
    async def echo(socket: WebSocket):
        await socket.accept()
        await socket.send_text("coucou")

    client.headers["X-More"] = "30"
    with client:
        denied, added, bad, missing = map(client.get, ("/guarded", "/add/1", "/add/abc", "/add/13"))
        failed = client.get("/bug", headers={"Origin": "https://example.org"})
        with client.websocket_connect(f"{client.base_url.path}echo") as socket:
            assert socket.receive_text() == "coucou"
        assert client.post("/add/1").headers["Allow"] == "GET, HEAD"
    assert (denied.status_code, denied.json()) == (403, {"detail": "not today"})
    assert refusal(failed) == (500, "internal_error")
    assert failed.headers["Access-Control-Allow-Origin"] == "*"
    assert (added.json(), done) == (33, [1])
    assert (bad.status_code, bad.json()["detail"][0]["loc"]) == (422, ["path", "n"])
    assert (missing.status_code, missing.json()) == (404, {"detail": "no such floor"})


def test_the_same_holds_on_a_route_written_as_kermesses_own(app, client):
    done = []

    def add(caller: SignedIn, n: int, x_more: Annotated[int, Header()], tasks: BackgroundTasks):
        tasks.add_task(done.append, caller.holder.name)
        return n + x_more

    for path, dependencies in (("/add/{n}", []), ("/guarded/{n}", [Depends(deny)])):
        app.router.add_api_route(path, add, dependencies=dependencies, route_class_override=Route)
    client.headers["X-More"] = "30"
    with client:
        assert refusal(client.get("/add/1")) == (401, "not_signed_in")
        sign_up(client)
        assert (client.get("/add/1").json(), done) == (31, ["Ada"])
        assert refusal(client.get("/add/abc")) == (422, "invalid_request")
        assert client.get("/guarded/1").status_code == 403


def test_the_games_know_their_prefix_and_pass_through_ones_middleware(sqlite_site):
    app = create_app(Settings(**sqlite_site.settings))

    @app.middleware("http")
    async def stamp(request, call_next):
        response = await call_next(request)
        response.headers["X-Seen"] = request.url.path
        return response

    site = FastAPI(lifespan=app.router.lifespan_context)
    site.mount("/jeux", app)
    with TestClient(site, base_url="http://local/jeux") as client:
        Api(client).new_room("6b")
        for base in ("/jeux", "/jeux/rooms/6b"):
            client.base_url = f"http://local{base}"
            sign_up(client)
            assert client.post(SPIN).headers["X-Seen"] == base + SPIN
            location = client.post("/pendu/games").headers["Location"]
            assert client.get(f"http://local{location}").json()["status"] == "playing"
            assert f'"{base}/assets/js/main.js"' in client.get("/").text
            assert f"'{base}/openapi.json'" in client.get("/docs").text
            assert client.get("/openapi.json").json()["servers"] == [{"url": base}]
            assert refusal(client.get("/nope")) == (404, "not_found")


def test_current_player_is_an_ordinary_dependency(app, base, client):
    @app.get("/bonjour")
    def bonjour(player: CurrentPlayer) -> list[str]:
        return [player.name, player.room]

    with client:
        assert refusal(client.get("/bonjour")) == (401, "not_signed_in")
        sign_up(client)
        room = "6b" if "6b" in base else "main"
        assert client.get("/bonjour").json() == ["Ada", room]
        key = {"Authorization": f"Bearer {HOST_KEY}"}
        client.patch("/host/players/Ada", json={"name": "Grace"}, headers=key)
        assert client.get("/bonjour").json() == ["Grace", room]
        client.delete("/sessions/current")
        assert refusal(client.get("/bonjour")) == (401, "not_signed_in")


def test_ones_routes_are_in_the_document_and_in_no_room_that_does_not_exist(app):
    app.openapi()

    @app.get("/hello/{n}")
    def hello(n: int, player: CurrentPlayer) -> int:
        return n

    app.get("/open")(lambda: "hello")
    with TestClient(app) as client:
        document = client.get("/openapi.json").json()
        assert refusal(client.get("/rooms/nulle-part/open")) == (404, "not_found")
    assert document["paths"]["/hello/{n}"]["get"]["security"] == [{"Token": []}]
    assert "HTTPValidationError" in document["components"]["schemas"]
    assert {path: document["paths"][path] for path in SPEC["paths"]} == SPEC["paths"]


def test_the_lifespan_may_run_again_and_within_itself_and_says_when_it_has_not(app, sqlite_site):
    client = TestClient(app)
    assert "with TestClient(app)" in client.get("/health").json()["detail"]
    with client:
        sign_up(client)
        with TestClient(app, headers=client.headers) as inner:
            assert inner.post(SPIN).is_success
        assert client.post(SPIN).is_success
    with client:
        balance = client.post(SPIN).json()["balance"]
        assert client.get("/me").json()["stats"]["spins"] == 3
    assert sqlite_site.score_file.read_text().split(";")[1] == balance.removesuffix(".00")


def test_the_entry_exports_few_names_and_its_import_touches_no_file(tmp_path):
    for_games = {"Continue", "Draw", "Hand", "IllegalMove", "Payout", "Round", "Wallet"}
    for_accounts = {"Accounts", "Bank", "CurrentPlayer", "Refused", "current_player"}
    assert set(asgi.__all__) == {"Settings", "app", "create_app", *for_games, *for_accounts}
    missing = {"KERMESSE_RULES_FILE": "missing.toml", "KERMESSE_DATA_DIR": "data"}
    code = "from kermesse.asgi import app; app.openapi()"
    subprocess.run([sys.executable, "-c", code], env=os.environ | missing, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_body_may_have_any_name(app):
    class Move(BaseModel):
        square: int

    def play(caller: Anyone, move: Move):
        return move.square

    app.router.add_api_route("/move", play, methods=["POST"], route_class_override=Route)
    with TestClient(app) as client:
        assert client.post("/move", json={"square": 4}).json() == 4


def test_a_handler_of_ones_own_for_any_error_is_used(app):
    app.get("/bug")(lambda: 1 / 0)
    app.add_exception_handler(Exception, lambda request, error: Response("Oups", 500))
    with TestClient(app, raise_server_exceptions=False) as client:
        assert client.get("/bug").text == "Oups"
