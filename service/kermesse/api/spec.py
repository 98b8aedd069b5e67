"""The OpenAPI document: what FastAPI infers, completed with every error, header and example."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.api import spec_schemas
from kermesse.api.callers import MAX_KEY_LENGTH, Viewer
from kermesse.api.problems import MEDIA_TYPE, STATUS_OF, problem_of
from kermesse.api.routing import Route

Json = dict[str, Any]

# Requests that were sent to a server, and its answers. `make openapi` writes it.
EXAMPLES = files("kermesse.api") / "examples.json"

DESCRIPTION = """\
A play-money casino, pendu (hangman) and an RPG duel.

**To play here:** sign up with `POST /players`, copy the `token` of the answer into **Authorize**,
then try `POST /casino/slots/spin`.

**To host:** put a key in **Authorize**, under HostKey. Each room has its `/rooms/ID/docs`.

Money is a string of euros, such as `"99.50"`. Every `message` is a French sentence for the player.
Every error is an RFC 9457 problem with a stable `code`.
"""
TAGS = {
    "players": "Sign up, sign in, and see the board.",
    "casino": "Slots and roulette, for play money.",
    "pendu": "Find a French word. It neither costs nor pays money.",
    "duel": "Fight one enemy, turn by turn. It neither costs nor pays money.",
    "me": "The signed-in player's own account and money.",
    "fairness": "What is needed to check the casino's draws.",
    "room": "The room and its seasons. Every route is served again under `/rooms/ID`.",
    "host": "For whoever runs a room, with its key or the server's.",
    "rooms": "For whoever runs the server, with `KERMESSE_HOST_KEY`. At the root only.",
    "service": "For operators.",
}

_SECURITY_SCHEMES = {
    "Token": {
        "type": "http",
        "scheme": "bearer",
        "description": "The `token` that `POST /players` or `POST /sessions` gave.",
    },
    "HostKey": {
        "type": "http",
        "scheme": "bearer",
        "description": "The server's `KERMESSE_HOST_KEY`, or the key of this room.",
    },
}
# The document's default. Said on an operation, openapi-python-client would ask for a credential.
_OPTIONAL_SECURITY = Viewer.security
_KEY_PARAMETER = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": "For 24 hours, the same key and request get the first answer again.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
}
_HEADERS = {
    "Idempotent-Replayed": {
        "description": "Present if this is the answer to an earlier request with the same key.",
        "schema": {"type": "string", "enum": ["true"]},
    },
    "Location": {"description": "The new game.", "required": True, "schema": {"type": "string"}},
    "Retry-After": {
        "description": "The seconds to wait.",
        "required": True,
        "schema": {"type": "integer"},
    },
    "WWW-Authenticate": {"required": True, "schema": {"type": "string"}},
}
_HEADER_OF_STATUS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}


def complete(spec: Json, routes: Iterable[Route]) -> Json:
    examples = json.loads(EXAMPLES.read_bytes())
    for route in routes:
        if route.include_in_schema:
            operation = spec["paths"][route.path][route.method.lower()]
            _complete_operation(operation, route)
            _add_examples(operation, examples.get(route.name, {}))
    spec["security"] = _OPTIONAL_SECURITY
    spec["components"]["securitySchemes"] = _SECURITY_SCHEMES
    spec_schemas.complete(spec["components"]["schemas"])
    return spec


def _complete_operation(operation: Json, route: Route) -> None:
    policy = route.policy
    if policy.allow.security != _OPTIONAL_SECURITY:
        operation["security"] = policy.allow.security
    refusals = {*policy.refusals, *policy.allow.refusals, errors.InternalError}
    responses = operation["responses"]
    # FastAPI declares one for a path's parameters too, where any text is at worst a 404.
    responses.pop("422", None)
    if route.dependant.query_params:
        refusals.add(Malformed)
    if "requestBody" in operation:
        refusals |= {Malformed, errors.BodyTooLarge}
        # Generators take `anyOf: [X, null]` for a body that must be sent.
        content = operation["requestBody"]["content"]["application/json"]
        content["schema"] = content["schema"].get("anyOf", [content["schema"]])[0]
    if policy.is_replayable:
        refusals |= {Malformed, errors.IdempotencyKeyReused}
        operation.setdefault("parameters", []).append(_KEY_PARAMETER)
        names = ["Idempotent-Replayed"] + ["Location"] * bool(policy.adds_to)
        for response in responses.values():
            response["headers"] = {name: _HEADERS[name] for name in names}
    for status in sorted({STATUS_OF[refusal] for refusal in refusals}):
        of_status = [each for each in STATUS_OF if each in refusals and STATUS_OF[each] == status]
        responses[str(status)] = _problem_response(status, of_status)


def _problem_response(status: int, refusals: list[type[Refusal]]) -> Json:
    """Each code has an example, in its usual words until a recorded one takes its place."""
    examples = {
        refusal.code: {"value": problem_of(refusal).model_dump(exclude_none=True)}
        for refusal in refusals
    }
    content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
    response = {
        "description": "\n".join(f"- `{refusal.code}`: {refusal.detail}" for refusal in refusals),
        "content": {MEDIA_TYPE: content},
    }
    if header := _HEADER_OF_STATUS.get(status):
        response["headers"] = {header: _HEADERS[header]}
    return response


def _add_examples(operation: Json, recorded: Json) -> None:
    """`recorded` has named values under "body", a path's parameter, or a status."""
    parts = {each["name"]: [each] for each in operation.get("parameters", [])}
    for name, part in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
        parts[name] = part.get("content", {}).values()
    for name, values in recorded.items():
        for part in parts.get(name, []):
            part.setdefault("examples", {}).update({key: {"value": values[key]} for key in values})
