"""Exact euros for programs that write their sums as floats."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, Self

from jeux.rules.money import as_text

Sum = int | float | str | Decimal


def exact(amount: object) -> object:
    """Turn a float into the Decimal that it was written as: 0.1 means ten cents."""
    return Decimal(str(amount)) if isinstance(amount, float) else amount


def _taking_floats(operation: Callable[..., Any]) -> Callable[["Euros", Decimal | float], "Euros"]:
    def operate(euros: "Euros", other: Decimal | float) -> Any:
        result = operation(euros, exact(other))
        return result if result is NotImplemented else Euros(result)

    return operate


class Euros(Decimal):
    """A Decimal whose four operations also take a float, as it is written."""

    __slots__ = ()

    @classmethod
    def from_cents(cls, cents: int) -> Self:
        return cls(as_text(cents))

    __add__ = _taking_floats(Decimal.__add__)
    __radd__ = _taking_floats(Decimal.__radd__)
    __sub__ = _taking_floats(Decimal.__sub__)
    __rsub__ = _taking_floats(Decimal.__rsub__)
    __mul__ = _taking_floats(Decimal.__mul__)
    __rmul__ = _taking_floats(Decimal.__rmul__)
    __truediv__ = _taking_floats(Decimal.__truediv__)
    __rtruediv__ = _taking_floats(Decimal.__rtruediv__)
