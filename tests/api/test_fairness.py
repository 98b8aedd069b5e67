import hashlib

import pytest

from tests.support.api import refusal

ROTATIONS = "/me/fairness/rotations"


def test_a_rotation_reveals_the_committed_seed_and_starts_the_one_committed_next(ada):
    before = ada.read("/me/fairness")
    rounds = [
        ada.play("/casino/slots/spin"),
        ada.play("/casino/roulette/bets", {"stake": 1, "number": 0}),
    ]
    assert [played["proof"]["nonce"] for played in rounds] == [0, 1]
    assert {played["proof"]["server_seed_hash"] for played in rounds} == {
        before["server_seed_hash"]
    }

    after = ada.play(ROTATIONS, {"client_seed": "à moi : 🎲"})
    revealed = after.pop("revealed")
    seed_hash = hashlib.sha256(revealed["server_seed"].encode()).hexdigest()
    assert seed_hash == revealed["server_seed_hash"] == before["server_seed_hash"]
    assert (revealed["client_seed"], revealed["rounds"]) == (before["client_seed"], 2)
    assert after["next_server_seed_hash"] not in before.values()
    assert after == ada.read("/me/fairness")
    assert ada.play("/casino/slots/spin")["proof"] == {
        "server_seed_hash": before["next_server_seed_hash"],
        "client_seed": "à moi : 🎲",
        "nonce": 0,
    }


def test_every_revealed_seed_is_listed_and_the_client_seed_stays_unless_given(ada):
    rotations = [ada.play(ROTATIONS, body) for body in ({"client_seed": "x" * 64}, None, {})]
    assert {rotation["client_seed"] for rotation in rotations} == {"x" * 64}
    page = ada.read(ROTATIONS, limit=2)
    rest = ada.read(ROTATIONS, cursor=page["next"])
    assert page["items"] + rest["items"] == [rotation["revealed"] for rotation in rotations[::-1]]


@pytest.mark.one_database
def test_a_bad_client_seed_reveals_nothing(ada):
    for seed in ("", "x" * 65, "a\0", "a\nb", "\ud800", 7):
        assert refusal(ada.post(ROTATIONS, {"client_seed": seed})) == (422, "invalid_request")
    assert ada.read_all(ROTATIONS) == []
