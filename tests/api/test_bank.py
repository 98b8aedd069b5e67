"""A site pays its own users, and plays for them, with no token of ours."""

import pytest
from fastapi import BackgroundTasks, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.testclient import TestClient

from kermesse.asgi import Accounts, Bank, Continue, Payout, Refused, Settings, create_app
from tests.support.api import Api, refusal


@pytest.fixture
def hands_in_play():
    return []


@pytest.fixture
def visitor(site, hands_in_play):
    """On a site that mounts the games, whose room `salle` has no stall."""
    games = create_app(Settings(**site.settings))
    outer, bank, codes = FastAPI(lifespan=games.router.lifespan_context), Bank(games), []
    outer.add_middleware(GZipMiddleware)
    outer.mount("/jeux", games)

    async def pay(user, euros):
        entries = ({"external_id": user, "payout": euros},)
        return await bank.settle("Cadeau du jour", entries, once=f"daily:{user}", room="salle")

    async def pay_quietly(user):
        try:
            await pay(user, 10)
        except Refused as refused:
            codes.append(refused.code)

    @outer.post("/cadeau")
    async def gift(user: str, euros: str = "10"):
        return await pay(user, euros)

    @outer.post("/plus-tard")
    async def later(user: str, tasks: BackgroundTasks):
        tasks.add_task(pay_quietly, user)
        return codes

    @outer.post("/jouer")
    async def play(user: str, accounts: Accounts):
        first, second = [await accounts.wallet(user, name="Ada", room="salle") for _ in range(2)]
        await first.play("jeton", stake=1, decide=lambda draw: Payout(0))
        hand = await second.start("main", stake=2, decide=lambda draw: Continue(7))
        hands_in_play.append(len(await first.hands("main")))
        return await second.move("main", hand.id, decide=lambda state, draw: Payout(state))

    with TestClient(outer) as client:
        Api(client, prefix="/jeux").host.play("/host/rooms", {"id": "salle", "stalls": []})
        yield Api(client)


def test_a_site_plays_for_its_own_user_once_for_each_key(site, visitor, hands_in_play):
    played = visitor.play("/jouer?user=user-7", key="k")
    again = visitor.post("/jouer?user=user-7", key="k")
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (played, "true")
    assert (played["balance"], hands_in_play) == ("104.00", [1, 0])
    assert visitor.play("/jouer?user=user-7")["balance"] == "108.00"
    assert visitor.play("/jouer?user=user-8", key="k")["balance"] == "104.00"
    assert site.sql("SELECT count(*) FROM tokens") == [(0,)]
    site.assert_audit_passes()


def test_the_bank_answers_as_the_route_does_and_its_refusals_are_problems(visitor):
    assert refusal(visitor.post("/cadeau?user=user-7")) == (404, "not_found")
    visitor.play("/jouer?user=user-7")
    unfit = visitor.post("/cadeau?user=user-7&euros=0.001")
    assert (refusal(unfit)[0], unfit.json()["errors"][0]["pointer"]) == (422, "/entries/0/payout")
    assert visitor.play("/cadeau?user=user-7") == {
        "entries": [
            {"name": "Ada", "external_id": "user-7", "change": "10.00", "balance": "114.00"}
        ]
    }
    assert refusal(visitor.post("/cadeau?user=user-7")) == (409, "already_settled")


@pytest.mark.one_database
def test_a_background_task_pays_once_and_can_tell_why_it_did_not(visitor):
    visitor.play("/jouer?user=user-7")
    told = [visitor.play("/plus-tard?user=user-7") for _ in range(3)]
    assert told[-1] == ["already_settled"]
    assert visitor.read("/jeux/rooms/salle/players")["items"][0]["balance"] == "114.00"
