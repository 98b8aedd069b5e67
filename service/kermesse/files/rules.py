"""Reads house rules, from an operator's TOML file or from JSON of the same shape."""

import json
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from jeux.rules.errors import Malformed
from jeux.rules.house import SECTIONS, HouseRules, Section
from kermesse.files.decoding import decode_lines
from kermesse.files.text import quote, read_file

OwnRules = dict[str, dict[str, Any]]
"""The keys that a room's rules name, by section, as JSON shows them."""

_RULES = {name: {rule.key: rule for rule in each.declared()} for name, each in SECTIONS.items()}
_THE_SECTIONS = f"The sections are {', '.join(f'[{name}]' for name in SECTIONS)}."
# Text copied from a web page, a chat or a word processor brings these along.
_TYPOGRAPHY = str.maketrans("\u00a0\u202f“”", '  ""')
_FENCE = re.compile("^```.*")


def load_rules(path: Path | None) -> HouseRules:
    return read_file(path, lambda data: read_rules(_parse(data))) if path else HouseRules()


def load_own_rules(path: Path) -> OwnRules:
    return read_file(path, lambda data: read_own_rules(_parse(data)))


def read_own_rules(data: Any) -> OwnRules:
    """Check a room's rules, and keep only the keys that they name."""
    checked = read_rules(data).as_json()
    return {name: {key: checked[name][key] for key in keys} for name, keys in data.items()}


def with_own_rules(servers: HouseRules, own: OwnRules) -> HouseRules:
    merged = {name: keys | own.get(name, {}) for name, keys in servers.as_json().items()}
    return read_rules(json.loads(json.dumps(merged), parse_float=Decimal))


def read_rules(data: object) -> HouseRules:
    """Check parsed TOML or JSON, whose floats are Decimals. A key left out keeps its default."""
    if not isinstance(data, dict):
        raise _invalid(f"The rules must be an object of sections. {_THE_SECTIONS}")
    sections: dict[str, Any] = {name: _read_section(name, given) for name, given in data.items()}
    return HouseRules(**sections)


def _read_section(name: str, given: object) -> Section:
    if name not in SECTIONS:
        raise _invalid(f"{quote(name)} is not a section. {_home_of(name) or _THE_SECTIONS}")
    its_keys = f"Its keys are {', '.join(_RULES[name])}."
    if not isinstance(given, dict):
        raise _invalid(f"{name} must be a section. {its_keys}")
    fields = {}
    for key, value in given.items():
        if not (rule := _RULES[name].get(key)):
            raise _invalid(f"[{name}] has no key {quote(key)}. {_home_of(key) or its_keys}")
        try:
            fields[rule.field] = rule.kind.read(value)
        except Malformed as cause:
            written = f"the text {quote(value)}" if isinstance(value, str) else "this value"
            raise _invalid(f"{name}.{key} cannot be {written}. {cause.detail}") from None
    return SECTIONS[name](**fields)


def _home_of(key: str) -> str | None:
    homes = (section for section, keys in _RULES.items() if key in keys)
    return next((f"This key belongs under [{section}]." for section in homes), None)


def _invalid(detail: str) -> Malformed:
    return Malformed(detail, "Ces règles ne sont pas valides.")


def _parse(data: bytes) -> dict[str, object]:
    # The encoding needs no note: outside comments, a rules file is ASCII.
    lines = [_FENCE.sub("", line.translate(_TYPOGRAPHY)) for line in decode_lines(data, notes=[])]
    try:
        return tomllib.loads("".join(lines) + "\n", parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line ([0-9]+),", str(error))
        culprit = f": {quote(lines[int(place[1]) - 1].rstrip())}" if place else ""
        raise Malformed(f"this is not valid TOML. {error}{culprit}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Malformed("a value is far too long or too deeply nested") from None
