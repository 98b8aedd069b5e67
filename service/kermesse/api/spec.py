"""The OpenAPI document: what FastAPI infers, completed with every error and header."""

from collections.abc import Iterable
from typing import Any

from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.api.callers import MAX_KEY_LENGTH
from kermesse.api.problems import MEDIA_TYPE, STATUS_OF, Problem, problem_of
from kermesse.api.routing import Route

Json = dict[str, Any]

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
}


def complete(spec: Json, routes: Iterable[Route]) -> Json:
    for route in routes:
        if route.include_in_schema:
            _complete_operation(spec["paths"][route.path][route.method.lower()], route)
    spec["components"]["securitySchemes"] = _SECURITY_SCHEMES
    schemas = spec["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas |= problem.pop("$defs") | {"Problem": problem}
    return spec


def _complete_operation(operation: Json, route: Route) -> None:
    policy = route.policy
    operation["security"] = policy.allow.security
    refusals = {*policy.refusals, *policy.allow.refusals, errors.InternalError}
    responses = operation["responses"]
    if responses.pop("422", None):
        refusals.add(Malformed)
    if "requestBody" in operation:
        refusals.add(errors.BodyTooLarge)
    if policy.is_replayable:
        refusals.add(errors.IdempotencyKeyReused)
        operation.setdefault("parameters", []).append(_KEY_PARAMETER)
        names = ["Idempotent-Replayed"] + ["Location"] * bool(policy.adds_to)
        for response in responses.values():
            response["headers"] = {name: _HEADERS[name] for name in names}
    for status in sorted({STATUS_OF[refusal] for refusal in refusals}):
        of_status = [each for each in STATUS_OF if each in refusals and STATUS_OF[each] == status]
        responses[str(status)] = _problem_response(status, of_status)


def _problem_response(status: int, refusals: list[type[Refusal]]) -> Json:
    examples = {
        refusal.code: {"value": problem_of(refusal).model_dump(exclude_none=True)}
        for refusal in refusals
    }
    content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
    response = {
        "description": "\n".join(f"- `{refusal.code}`: {refusal.detail}" for refusal in refusals),
        "content": {MEDIA_TYPE: content},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": _HEADERS["Retry-After"]}
    return response
