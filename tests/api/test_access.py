"""Who may call each route, and that nothing of one room is seen or changed from another."""

import socket

import httpx
import pytest
from fastapi import APIRouter, Request
from fastapi.routing import iter_route_contexts

from kermesse.api.http.routing import Route
from kermesse.asgi import create_app
from tests.support.api import HOST_KEY, PASSWORD, SPEC, Api, refusal

ROUTES = [(method.upper(), path) for path, methods in SPEC["paths"].items() for method in methods]

# Written out here, so that a route which declares the wrong caller fails.
OPEN = {("POST", "/players"), ("POST", "/sessions")}
OPEN |= {("GET", path) for path in ("/room", "/rules", "/health", "/metrics")}
SERVERS = ("/host/rooms", "/host/backup", "/host/storage")
BOARDS = {"/players", "/players/{name}", "/pendu/board", "/rpg/board", "/seasons"}


def expected(method, path, credential, *, closed, at_the_root):
    """The status of the refusal, or None if the caller gets in."""
    if path.startswith((*SERVERS, "/metrics")) and not at_the_root:
        return 404
    if path.startswith(SERVERS):
        return {"server key": None, "none": 401, "other token": 401}.get(credential, 403)
    if path.startswith("/host/"):
        return {"server key": None, "key": None, "token": 403}.get(credential, 401)
    if (method, path) in OPEN:
        return None
    if method == "GET" and path in BOARDS:
        return 401 if closed and credential not in ("token", "key", "server key") else None
    return None if credential == "token" else 401


@pytest.mark.parametrize(
    "place",
    ["main", *(pytest.param(each, marks=pytest.mark.one_database) for each in ("open", "closed"))],
)
def test_every_route_with_every_credential(api, place):
    other = api.new_room("autre")
    if place == "main":
        host = api.holding(api.host.play("/host/key")["key"])
    else:
        host = api.new_room(closed=place == "closed")
    others = {"other token": other.session("Ada").token, "other key": other.token}
    wrong = []
    for method, path in ROUTES:
        own = {"none": None, "token": host.session("Ada").token, "key": host.token}
        for credential, secret in (own | others | {"server key": HOST_KEY}).items():
            # No route takes this body, so those who get in change nothing.
            url = path.replace("{name}", "Personne").replace("{id}", "0" * 32)
            response = host.holding(secret).request(method, url, {"?": 1})
            status = response.status_code
            is_missing = status == 404 and "root only" not in response.text
            got = status if status in (401, 403, 404) and not is_missing else None
            wanted = expected(
                method, path, credential, closed=place == "closed", at_the_root=place == "main"
            )
            if got != wanted or status >= 500:
                wrong.append((method, path, credential, status))
    assert wrong == []


def test_an_unknown_room_is_not_found_on_every_path(sqlite_site):
    api = sqlite_site.open()
    pages = [("GET", path) for path in ("/", "/docs", "/openapi.json", "/assets/js/main.js")]
    for credential in (None, api.sign_up("Ada").token, HOST_KEY):
        nowhere = Api(api.client, credential, "/rooms/nulle-part")
        for method, path in ROUTES + pages:
            assert refusal(nowhere.request(method, path)) == (404, "not_found"), path
    assert refusal(api.get("/rooms/Pas%00une%20salle/room")) == (404, "not_found")


def test_with_no_server_key_set_no_key_opens_anything(sqlite_site):
    api = sqlite_site.open(host_key=None)
    for header in ("Bearer", "Bearer None", f"Bearer {HOST_KEY}"):
        for path in ("/host/rooms", "/host/players"):
            response = api.get(path, headers={"Authorization": header})
            assert refusal(response) == (401, "not_signed_in")


def test_each_of_kermesses_own_routes_says_who_may_call_it():
    routes = [found.original_route for found in iter_route_contexts(create_app().routes)]
    assert len(routes) > len(ROUTES)
    assert [route for route in routes if not isinstance(route, Route)] == []

    async def nameless() -> None: ...
    async def bare(caller: Request) -> None: ...

    for endpoint in (nameless, bare):
        with pytest.raises(TypeError, match="must take a `caller`"):
            APIRouter(route_class=Route).get("/x")(endpoint)


def test_a_401_comes_before_the_body_is_read(sqlite_site):
    port = httpx.URL(sqlite_site.serve().url).port
    for path in (b"/casino/roulette/bets", b"/host/rooms"):
        with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
            connection.sendall(b"POST %s HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n" % path)
            assert connection.recv(4096).startswith(b"HTTP/1.1 401")


def test_nothing_crosses_rooms_by_name_game_id_cursor_or_key(api):
    here, there = api.new_room("ici"), api.new_room("la-bas")
    ada, twin = (
        here.holding(None).sign_up("Ada"),
        there.holding(None).sign_up("Ada", "un autre mot"),
    )
    here.session("Bob")
    game, battle = (ada.play(path)["id"] for path in ("/pendu/games", "/rpg/battles"))
    spin = ada.play("/casino/slots/spin", key="k")
    reward = {"change": 5, "reason": "Bravo"}
    here.play("/host/players/Ada/adjustments", reward, key="k")
    views = ("/me", "/me/ledger", "/players", f"/pendu/games/{game}", f"/rpg/battles/{battle}")
    before = [ada.read(view) for view in views]

    for response in (
        twin.get(f"/pendu/games/{game}"),
        twin.post(f"/pendu/games/{game}/guesses", {"letter": "e"}),
        twin.post(f"/rpg/battles/{battle}/forfeit"),
        twin.get("/players/Bob"),
        twin.get("/players?around=Bob"),
        there.delete("/host/players/Bob"),
        there.post("/host/players/Bob/password"),
        there.post("/host/players/Bob/adjustments", reward),
        there.patch("/host/players/Bob", {"name": "Eve"}),
    ):
        assert refusal(response) == (404, "not_found")
    assert twin.post("/sessions", {"name": "Ada", "password": PASSWORD}).status_code == 401
    assert twin.play("/casino/slots/spin", key="k")["id"] != spin["id"]
    assert (
        "Idempotent-Replayed"
        not in there.post("/host/players/Ada/adjustments", reward, key="k").headers
    )
    everything = {"cursor": "9" * 18}
    assert len(twin.read("/me/ledger", **everything)["items"]) == 3
    assert [player["name"] for player in there.read("/host/players", **everything)["items"]] == [
        "Ada"
    ]
    assert "Bob" not in there.get("/host/results").text
    assert there.session("Bob").balance == "100.00"
    there.play("/host/seasons")
    api.host.delete("/host/rooms/la-bas")

    assert [ada.read(view) for view in views] == before
    assert api.read("/players")["total"] == 0


def test_a_key_that_ends_while_its_body_is_on_the_way_changes_nothing(sqlite_site):
    api = sqlite_site.serve().api
    host = api.new_room()

    def slow_body():
        yield b'{"title": '
        # By the end of these, the server has long admitted the key.
        for _ in range(3):
            host.read("/host/players")
        api.host.delete("/host/rooms/salle")
        api.new_room(title="La suivante")
        yield b'"Prise"}'

    assert refusal(host.patch("/host/room", content=slow_body())) == (401, "not_signed_in")
    assert host.read("/room")["title"] == "La suivante"
