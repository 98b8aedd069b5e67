"""The house rules: every number that an operator may change, as one frozen value.

A rule is declared once, as a field with its kind, its bounds and its default. The checks of a rules
file and the shapes of the API's answers are derived from that.
"""

from dataclasses import dataclass, fields
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Keys, Money


class Kind:
    """What a rule's value is, and how JSON shows it."""

    json_type: object

    def show(self, value: Any) -> object:
        return value


@dataclass(frozen=True)
class Amount(Kind):
    """A sum of money: cents in a field named `KEY_cents`, and euros under `KEY` outside."""

    is_stake: bool = False

    json_type = Money

    def show(self, value: int) -> str:
        return as_text(value)


@dataclass(frozen=True)
class Factor(Kind):
    most: int = 1_000_000
    decimals: int = 4

    json_type = int | float

    def show(self, value: Decimal) -> int | float:
        # With so few digits, the float prints them unchanged.
        return int(value) if value == int(value) else float(value)


@dataclass(frozen=True)
class Count(Kind):
    least: int
    most: int

    json_type = int


class Switch(Kind):
    json_type = bool


@dataclass(frozen=True)
class Roll(Kind):
    least_high: int = 0
    most: int = 10_000

    json_type = Annotated[list[int], Doc("Lowest and highest roll.", minItems=2, maxItems=2)]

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
