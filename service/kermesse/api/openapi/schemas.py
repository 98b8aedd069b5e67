"""What the document's schemas need beyond their Python types, for generated clients."""

from typing import Any

from kermesse.api.http.problems import Problem, every_refusal

_Json = dict[str, Any]

# For each kind of ledger entry that has a round: the name of that case, its round and its rules.
_CASES = {
    "slots": ("SpinEntry", "SpinRound", "SlotsRules"),
    "roulette": ("BetEntry", "BetRound", "RouletteRules"),
    "custom": ("CustomEntry", "Round", None),
    "void": ("VoidEntry", "Round", None),
    "hand": ("HandEntry", "HandRound", None),
}
_NULL = {"type": "null"}
# Not null alone, as openapi-fetch drops such a field from its types.
_NO_RULES = {"anyOf": [_NULL, {"type": "object"}], "description": "Null today."}


def complete_schemas(schemas: _Json) -> None:
    problem = Problem.model_json_schema(ref_template=_ref("{model}")["$ref"])
    schemas |= problem.pop("$defs") | {"Problem": problem}
    # Only now has every game been imported, with its refusals.
    schemas["ProblemCode"]["enum"] = [kind.code for kind in every_refusal()]
    _narrow_by_kind(schemas)


def _narrow_by_kind(schemas: _Json) -> None:
    entry = schemas["LedgerEntry"]

    def add_case(name: str, **narrowed: _Json) -> None:
        schemas[name] = entry | {"title": name, "properties": entry["properties"] | narrowed}

    case_of = dict.fromkeys(schemas["LedgerEntryKind"]["enum"], "OtherEntry")
    for kind, (name, played, rules) in _CASES.items():
        add_case(
            name,
            kind={"type": "string", "const": kind},
            round=_ref(played),
            rules=_ref(rules) if rules else _NO_RULES,
        )
        case_of[kind] = name
    any_round = _in_common([schemas[played] for _, played, _ in _CASES.values()])
    add_case(
        "OtherEntry",
        kind={"type": "string", "not": {"enum": list(_CASES)}},
        round={"anyOf": [_NULL, any_round], "description": "Null for each kind of today."},
        rules=_NO_RULES,
    )
    schemas["OtherEntry"]["description"] = "A kind with no round, or any that a later version adds."

    mapping = {kind: _ref(name)["$ref"] for kind, name in case_of.items()}
    cases = [_ref(name) for name in dict.fromkeys(case_of.values())]
    # Inside an `allOf`, so that openapi-python-client still makes a plain class of the entry.
    entry["allOf"] = [{"anyOf": cases}]
    # From this, TypeScript learns which kinds of today are OtherEntry's, and so can tell the cases
    # apart. It stands aside, since some clients refuse a value that a discriminator does not map.
    discriminator = {"propertyName": "kind", "mapping": mapping}
    schemas["EntryByKind"] = {"oneOf": cases, "discriminator": discriminator}
    for field in ("round", "rules"):
        entry["properties"][field]["anyOf"].append({"description": "For a later `kind`."})


def _in_common(objects: list[_Json]) -> _Json:
    fields = objects[0]["properties"]
    shared = [field for field in fields if all(field in each["properties"] for each in objects)]
    return {"type": "object", "properties": {field: fields[field] for field in shared}}


def _ref(name: str) -> _Json:
    return {"$ref": f"#/components/schemas/{name}"}
