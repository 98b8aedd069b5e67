"""The kinds of value that a rules file holds. Each reader gives the value or says what it needs."""

from collections.abc import Callable
from decimal import Decimal

from kermesse.files.text import Unreadable

Reader = Callable[[object], object]

_MAX_FACTOR = 1_000_000
_FACTOR_STEP = Decimal("0.0001")
_MAX_ROLL = 10_000


def factor(value: object) -> Decimal:
    if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
        number = Decimal(value)
        if 0 <= number <= _MAX_FACTOR and number == number.quantize(_FACTOR_STEP):
            # The plain spelling, so that 1e2 and -0.0 show as 100 and 0.
            return Decimal(f"{abs(number).normalize():f}")
    raise Unreadable(f"It must be a number from 0 to {_MAX_FACTOR}, with at most 4 decimals.")


def boolean(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise Unreadable("It must be true or false.")


def integer(low: int, high: int) -> Reader:
    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        raise Unreadable(f"It must be an integer from {low} to {high}.")

    return read


def roll(least_high: int = 0) -> Reader:
    def read(value: object) -> tuple[int, int]:
        if not (isinstance(value, list) and [type(end) for end in value] == [int, int]):
            raise Unreadable("It must be two integers, as in [5, 10].")
        low, high = value
        if not 0 <= low <= high <= _MAX_ROLL:
            raise Unreadable(f"It must be [low, high], with 0 <= low <= high <= {_MAX_ROLL}.")
        if high < least_high:
            raise Unreadable(f"Its high end must be at least {least_high}.")
        return low, high

    return read
