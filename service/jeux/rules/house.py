"""The house rules: every number that an operator may change, as one frozen value.

A rule is declared once, as a field with its kind, its bounds and its default. The checks of a rules
file and the shapes of the API's answers are derived from that.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

from jeux.rules.errors import Malformed
from jeux.rules.money import amount_schema, as_text, to_cents, to_stake_cents
from jeux.rules.shapes import Doc, Keys, Money


class Kind(ABC):
    """What a rule's value is: how a rules file writes it, and how an answer shows it."""

    json_type: object

    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """Give the JSON Schema of what `read` takes."""

    @abstractmethod
    def read(self, value: object) -> object:
        """Check a value of TOML or JSON, whose floats are Decimals."""

    def show(self, value: Any) -> object:
        return value

    def _refusal(self) -> Malformed:
        needed = self.schema()["description"]
        return Malformed(f"It must be {needed[0].lower()}{needed[1:]}")


@dataclass(frozen=True)
class Amount(Kind):
    """A sum of money: cents in a field named `KEY_cents`, and euros under `KEY` outside."""

    is_stake: bool = False

    json_type = Money

    def schema(self) -> dict[str, Any]:
        return amount_schema(is_stake=self.is_stake)

    def read(self, value: object) -> int:
        return to_stake_cents(value) if self.is_stake else to_cents(value)

    def show(self, value: int) -> str:
        return as_text(value)


@dataclass(frozen=True)
class Factor(Kind):
    most: int = 1_000_000
    decimals: int = 4

    json_type = int | float

    def schema(self) -> dict[str, Any]:
        needed = f"A number from 0 to {self.most}, with at most {self.decimals} decimals."
        return {"type": "number", "minimum": 0, "maximum": self.most, "description": needed}

    def read(self, value: object) -> Decimal:
        number = Decimal(value) if type(value) is int else value
        if not (isinstance(number, Decimal) and number.is_finite() and 0 <= number <= self.most):
            raise self._refusal()
        if number != round(number, self.decimals):
            raise self._refusal()
        # 1e2 and -0.0 are respelled as 100 and 0.
        return Decimal(f"{abs(number).normalize():f}")

    def show(self, value: Decimal) -> int | float:
        # With so few digits, the float prints them unchanged.
        return int(value) if value == int(value) else float(value)


@dataclass(frozen=True)
class Count(Kind):
    least: int
    most: int

    json_type = int

    def schema(self) -> dict[str, Any]:
        bounds = {"type": "integer", "minimum": self.least, "maximum": self.most}
        return bounds | {"description": f"An integer from {self.least} to {self.most}."}

    def read(self, value: object) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise self._refusal()
        return value


class Switch(Kind):
    json_type = bool

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean", "description": "True or false."}

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self._refusal()
        return value


@dataclass(frozen=True)
class Roll(Kind):
    least_high: int = 0
    most: int = 10_000

    json_type = Annotated[list[int], Doc("Lowest and highest roll.", minItems=2, maxItems=2)]

    def schema(self) -> dict[str, Any]:
        high = f", and high at least {self.least_high}" if self.least_high else ""
        needed = f"Two integers [low, high], with 0 <= low <= high <= {self.most}{high}."
        end = {"type": "integer", "minimum": 0, "maximum": self.most}
        return {"type": "array", "items": end, "minItems": 2, "maxItems": 2, "description": needed}

    def read(self, value: object) -> tuple[int, int]:
        if isinstance(value, list) and list(map(type, value)) == [int, int]:
            low, high = value
            if 0 <= low <= high <= self.most and high >= self.least_high:
                return low, high
        raise self._refusal()

    def show(self, value: tuple[int, int]) -> list[int]:
        return list(value)


class Rule(NamedTuple):
    key: str
    field: str
    kind: Kind


@dataclass(frozen=True)
class Section:
    @classmethod
    @cache
    def declared(cls) -> tuple[Rule, ...]:
        return tuple(
            Rule(field.name.removesuffix("_cents"), field.name, get_args(field.type)[1])
            for field in fields(cls)
        )

    @classmethod
    def json_types(cls) -> dict[str, object]:
        return {rule.key: rule.kind.json_type for rule in cls.declared()}

    @classmethod
    @cache
    def shape(cls) -> Keys:
        """Describe what `as_json` gives, for OpenAPI."""
        return Keys(cls.__name__, cls.json_types())

    def as_json(self) -> dict[str, Any]:
        """Spell the rules as their file does, with money as strings."""
        return {key: kind.show(getattr(self, field)) for key, field, kind in self.declared()}


@dataclass(frozen=True)
class PlayersRules(Section):
    starting_balance_cents: Annotated[int, Amount()] = 100_00
    refill_cents: Annotated[int, Amount()] = 0
    refill_every_hours: Annotated[Decimal, Factor()] = Decimal(24)


@dataclass(frozen=True)
class SlotsRules(Section):
    stake_cents: Annotated[int, Amount(is_stake=True)] = 1_00
    jackpot_cents: Annotated[int, Amount()] = 500_00


@dataclass(frozen=True)
class RouletteRules(Section):
    exact_multiplier: Annotated[Decimal, Factor()] = Decimal(3)
    parity_multiplier: Annotated[Decimal, Factor()] = Decimal("0.5")


@dataclass(frozen=True)
class PenduRules(Section):
    allowed_penalties: Annotated[int, Count(0, 100)] = 10
    points_per_hit: Annotated[int, Count(0, 1_000_000)] = 2
    points_per_miss: Annotated[int, Count(0, 1_000_000)] = 3
    hint_price: Annotated[int, Count(0, 1_000_000)] = 5
    repeated_miss_costs: Annotated[bool, Switch()] = True


@dataclass(frozen=True)
class RpgRules(Section):
    player_hp: Annotated[int, Count(1, 10_000)] = 50
    enemy_hp: Annotated[int, Count(1, 10_000)] = 50
    potions: Annotated[int, Count(0, 1_000)] = 3
    # An attack that can never wound could make a duel endless.
    attack: Annotated[tuple[int, int], Roll(least_high=1)] = (5, 10)
    enemy_attack: Annotated[tuple[int, int], Roll()] = (5, 15)
    potion: Annotated[tuple[int, int], Roll()] = (15, 50)


@dataclass(frozen=True)
class HouseRules:
    players: PlayersRules = PlayersRules()
    slots: SlotsRules = SlotsRules()
    roulette: RouletteRules = RouletteRules()
    pendu: PenduRules = PenduRules()
    rpg: RpgRules = RpgRules()

    def as_json(self) -> dict[str, dict[str, Any]]:
        return {name: section.as_json() for name, section in vars(self).items()}


SECTIONS: dict[str, type[Section]] = get_type_hints(HouseRules)
