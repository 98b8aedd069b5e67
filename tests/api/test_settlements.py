"""Money between players: all of a settlement, or none of it."""

import pytest

from tests.support.api import refusal

SETTLE = "/host/settlements"


def bet(*entries):
    return {"reason": "Pari sur le duel", "entries": list(entries)}


@pytest.fixture
def host(api):
    return api.new_room()


def test_each_entry_is_an_adjustment_and_a_key_stores_them_once(site, host):
    ada, bob, eve = map(host.session, ("Ada", "Bob", "Eve"))
    body = bet(
        {"name": "ada", "stake": 100, "payout": "120,50"},
        {"name": "Bob", "stake": 20.5},
        {"name": "Eve"},
    )
    answers = [host.post(SETTLE, body, key="k") for _ in range(2)]
    assert [each.status_code for each in answers] == [201, 201]
    assert answers[0].json() == answers[1].json()
    assert answers[0].json()["entries"] == [
        {"name": "Ada", "external_id": "Ada", "change": "20.50", "balance": "120.50"},
        {"name": "Bob", "external_id": "Bob", "change": "-20.50", "balance": "79.50"},
        {"name": "Eve", "external_id": "Eve", "change": "0.00", "balance": "100.00"},
    ]
    for player in (ada, bob, eve):
        entry, _ = player.read_all("/me/ledger")
        assert (entry["kind"], entry["reason"]) == ("adjustment", "Pari sur le duel")
    site.assert_audit_passes()


def test_one_bad_entry_stores_none_and_is_named(host):
    ada, _ = host.session("Ada"), host.session("Bob")
    gift = {"name": "Ada", "payout": 5}
    for entry, expected, cause in (
        ({"name": "Bob", "stake": 101, "payout": 200}, (409, "insufficient_funds"), "Bob"),
        ({"name": "Eve"}, (404, "not_found"), "Eve"),
        ({"name": "ADA"}, (422, "invalid_request"), "Ada has two"),
        ({"name": "Bob", "payout": 10**12}, (422, "invalid_request"), "Bob would exceed"),
        ({"name": "Bob", "stake": -1}, (422, "invalid_request"), "/entries/1/stake"),
    ):
        refused = host.post(SETTLE, bet(gift, entry))
        assert (refusal(refused), cause in refused.json()["detail"]) == (expected, True)
    for entries in ([], [gift] * 101):
        assert refusal(host.post(SETTLE, bet(*entries))) == (422, "invalid_request")
    host.patch("/host/seasons/current", {"ends_at": "2000-01-01T00:00:00Z"})
    assert refusal(host.post(SETTLE, bet(gift))) == (409, "season_over")
    assert ada.balance == "100.00"


def test_a_kept_answer_forgets_a_player_who_is_erased_and_still_pays_once(site, api):
    host = api.new_room()
    bob, _ = host.session("Bob"), host.session("Léa")
    gift = {"reason": "Don", "entries": [{"name": "Léa", "stake": 5}, {"name": "Bob", "payout": 5}]}
    host.play("/host/settlements", gift, key="k")
    host.patch("/host/players/Léa", {"name": "Léa Martin"})
    host.delete("/host/players/Léa Martin")
    assert "Léa" not in str(site.sql("SELECT answer FROM host_replies"))
    replayed = host.play("/host/settlements", gift, key="k")
    assert ([entry["name"] for entry in replayed["entries"]], bob.balance) == (
        ["", "Bob"],
        "105.00",
    )


def gift_to(external_id, **more):
    return {"reason": "Cadeau", "entries": [{"external_id": external_id, "payout": 10}], **more}


def test_an_external_id_pays_its_player_whoever_has_taken_their_name(api):
    host = api.new_room()
    ada = host.session("Ada")
    host.patch("/host/players/Ada", {"name": "Lovelace"})
    stranger = host.sign_up("Ada")
    (entry,) = host.play("/host/settlements", gift_to("Ada"))["entries"]
    assert entry == {
        "name": "Lovelace",
        "external_id": "Ada",
        "change": "10.00",
        "balance": "110.00",
    }
    assert (ada.balance, stranger.balance) == ("110.00", "100.00")
    assert refusal(host.post("/host/settlements", gift_to("a\0"))) == (404, "not_found")
    twice = [{"external_id": "Ada"}, {"name": "Lovelace"}]
    for entries in ([{}], [{"name": "Ada", "external_id": "Ada"}], twice):
        refused = host.post("/host/settlements", {"reason": "Rien", "entries": entries})
        assert refusal(refused) == (422, "invalid_request")


def test_a_once_is_paid_once_for_as_long_as_its_room(site, api):
    host, other = api.new_room(), api.new_room("autre")
    ada, gift = host.session("Ada"), gift_to("Ada", once="prize:1")
    assert refusal(host.post("/host/settlements", gift_to("Bob", once="prize:1")))[0] == 404
    paid = host.play("/host/settlements", gift, key="k")
    assert host.play("/host/settlements", gift, key="k") == paid
    site.sql("DELETE FROM host_replies")
    host.play("/host/seasons", {"keep_balances": True})
    for again in (gift, gift_to("Personne", once="prize:1")):
        assert refusal(host.post("/host/settlements", again, key="k")) == (409, "already_settled")
    assert ada.balance == "110.00"
    other.session("Ada")
    assert other.play("/host/settlements", gift)["entries"][0]["balance"] == "110.00"
