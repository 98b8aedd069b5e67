"""The player."""

from decimal import Decimal

from jeux.rules.money import to_cents, to_euros

__all__ = ["User"]

_Euros = int | float | str | Decimal


class User:
    """A name and money. An amount below 0, or with a fraction of a cent, is a ValueError."""

    def __init__(self, name: str, money: _Euros) -> None:
        self.name = name
        self.money = money

    def __repr__(self) -> str:
        return f"User({self.name!r}, '{self.money}')"

    @property
    def money(self) -> Decimal:
        """In euros."""
        return to_euros(self._cents)

    @money.setter
    def money(self, euros: _Euros) -> None:
        # Whoever writes 0.1 means ten cents, not the binary fraction nearest to it.
        self._cents = to_cents(Decimal(str(euros)) if isinstance(euros, float) else euros)
