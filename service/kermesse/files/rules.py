"""Reads an operator's house rules from a TOML file."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from jeux.rules.errors import Malformed
from jeux.rules.house import HouseRules
from jeux.rules.money import to_cents, to_stake_cents
from kermesse.files.decoding import decode_lines
from kermesse.files.rule_values import Reader, boolean, factor, integer, roll
from kermesse.files.text import Unreadable, quote, read_bytes, unusable

_READERS: dict[str, dict[str, Reader]] = {
    "players": {"starting_balance": to_cents, "refill": to_cents, "refill_every_hours": factor},
    "slots": {"stake": to_stake_cents, "jackpot": to_cents},
    "roulette": {"exact_multiplier": factor, "parity_multiplier": factor},
    "pendu": {
        "allowed_penalties": integer(0, 100),
        "points_per_hit": integer(0, 1_000_000),
        "points_per_miss": integer(0, 1_000_000),
        "hint_price": integer(0, 1_000_000),
        "repeated_miss_costs": boolean,
    },
    "rpg": {
        "player_hp": integer(1, 10_000),
        "enemy_hp": integer(1, 10_000),
        "potions": integer(0, 1_000),
        # An attack that can never wound could make a duel endless.
        "attack": roll(least_high=1),
        "enemy_attack": roll(),
        "potion": roll(),
    },
}
# Text copied from a web page or a word processor brings these along.
_TYPOGRAPHY = str.maketrans("\u00a0\u202f“”", '  ""')


def load_rules(path: Path | None) -> HouseRules:
    if path is None:
        return HouseRules()
    lines = [line.translate(_TYPOGRAPHY) for line in decode_lines(read_bytes(path), str(path))]
    try:
        sections = {name: _read_section(name, keys) for name, keys in _parse(lines).items()}
    except Unreadable as cause:
        raise unusable(path, str(cause)) from None
    return HouseRules(**sections)


def _parse(lines: list[str]) -> dict[str, object]:
    try:
        return tomllib.loads("\n".join(lines) + "\n", parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line ([0-9]+),", str(error))
        culprit = f": {quote(lines[int(place[1]) - 1])}" if place else ""
        raise Unreadable(f"this is not valid TOML. {error}{culprit}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Unreadable("a value is far too long or too deeply nested") from None


def _read_section(section: str, keys: object) -> Any:
    if section not in _READERS:
        sections = ", ".join(f"[{name}]" for name in _READERS)
        advice = _where_it_belongs(section) or f"The sections are {sections}."
        raise Unreadable(f"{quote(section)} is not a section. {advice}")
    if not isinstance(keys, dict):
        raise Unreadable(f"{section} must be a section, written [{section}].")
    changes = dict(_read_key(section, key, value) for key, value in keys.items())
    return replace(getattr(HouseRules(), section), **changes)


def _read_key(section: str, key: str, value: object) -> tuple[str, object]:
    """Give the field that the key sets, and its value."""
    read = _READERS[section].get(key)
    if read is None:
        advice = _where_it_belongs(key) or f"Its keys are {', '.join(_READERS[section])}."
        raise Unreadable(f"[{section}] has no key {quote(key)}. {advice}")
    try:
        return f"{key}_cents" if read in (to_cents, to_stake_cents) else key, read(value)
    except (Malformed, Unreadable) as cause:
        written = f"the text {quote(value)}" if isinstance(value, str) else "this value"
        raise Unreadable(f"{section}.{key} cannot be {written}. {cause}") from None


def _where_it_belongs(key: str) -> str | None:
    homes = (section for section, readers in _READERS.items() if key in readers)
    return next((f"This key belongs under [{section}]." for section in homes), None)
