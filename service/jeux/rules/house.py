"""The house rules: every number that an operator may change, as one frozen value.

`as_json` gives a section as the rules file spells it, with money as strings.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from jeux.rules.money import as_text


@dataclass(frozen=True)
class PlayersRules:
    starting_balance_cents: int = 100_00
    refill_cents: int = 0
    refill_every_hours: Decimal = Decimal(24)

    def as_json(self) -> dict[str, Any]:
        return {
            "starting_balance": as_text(self.starting_balance_cents),
            "refill": as_text(self.refill_cents),
            "refill_every_hours": _json_number(self.refill_every_hours),
        }


@dataclass(frozen=True)
class SlotsRules:
    stake_cents: int = 1_00
    jackpot_cents: int = 500_00

    def as_json(self) -> dict[str, Any]:
        return {"stake": as_text(self.stake_cents), "jackpot": as_text(self.jackpot_cents)}


@dataclass(frozen=True)
class RouletteRules:
    exact_multiplier: Decimal = Decimal(3)
    parity_multiplier: Decimal = Decimal("0.5")

    def as_json(self) -> dict[str, Any]:
        return {name: _json_number(value) for name, value in vars(self).items()}


@dataclass(frozen=True)
class PenduRules:
    allowed_penalties: int = 10
    points_per_hit: int = 2
    points_per_miss: int = 3
    hint_price: int = 5
    repeated_miss_costs: bool = True

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class RpgRules:
    player_hp: int = 50
    enemy_hp: int = 50
    potions: int = 3
    attack: tuple[int, int] = (5, 10)
    enemy_attack: tuple[int, int] = (5, 15)
    potion: tuple[int, int] = (15, 50)

    def as_json(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
        }


@dataclass(frozen=True)
class HouseRules:
    players: PlayersRules = PlayersRules()
    slots: SlotsRules = SlotsRules()
    roulette: RouletteRules = RouletteRules()
    pendu: PenduRules = PenduRules()
    rpg: RpgRules = RpgRules()

    def as_json(self) -> dict[str, dict[str, Any]]:
        return {name: section.as_json() for name, section in vars(self).items()}


def _json_number(value: Decimal) -> int | float:
    # Only for show. A rules file allows so few digits that the float prints them unchanged.
    return int(value) if value == int(value) else float(value)
