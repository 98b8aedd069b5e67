"""The player."""

from jeux._euros import Euros, Sum, exact
from jeux.rules.money import to_cents

__all__ = ["User"]


class User:
    """A name and money. An amount below 0, or with a fraction of a cent, is a ValueError."""

    def __init__(self, name: str, money: Sum) -> None:
        self.name = name
        self.money = money

    def __repr__(self) -> str:
        return f"User({self.name!r}, '{self.money}')"

    @property
    def money(self) -> Euros:
        """A Decimal of euros, to which a float may be added."""
        return Euros.from_cents(self._cents)

    @money.setter
    def money(self, euros: Sum) -> None:
        self._cents = to_cents(exact(euros))
