"""Draws that anyone who learns the seed can repeat. docs/fairness.md specifies them."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Callable, Iterator
from itertools import count

Draw = Callable[[int, int], int]
"""Gives the next uniform number from `low` to `high`, both included."""

MAX_SEED_LENGTH = 200
"""That of a room's seed, on a server and offline alike."""

_RANGE = 2**32


def new_seed() -> str:
    return secrets.token_hex(32)


def casino_seed(room_seed: str | None, number: int) -> str:
    """Give a player's server seed of this number, from 0."""
    return _secret(room_seed, f"casino:{number}")


def game_seed(room_seed: str | None, label: str, season: int, number: int) -> str:
    """Give the seed of a player's game of this name and number in the season, from 0."""
    return _secret(room_seed, f"{label}:{season}:{number}")


def word_order_seed(room_seed: str | None, season: int) -> str:
    """Give the seed from which a word contest's orders are drawn."""
    return _secret(room_seed, f"words:{season}")


def first_client_seed(room_seed: str | None) -> str:
    return secrets.token_hex(8) if room_seed is None else "kermesse"


def sha256_hex(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def draws(seed: str, label: str) -> Draw:
    numbers = _stream(seed, label)

    def draw(low: int, high: int) -> int:
        size = high - low + 1
        if not 1 <= size <= _RANGE:
            raise ValueError(f"draw(low, high) needs 1 to 2**32 numbers, not {low} to {high}")
        # The numbers from here up would favour the low results.
        fair_limit = _RANGE - _RANGE % size
        while (number := next(numbers)) >= fair_limit:
            pass
        return low + number % size

    return draw


def casino_draws(server_seed: str, client_seed: str, nonce: int) -> Draw:
    return draws(server_seed, f"{client_seed}:{nonce}")


def _secret(room_seed: str | None, label: str) -> str:
    """Derive a secret from the room's seed, alike for all players, or else draw one."""
    if room_seed is None:
        return new_seed()
    return hmac.digest(room_seed.encode(), label.encode(), "sha256").hex()


def _stream(seed: str, label: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed.encode(), f"{label}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)
