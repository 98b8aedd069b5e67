"""The type of the rules in a request's body: read as a rules file is, and described key by key."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema, with_config

from jeux.rules.house import SECTIONS, Section
from jeux.rules.shapes import typed_dict
from kermesse.files.rules import OwnRules, read_own_rules


def _table(name: str, types: Mapping[str, object]) -> type:
    table = typed_dict(name, types, "Whatever is left out is the server's.", total=False)
    return with_config(extra="forbid")(table)


def _section(name: str, section: type[Section]) -> type:
    defaults = section().as_json()
    types = {
        key: Annotated[Any, WithJsonSchema(kind.schema() | {"examples": [defaults[key]]})]
        for key, _, kind in section.declared()
    }
    return _table(f"{name.title()}Section", types)


_SHAPE = _table("RulesFile", {name: _section(name, each) for name, each in SECTIONS.items()})

RulesFile = Annotated[OwnRules, PlainValidator(read_own_rules, json_schema_input_type=_SHAPE)]
