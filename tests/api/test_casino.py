from decimal import Decimal

import pytest

from tests.support.api import refusal

SPIN, BETS = "/casino/slots/spin", "/casino/roulette/bets"


@pytest.mark.one_database
def test_a_spin_takes_one_euro_and_three_equal_reels_pay_500(ada):
    balance = Decimal(100)
    for nonce in range(40):
        spin = ada.play(SPIN)
        payout = 500 if len(set(spin["reels"])) == 1 else 0
        balance += payout - 1
        assert (spin["stake"], spin["payout"]) == ("1.00", f"{payout}.00")
        assert (spin["balance"], spin["proof"]["nonce"]) == (f"{balance}.00", nonce)
    assert ada.balance == f"{balance}.00"
    assert ada.read("/me")["stats"]["spins"] == 40


@pytest.mark.one_database
def test_a_bet_pays_by_its_outcome(ada):
    balance = Decimal(100)
    for _ in range(30):
        bet = ada.play(BETS, {"stake": 2, "number": 17})
        outcome = "exact" if bet["drawn"] == 17 else "parity" if bet["drawn"] % 2 else "lost"
        payout = {"exact": 6, "parity": 1, "lost": 0}[outcome]
        balance += payout - 2
        assert (bet["outcome"], bet["payout"]) == (outcome, f"{payout}.00")
        assert bet["balance"] == f"{balance}.00"
    assert ada.read("/me")["stats"]["bets"] == 30


@pytest.mark.one_database
def test_stakes_are_read_exactly(ada):
    written = {"0.29": "0.29", '"2,50"': "2.50", '"2.5"': "2.50", "1e1": "10.00", "1.150": "1.15"}
    for stake, expected in written.items():
        bet = ada.play(BETS, content=f'{{"stake": {stake}, "number": 0}}')
        assert bet["stake"] == expected


@pytest.mark.one_database
def test_a_bad_stake_is_refused_and_costs_nothing(ada):
    stakes = ["0", "-1", "NaN", '"NaN"', "true", "0.001", "Infinity", "-Infinity", "null", "[1]"]
    stakes += ['""', '"1,250"', '"1e2"', '"١٢"', "1e400", "1e-400", "0.290000000000000001"]
    for stake in stakes:
        response = ada.post(BETS, content=f'{{"stake": {stake}, "number": 0}}')
        assert refusal(response) == (422, "invalid_request"), stake
        assert [fault["pointer"] for fault in response.json()["errors"]] == ["/stake"]
    assert ada.balance == "100.00"
    assert ada.read("/me/fairness")["nonce"] == 0


@pytest.mark.one_database
def test_the_three_checks_on_a_stake_have_three_messages(ada):
    answers = [ada.post(BETS, {"stake": stake, "number": 0}) for stake in ("abc", -1, 101)]
    assert [answer.json()["message"] for answer in answers] == [
        "Le montant doit être un nombre, par exemple 10 ou 2,50.",
        "La mise doit être positive.",
        "Votre solde de 100 € ne couvre pas une mise de 101 €.",
    ]


@pytest.mark.one_database
def test_a_number_off_the_table_is_refused(ada):
    for number in (-1, 50, True, "7", 7.5, None):
        assert refusal(ada.post(BETS, {"stake": 1, "number": number})) == (422, "invalid_request")


def test_the_whole_balance_can_be_staked_and_not_a_cent_more(ada):
    assert refusal(ada.post(BETS, {"stake": "100.01", "number": 3})) == (409, "insufficient_funds")
    bet = ada.play(BETS, {"stake": "100.00", "number": 3})
    assert bet["balance"] == bet["payout"]


def test_a_player_with_less_than_the_stake_cannot_spin(site):
    site.use_rules("[players]\nstarting_balance = 0.99")
    assert refusal(site.open().sign_up("Ada").post(SPIN)) == (409, "insufficient_funds")


def test_a_win_at_the_highest_balance_is_cut_and_the_ledger_adds_up(site):
    site.use_rules(
        "[players]\nstarting_balance = 999_999_999_999.50\n[roulette]\nparity_multiplier = 3"
    )
    ada = site.open().sign_up("Ada")
    bets = (ada.play(BETS, {"stake": 1000, "number": 0}) for _ in range(200))
    won = next(bet for bet in bets if bet["balance"] == "1000000000000.00")
    ledger = ada.read_all("/me/ledger")
    assert Decimal(won["payout"]) == 10**12 - Decimal(ledger[1]["balance"]) + 1000
    assert sum(Decimal(entry["change"]) for entry in ledger) == 10**12


@pytest.mark.parametrize("path", [SPIN, BETS])
def test_the_ledger_holds_each_round_as_it_was_answered(ada, path):
    answer = ada.play(path, {"stake": 3, "number": 8} if path == BETS else None)
    ada.play("/me/fairness/rotations", {"client_seed": "autre"})
    del answer["message"]
    entry, grant = ada.read_all("/me/ledger")
    assert (entry["id"], entry["round"], entry["balance"]) == (answer["id"], answer, ada.balance)
    assert Decimal(entry["change"]) == Decimal(answer["payout"]) - Decimal(answer["stake"])
    assert (grant["kind"], grant["change"], grant["round"]) == ("grant", "100.00", None)


def test_the_ledger_is_paged_newest_first_even_while_it_grows(ada):
    ids = [ada.play(SPIN)["id"] for _ in range(23)]
    first = ada.read("/me/ledger")
    ada.play(SPIN)
    second = ada.read("/me/ledger", cursor=first["next"], limit=4)
    assert [entry["id"] for entry in first["items"] + second["items"][:3]] == ids[::-1]
    assert (len(first["items"]), second["next"]) == (20, None)


def test_a_bad_limit_or_cursor_is_refused(ada):
    for query in ("limit=0", "limit=101", "limit=x", "cursor=x", "cursor=" + "9" * 30):
        assert refusal(ada.get(f"/me/ledger?{query}")) == (422, "invalid_request")


@pytest.mark.one_database
def test_a_stake_is_read_as_people_type_it(api):
    ada = api.new_room(rules={"players": {"starting_balance": 5000}}).session("Ada")
    for typed, read in (("5 €", "5.00"), ("0€50", "0.50"), ("1 250,50 €", "1250.50")):
        assert ada.play("/casino/roulette/bets", {"stake": typed, "number": 1})["stake"] == read
    for typed in ("2 50", "1,000"):
        assert ada.post("/casino/roulette/bets", {"stake": typed, "number": 1}).status_code == 422


def test_a_move_is_played_only_on_the_terms_that_were_shown_but_a_replay_comes_first(api):
    host = api.new_room()
    ada = host.session("Ada")
    moves = {
        "/casino/slots/spin": {"stake": "1.00", "season": 1},
        "/casino/roulette/bets": {"stake": 5, "number": 7, "season": 1},
    }
    played = [ada.play(path, body, key=path) for path, body in moves.items()]
    host.patch("/host/room", {"rules": {"slots": {"stake": 20}}})
    dearer = ada.post("/casino/slots/spin", {"stake": 1, "season": 1})
    assert (refusal(dearer), "20 €" in dearer.json()["message"]) == ((409, "terms_changed"), True)
    host.patch("/host/room", {"rules": None})
    host.play("/host/seasons")

    assert [ada.play(path, body, key=path) for path, body in moves.items()] == played
    for path, body in moves.items():
        assert refusal(ada.post(path, body, key="lost")) == (409, "terms_changed")
    assert ada.balance == "100.00"


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("path", "body", "section", "change"),
    [
        ("/casino/slots/spin", {}, "slots", {"jackpot": 35}),
        ("/casino/roulette/bets", {"stake": 1, "number": 7}, "roulette", {"parity_multiplier": 1}),
        ("/me/refills", {}, "players", {"refill": 2000}),
    ],
)
def test_a_move_is_played_on_no_other_rules_than_those_shown(api, path, body, section, change):
    rules = {"players": {"refill": 1000}, "roulette": {"parity_multiplier": 0.1}}
    host = api.new_room(rules=rules)
    ada, bob = host.session("Ada"), host.session("Bob")
    on_terms = body | {"season": 1, "rules": ada.read("/rules")[section]}
    ada.play(path, on_terms)
    host.patch("/host/room", {"rules": rules | {section: change}})
    assert refusal(bob.post(path, on_terms)) == (409, "terms_changed")
    host.patch("/host/room", {"rules": rules})
    host.play("/host/seasons")
    assert refusal(bob.post(path, on_terms)) == (409, "terms_changed")
    assert bob.balance == "100.00"
