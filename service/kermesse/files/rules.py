"""Reads house rules, from an operator's TOML file or from JSON of the same shape."""

import json
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import GetPydanticSchema, PlainValidator, TypeAdapter, ValidationError

from jeux.rules.errors import Malformed
from jeux.rules.house import SECTIONS, HouseRules
from kermesse.files.decoding import decode_lines
from kermesse.files.rules_schema import RULES_FILE
from kermesse.files.text import quote, read_file

OwnRules = dict[str, dict[str, Any]]
"""The keys that a room's rules name, by section, as JSON shows them."""

_CHECKED: TypeAdapter[HouseRules] = TypeAdapter(RULES_FILE)
_KEYS = {name: [rule.key for rule in section.declared()] for name, section in SECTIONS.items()}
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
    try:
        return _CHECKED.validate_python(data)
    except ValidationError as error:
        raise Malformed(_explain(error.errors()[0]), "Ces règles ne sont pas valides.") from None


_READ = Annotated[Any, PlainValidator(read_own_rules, json_schema_input_type=RULES_FILE)]

RulesFile = Annotated[OwnRules, GetPydanticSchema(lambda _, build: build.generate_schema(_READ))]
"""The type of the rules in a request's body. It keeps the dataclasses' names out of OpenAPI."""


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


def _explain(fault: Mapping[str, Any]) -> str:
    sections = f"The sections are {', '.join(f'[{name}]' for name in SECTIONS)}."
    match fault["type"], fault["loc"]:
        case "value_error", (section, key):
            value = fault["input"]
            written = f"the text {quote(value)}" if isinstance(value, str) else "this value"
            return f"{section}.{key} cannot be {written}. {fault['ctx']['error']}"
        case "extra_forbidden", (section, key):
            advice = _where_it_belongs(key) or f"Its keys are {', '.join(_KEYS[section])}."
            return f"[{section}] has no key {quote(key)}. {advice}"
        case "extra_forbidden", (name,):
            return f"{quote(name)} is not a section. {_where_it_belongs(name) or sections}"
        case _, (section,) if section in SECTIONS:
            return f"{section} must be a section. Its keys are {', '.join(_KEYS[section])}."
        case _:
            return f"The rules must be an object of sections. {sections}"


def _where_it_belongs(key: str) -> str | None:
    homes = (section for section, keys in _KEYS.items() if key in keys)
    return next((f"This key belongs under [{section}]." for section in homes), None)
