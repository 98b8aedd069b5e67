import hashlib
import hmac

import pytest

from jeux.rules.draws import casino_seed, draws, first_client_seed, game_seed
from scripts.check_odds import TOLERANCE, measure

SEED = "0123456789abcdef" * 4


def stream(label, blocks):
    digests = b"".join(
        hmac.new(SEED.encode(), f"{label}:{block}".encode(), hashlib.sha256).digest()
        for block in range(blocks)
    )
    return [int.from_bytes(digests[at : at + 4], "big") for at in range(0, len(digests), 4)]


def test_draws_follow_the_stream_from_one_block_to_the_next():
    draw = draws(SEED, "été:3")
    assert [draw(5, 12) for _ in range(24)] == [5 + x % 8 for x in stream("été:3", 3)]


def test_numbers_that_would_bias_a_draw_are_passed_over():
    size = 2**31 + 1
    fair = [x for x in stream("x", 4) if x < size]
    draw = draws(SEED, "x")
    assert 0 < len(fair) < 32
    assert [draw(0, size - 1) for _ in fair] == fair


def test_a_seeded_rooms_secrets_are_the_hmac_of_their_labels():
    def secret(label):
        return hmac.new("fête".encode(), label, hashlib.sha256).hexdigest()

    assert casino_seed("fête", 3) == secret(b"casino:3")
    assert game_seed("fête", "duel", 2, 0) == secret(b"duel:2:0")
    assert first_client_seed("fête") == "kermesse"


def test_with_no_seed_no_secret_comes_twice():
    def secrets():
        return [casino_seed(None, 0), game_seed(None, "pendu", 1, 0), first_client_seed(None)]

    assert [len(secret) for secret in secrets()] == [64, 64, 16]
    assert len({*secrets(), *secrets()}) == 6


@pytest.mark.parametrize("game", ["slots", "roulette"])
def test_a_seeded_run_agrees_with_the_exact_odds(game):
    for comparison in measure(game, rounds=40_000):
        assert abs(comparison.standard_errors) < TOLERANCE, comparison
