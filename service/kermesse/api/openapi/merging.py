"""Adds the routes that others wrote to our OpenAPI document, whose schema names must not change."""

import json
from typing import Any

_Json = dict[str, Any]


def merged(ours: _Json, theirs: _Json) -> _Json:
    """Join two documents. Where two schemas have one name, theirs gets `App` before it."""
    our_schemas = ours["components"]["schemas"]
    # A schema that refers to a renamed one may only then differ from ours.
    while clash := _first_clash(our_schemas, _schemas(theirs)):
        name = f"App{clash}"
        while name in our_schemas or name in _schemas(theirs):
            name = f"App{name}"
        theirs = _renamed(theirs, clash, name)
    both = theirs | ours
    for part in ("paths", "components"):
        their_part = theirs.get(part, {})
        both[part] = {
            key: their_part.get(key, {}) | ours[part].get(key, {})
            for key in ours[part] | their_part
        }
    return both


def _schemas(document: _Json) -> _Json:
    schemas: _Json = document.get("components", {}).get("schemas", {})
    return schemas


def _first_clash(ours: _Json, theirs: _Json) -> str | None:
    return next((name for name in theirs if ours.get(name, theirs[name]) != theirs[name]), None)


def _renamed(document: _Json, old: str, new: str) -> _Json:
    before, after = (f'"#/components/schemas/{name}"' for name in (old, new))
    copy: _Json = json.loads(json.dumps(document).replace(before, after))
    # Generators name a class for its title.
    _schemas(copy)[new] = _schemas(copy).pop(old) | {"title": new}
    return copy
