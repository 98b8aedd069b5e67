"""Draws that anyone who learns the seed can repeat. docs/fairness.md specifies them."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Callable, Iterator
from itertools import count

Draw = Callable[[int, int], int]
"""Gives the next uniform number from `low` to `high`, both included."""

_RANGE = 2**32


def new_seed() -> str:
    return secrets.token_hex(32)


def sha256_hex(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def draws(seed: str, label: str) -> Draw:
    numbers = _stream(seed, label)

    def draw(low: int, high: int) -> int:
        size = high - low + 1
        # The numbers from here up would favour the low results.
        fair_limit = _RANGE - _RANGE % size
        while (number := next(numbers)) >= fair_limit:
            pass
        return low + number % size

    return draw


def casino_draws(server_seed: str, client_seed: str, nonce: int) -> Draw:
    return draws(server_seed, f"{client_seed}:{nonce}")


def _stream(seed: str, label: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed.encode(), f"{label}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)
