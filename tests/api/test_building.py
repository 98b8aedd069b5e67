"""What others build on: a game of their own, their own accounts, and their own models."""

import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Annotated

import pytest
from fastapi import Body, FastAPI, HTTPException, WebSocket
from fastapi.testclient import TestClient
from pydantic import create_model
from starlette.testclient import WebSocketDenialResponse

from jeux.rules.draws import casino_draws, casino_seed
from kermesse.asgi import Accounts, CurrentPlayer, Payout, Settings, Wallet, current_player
from tests.support.api import SPEC, Api, refusal
from tests.support.coin_toss import create_games, toss

TOSS = "/pile-ou-face?call=pile"
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def games(site):
    return create_games(Settings(**site.settings))


@pytest.fixture
def api(games):
    with TestClient(games) as client:
        yield Api(client)


@pytest.fixture
def outer(games):
    outer = FastAPI(lifespan=games.router.lifespan_context)
    outer.mount("/jeux", games)
    return outer


def test_a_round_is_one_ledger_entry_drawn_from_the_players_stream(site, api):
    host = api.new_room(seed="42", stalls=["pendu"])
    ada = host.session("Ada")
    rounds = [ada.play(TOSS) for _ in range(6)]
    draws = [casino_draws(casino_seed("42", 0), "kermesse", nonce)(0, 1) for nonce in range(6)]
    assert [each["result"] for each in rounds] == [{"side": ("pile", "face")[n]} for n in draws]
    assert [each["payout"] for each in rounds] == [("4.00", "0.00")[n] for n in draws]
    assert set(draws) == {0, 1}
    assert list(rounds[0]) == ["id", "game", "stake", "payout", "balance", "result", "proof"]
    assert ada.balance == rounds[-1]["balance"] == f"{88 + 4 * draws.count(0)}.00"

    *entries, _ = ada.read_all("/me/ledger")
    assert [(each["kind"], each["round"]) for each in entries[::-1]] == [
        ("custom", each) for each in rounds
    ]
    wins = [each["game"] for each in host.read("/host/events")["items"]]
    assert wins == ["pile-ou-face"] * draws.count(0)
    assert host.get("/host/results?by=casino").text.splitlines()[1].startswith("1;Ada;")
    site.assert_audit_passes()


def test_a_key_gives_the_same_rounds_again_and_fits_one_request(games, ada):
    decided = []

    @games.post("/twice/{n}")
    async def twice(n: int, wallet: Wallet, note: Annotated[dict, Body()], mood: str = ""):
        def decide(draw):
            decided.append(n)
            return Payout("0,50", rolled=draw(1, 10**9), price=Decimal("1.5"))

        return [await wallet.play("deux", stake=Decimal(1), decide=decide) for _ in range(2)]

    first = ada.play("/twice/1?mood=gai", {"a": 1, "b": 2}, key="k", headers=JSON)
    again = ada.post("/twice/1?mood=gai", {"b": 2, "a": 1}, key="k", headers=JSON)
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first, "true")
    assert [each["balance"] for each in first] == ["99.50", "99.00"]
    for path, body in (
        ("/twice/2?mood=gai", {"a": 1, "b": 2}),
        ("/twice/1?mood=las", {"a": 1, "b": 2}),
        ("/twice/1?mood=gai", {"a": 1}),
        ("/casino/slots/spin", {}),
    ):
        assert refusal(ada.post(path, body, key="k", headers=JSON)) == (
            422,
            "idempotency_key_reused",
        )
    assert (decided, ada.balance) == ([1, 1], "99.00")


@pytest.mark.one_database
def test_refusals_are_the_usual_problems_and_decide_is_not_called(games, api):
    @games.post("/any")
    async def any_stake(stake: str, wallet: Wallet):
        return await wallet.play("libre", stake=stake, decide=lambda draw: Payout(1 // is_due))

    host, is_due = api.new_room(), 0
    ada = host.session("Ada")
    assert refusal(ada.holding(None).post(TOSS)) == (401, "not_signed_in")
    assert refusal(api.holding(ada.token).post(TOSS)) == (401, "not_signed_in")
    assert refusal(ada.post("/any?stake=100.01")) == (409, "insufficient_funds")
    assert refusal(ada.post("/any?stake=-1")) == (422, "invalid_request")
    is_due = 1
    assert ada.play("/any?stake=0")["balance"] == "101.00"
    assert host.read("/host/events")["items"] == []
    is_due = 0
    host.patch("/host/seasons/current", {"ends_at": "2000-01-01T00:00:00Z"})
    assert refusal(ada.post("/any?stake=1")) == (409, "season_over")
    ada.delete("/sessions/current")
    assert refusal(ada.post("/any?stake=-1")) == (401, "not_signed_in")


def refuse(draw):
    raise HTTPException(418)


FAULTY_RULES = {
    ZeroDivisionError: [lambda draw: 1 / 0],
    RuntimeError: [lambda draw: next(iter([])), lambda draw: sys.exit()],
    TypeError: [lambda draw: 4, lambda draw: Payout(0.1)],
    ValueError: [
        lambda draw: Payout(-1),
        lambda draw: Payout(1, side=object()),
        lambda draw: Payout(1, story="x" * 20_000),
        lambda draw: Payout(draw(1, 0)),
        lambda draw: Payout(draw(0, 2**32)),
    ],
}


def test_a_rule_that_raises_stores_nothing_and_others_play_on(games, api, ada, caplog):
    @games.post("/faulty")
    async def faulty(wallet: Wallet):
        return await wallet.play("cassé", stake=5, decide=rule)

    bob = api.sign_up("Bob")
    with ThreadPoolExecutor(1) as beside:
        tosses = beside.submit(lambda: [bob.play(TOSS) for _ in range(30)])
        for error, rules in FAULTY_RULES.items():
            for rule in rules:  # noqa: B007
                assert refusal(ada.post("/faulty", key="k")) == (500, "internal_error")
                assert issubclass(caplog.records[-1].exc_info[0], error)
        rule = refuse
        assert ada.post("/faulty", key="k").status_code == 418
    assert len(tosses.result()) == 30
    assert (len(ada.read_all("/me/ledger")), ada.read("/me/fairness")["nonce"]) == (1, 0)


@pytest.mark.parametrize("failure", [HTTPException(418), ZeroDivisionError(), SystemExit()])
def test_a_draw_that_a_failing_rule_has_seen_never_comes_again(site, games, api, failure):
    @games.post("/faulty")
    async def faulty(wallet: Wallet):
        def decide(draw):
            seen.append(draw(1, 10**9))
            raise failure

        return await wallet.play("cassé", stake=5, decide=decide)

    ada, seen = api.new_room(seed="42").session("Ada"), []
    for _ in range(3):
        assert not ada.post("/faulty", key="k").is_success
    assert len(set(seen)) == 3
    assert ada.play(TOSS)["proof"]["nonce"] == 3
    voids = ada.read_all("/me/ledger")[1:-1]
    assert [(e["kind"], e["change"], e["round"]["game"]) for e in voids] == [
        ("void", "0.00", "cassé")
    ] * 3
    site.assert_audit_passes()


def test_the_app_that_mounts_it_signs_in_its_users_and_plays_their_wallets(outer):
    outer.post("/pile-ou-face")(toss)

    @outer.post("/login")
    async def login(user: str, accounts: Accounts, room: str | None = None):
        return await accounts.sign_in(user, name="🔥Ada🔥", room=room)

    @outer.get("/who")
    def who(player: CurrentPlayer):
        return [player.name, player.room, str(player.balance), player.external_id]

    with TestClient(outer) as client:
        visitor = Api(client)
        assert refusal(visitor.get("/who")) == refusal(visitor.post(TOSS)) == (401, "not_signed_in")
        assert refusal(visitor.post("/login?user=7&room=nope")) == (404, "not_found")
        assert refusal(visitor.post("/login?user=")) == (422, "invalid_request")
        played = visitor.holding(visitor.play("/login?user=user-7")).play(TOSS)
        ada = visitor.holding(visitor.play("/login?user=user-7"))
        assert ada.read("/who") == ["Ada", "main", played["balance"], "user-7"]
        assert ada.read("/jeux/me")["has_password"] is False


@pytest.mark.one_database
@pytest.mark.parametrize("path", ["/chat", "/jeux/chat"])
def test_a_websocket_knows_its_player(games, outer, path):
    async def chat(socket: WebSocket, player: CurrentPlayer):
        await socket.accept()
        await socket.send_text(player.name)

    for app in (games, outer):
        app.websocket("/chat")(chat)
    with TestClient(outer) as client:
        token = Api(client, prefix="/jeux").sign_up("Ada").token
        for url, headers in (
            (f"{path}?token={token}", {}),
            (path, {"Authorization": f"Bearer {token}"}),
        ):
            with client.websocket_connect(url, headers=headers) as socket:
                assert socket.receive_text() == "Ada"
        for url, status in ((path, 401), (f"{path}?token=é", 401), ("/jeux/rooms/x/chat", 404)):
            with pytest.raises(WebSocketDenialResponse) as denial, client.websocket_connect(url):
                pass
            assert denial.value.status_code == status


@pytest.mark.one_database
def test_a_test_may_stand_in_for_the_player(games):
    @games.get("/bonjour")
    def bonjour(player: CurrentPlayer):
        return f"{player.name} a {player.balance} €"

    games.dependency_overrides[current_player] = lambda: CurrentPlayer("Ada", balance=Decimal(7))
    assert TestClient(games).get("/bonjour").json() == "Ada a 7 €"


def test_a_route_with_the_player_and_the_wallet_counts_once_in_the_rate_limit(sqlite_site):
    games = create_games(Settings(**sqlite_site.settings, moves_per_minute=2))

    @games.post("/both")
    async def both(player: CurrentPlayer, wallet: Wallet):
        return await toss("pile", wallet)

    with TestClient(games) as client:
        ada = Api(client).sign_up("Ada")
        assert [ada.post("/both").status_code for _ in range(3)] == [200, 200, 429]


def test_a_model_of_ones_own_may_have_the_name_of_one_of_ours():
    def nothing():
        return []

    games = create_games()
    names = ("Problem", "LedgerEntry", "GameStatus", "Proof", "SpinEntry", "AppProblem")
    for name in names:
        model = create_model(name, mine=(int, ...))
        games.get(f"/mine/{name}", response_model=list[model], name=name)(nothing)
    document = games.openapi()
    schemas = document["components"]["schemas"]

    def answer_of(path, method="get"):
        schema = document["paths"][path][method]["responses"]["200"]["content"]["application/json"]
        return schema["schema"].get("items", schema["schema"])["$ref"].rpartition("/")[2]

    assert {name: schemas[name] for name in SPEC["components"]["schemas"]} == SPEC["components"][
        "schemas"
    ]
    for name in names:
        assert list(schemas[answer_of(f"/mine/{name}")]["properties"]) == ["mine"]
    proof = schemas[answer_of("/pile-ou-face", "post")]["properties"]["proof"]["$ref"]
    assert "nonce" in schemas[proof.rpartition("/")[2]]["properties"]
    assert "AppRound" not in create_games().openapi()["components"]["schemas"]
