"""What the document's schemas need beyond their Python types, for generated clients."""

from typing import Any

from kermesse.api.problems import Problem

_Json = dict[str, Any]

_ROUNDS = {"slots": ("SpinRound", "SlotsRules"), "roulette": ("BetRound", "RouletteRules")}

# Generators made these names up for enums that had none, and programs import them.
_FORMER_NAMES = {
    "BattleActionsItem": "NewTurnAction",
    "ListBattlesStatusType0": "BattleStatus",
    "ListGamesStatusType0": "GameStatus",
}

# Takes anything but an object with a nameless field. TypeScript reads it as having no known field,
# whereas a plain `{}` would be `unknown`, and would swallow the rounds of the kinds that it knows.
_NOT_YET_KNOWN = {"patternProperties": {"^$": False}}


def complete(schemas: _Json) -> None:
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    problem = Problem.model_json_schema(ref_template=_ref("{model}")["$ref"])
    schemas |= problem.pop("$defs") | {"Problem": problem}
    _narrow_by_kind(schemas["LedgerEntry"], schemas["LedgerEntryKind"]["enum"])
    for former, name in _FORMER_NAMES.items():
        schemas[former] = schemas[name] | {"deprecated": True, "description": f"Use {name}."}


def _narrow_by_kind(entry: _Json, kinds: list[str]) -> None:
    """Inside an `allOf`, so that a generator with no such unions still makes one plain class."""
    null = {"type": "null"}
    cases = [
        *(_case({"const": kind}, *map(_ref, names)) for kind, names in _ROUNDS.items()),
        _case({"enum": [kind for kind in kinds if kind not in _ROUNDS]}, null, null),
        _case({"not": _ref("LedgerEntryKind")}, _NOT_YET_KNOWN, _NOT_YET_KNOWN),
    ]
    entry["allOf"] = [{"oneOf": cases}]
    for field in ("round", "rules"):
        entry["properties"][field]["anyOf"].append({"description": "For a later `kind`."})


def _case(kind: _Json, played: _Json, rules: _Json) -> _Json:
    properties = {"kind": kind, "round": played, "rules": rules}
    return {"properties": properties, "required": list(properties)}


def _ref(name: str) -> _Json:
    return {"$ref": f"#/components/schemas/{name}"}
