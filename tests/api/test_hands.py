"""A site's own game of several moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from jeux.rules.draws import draws, game_seed, sha256_hex
from kermesse.asgi import Continue, Payout, Settings, Wallet
from tests.support.api import Api, refusal
from tests.support.classes import LONG_AGO, SEASONS
from tests.support.hands import GAME, create_dice


@pytest.fixture
def games(site):
    return create_dice(Settings(**site.settings))


@pytest.fixture
def api(games):
    with TestClient(games) as client:
        yield Api(client)


@pytest.fixture
def host(api):
    return api.new_room(stalls=[])


@pytest.fixture
def ada(host):
    return host.session("Ada")


def open_hand(player):
    return f"/des/{player.play('/des')['id']}"


def money_moves(player):
    entries = player.read_all("/me/ledger")[-2::-1]
    return [(each["change"], each["round"] and each["round"]["status"]) for each in entries]


def test_a_hand_takes_its_stakes_keeps_its_secret_and_pays_at_the_end(site, host, ada):
    first = ada.play("/des")
    hand = f"/des/{first['id']}"
    assert first == first | {"game": GAME, "status": "playing", "version": 0, "seed": None}
    assert (first["stake"], first["balance"], first["result"]) == ("2.00", "98.00", {})
    ada.play(f"{hand}/lancers")
    doubled = ada.play(f"{hand}/lancers?stake=2")
    assert ada.read("/des") == [doubled]
    ada.play("/me/fairness/rotations")
    last = ada.play(f"{hand}/fin?prize=9")

    assert last == last | {"status": "ended", "stake": "4.00", "payout": "9.00", "version": 3}
    assert sha256_hex(last["seed"]) == first["commitment"]
    assert last["result"]["rolls"] == [draws(last["seed"], str(n))(1, 10**9) for n in range(3)]
    assert (ada.balance, ada.read("/des")) == ("105.00", [])
    assert money_moves(ada) == [("-2.00", "playing"), ("-2.00", "playing"), ("9.00", "ended")]
    rounds = [each["round"] for each in ada.read_all("/me/ledger")[:3]]
    assert {(each["game"], each["hand"]) for each in rounds} == {(GAME, first["id"])}
    assert str(last["result"]["rolls"][0]) not in str([first, doubled, rounds[1:]])
    (win,) = host.read("/host/events")["items"]
    assert (win["game"], win["stake"], win["payout"]) == (GAME, "4.00", "9.00")
    site.assert_audit_passes()


@pytest.mark.one_database
def test_a_seeded_room_makes_each_hands_seed_known(api):
    ada = api.new_room(seed="42").session("Ada")
    seeds = [ada.play(f"{open_hand(ada)}/fin")["seed"] for _ in range(2)]
    assert seeds == [game_seed("42", f"hand:{GAME}", 1, number) for number in range(2)]


def test_a_last_move_that_is_sent_many_times_at_once_pays_once(ada):
    hand = open_hand(ada)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: ada.post(f"{hand}/fin"), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200, *[409] * 7]
    assert ada.balance == "102.00"


def test_a_key_plays_a_move_once(ada):
    started = ada.play("/des", key="a")
    rolled = ada.play(f"/des/{started['id']}/lancers?stake=1", key="b")
    ada.play(f"/des/{started['id']}/fin")
    again = ada.post(f"/des/{started['id']}/lancers?stake=1", key="b")
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (rolled, "true")
    assert (ada.play("/des", key="a"), ada.balance) == (started, "101.00")


def test_a_hand_has_the_refusals_of_a_duel(host, ada):
    hand, of_another_game = open_hand(ada), ada.play("/des?game=autre")["id"]
    battle = host.new_room("duel").session("Ada").play("/rpg/battles")["id"]
    for player, stranger in [
        (host.session("Bob"), hand[5:]),
        *((ada, each) for each in (of_another_game, battle, "%00")),
    ]:
        assert refusal(player.post(f"/des/{stranger}/fin")) == (404, "not_found")
    assert refusal(ada.post(f"{hand}/lancers?version=1")) == (409, "stale_game")
    assert refusal(ada.post(f"{hand}/lancers?stake=96.01")) == (409, "insufficient_funds")
    for _ in range(19):
        open_hand(ada)
    assert refusal(ada.post("/des")) == (409, "too_many_games")
    assert ada.read("/des")[-1]["id"] == hand[5:]
    host.patch(f"{SEASONS}/current", LONG_AGO)
    assert refusal(ada.post(f"{hand}/fin")) == refusal(ada.post("/des")) == (409, "season_over")
    ada.delete("/sessions/current")
    assert refusal(ada.get("/des")) == (401, "not_signed_in")


def test_a_move_that_fails_after_a_draw_changes_nothing_but_the_numbers_to_come(site, ada):
    hand, before = open_hand(ada), ada.read("/des")
    with TestClient(create_dice(Settings(**site.settings))) as another_process:
        elsewhere = ada.on(Api(another_process))
        refused = [player.post(f"{hand}/faute") for player in (ada, elsewhere, ada)]
        assert (ada.read("/des"), ada.balance) == (before, "98.00")
        rolled = elsewhere.play(f"{hand}/lancers?version=0")["result"]["rolled"]
    assert {refusal(each) for each in refused} == {(409, "illegal_move")}
    assert len({rolled, *(int(each.json()["message"]) for each in refused)}) == 4
    assert len(ada.play(f"{hand}/fin")["result"]["rolls"]) == 2


@pytest.mark.one_database
def test_a_start_that_fails_after_a_draw_spends_its_seed(games, api):
    @games.post("/trop")
    async def too_much(wallet: Wallet):
        def decide(draw):
            seen.append(draw(1, 10**9))
            return Continue("x" * 20_000)

        return await wallet.start(GAME, stake=1, decide=decide)

    ada, seen = api.new_room(seed="42").session("Ada"), []
    assert [ada.post("/trop").status_code for _ in range(2)] == [500, 500]
    assert (len(set(seen)), ada.balance, ada.read("/des")) == (2, "100.00", [])


@pytest.mark.one_database
def test_a_hand_may_end_as_it_starts(games, ada):
    @games.post("/net")
    async def at_once(wallet: Wallet):
        return await wallet.start(GAME, stake=2, decide=lambda draw: Payout(5, how="net"))

    assert ada.play("/net")["status"] == "ended"
    assert money_moves(ada) == [("3.00", "ended")]


@pytest.mark.one_database
def test_a_hand_goes_on_past_the_length_at_which_a_duel_is_read_apart(site, ada):
    hand = open_hand(ada)
    site.sql("UPDATE games SET version = 400")
    assert [ada.play(f"{hand}/lancers")["version"] for _ in range(2)] == [401, 402]


@pytest.mark.parametrize(
    ("plan", "reset"), [({}, [("-1.00", None)]), ({"keep_balances": True}, [])]
)
def test_a_new_season_gives_the_stakes_back_before_any_reset(site, host, ada, plan, reset):
    host.play("/host/players/Ada/adjustments", {"change": 1, "reason": "Cadeau"})
    hands = [open_hand(ada), open_hand(ada)]
    ada.play(f"{hands[0]}/lancers?stake=3")
    host.play(SEASONS, plan)
    returned, after = money_moves(ada)[4:6], money_moves(ada)[6:]
    assert (sorted(returned), after) == ([("2.00", "abandoned"), ("5.00", "abandoned")], reset)
    assert host.read("/players", season=1)["items"][0]["balance"] == "101.00"
    assert refusal(ada.post(f"{hands[0]}/fin")) == (409, "game_over")
    site.assert_audit_passes()


@pytest.mark.parametrize(
    "closer", ["renew-secrets", "new-season --yes --keep-balances --room salle"]
)
def test_stakes_that_come_back_after_the_end_leave_the_final_board_alone(site, host, ada, closer):
    open_hand(ada)
    host.patch(f"{SEASONS}/current", LONG_AGO)
    assert site.run_in_process(*closer.split()).returncode == 0
    assert host.host.session("Ada").balance == "100.00"
    assert host.read("/players", season=1)["items"][0]["balance"] == "98.00"
    site.assert_audit_passes()
