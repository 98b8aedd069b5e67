"""The OpenAPI document: what FastAPI infers, completed with every error and header."""

from typing import Any

from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.api.caller import MAX_KEY_LENGTH
from kermesse.api.problems import MEDIA_TYPE, STATUS_OF, Problem, problem_of

Json = dict[str, Any]

DESCRIPTION = """\
A play-money casino, pendu (hangman) and an RPG duel.

**To play here:** sign up with `POST /players`, copy the `token` of the answer into **Authorize**,
then try `POST /casino/slots/spin`.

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
    "service": "For operators.",
}

SIGNED_IN: Json = {"security": [{"Token": []}]}

_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "The `token` that `POST /players` or `POST /sessions` gave.",
}
_REFUSALS = "x-refusals"
_BY_CODE = {refusal.code: refusal for refusal in STATUS_OF}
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


def refusing(*refusals: type[Refusal]) -> Json:
    """For a route's `openapi_extra`: its own refusals, beside those that its shape implies."""
    return {_REFUSALS: [refusal.code for refusal in refusals]}


def complete(spec: Json) -> Json:
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            _complete_operation(path, method, operation)
    spec["components"]["securitySchemes"] = {"Token": _TOKEN}
    schemas = spec["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas |= problem.pop("$defs") | {"Problem": problem}
    return spec


def _complete_operation(path: str, method: str, operation: Json) -> None:
    refusals = {_BY_CODE[code] for code in operation.pop(_REFUSALS, [])}
    refusals |= {errors.InternalError}
    responses = operation["responses"]
    if responses.pop("422", None):
        refusals.add(Malformed)
    if "requestBody" in operation:
        refusals.add(errors.BodyTooLarge)
    if "{" in path:
        refusals.add(errors.NotFound)
    if "security" in operation:
        refusals |= {errors.NotSignedIn, errors.RateLimited, errors.Unavailable}
        if method == "post" and errors.WrongPassword not in refusals:
            refusals.add(errors.IdempotencyKeyReused)
            operation.setdefault("parameters", []).append(_KEY_PARAMETER)
            for status, response in responses.items():
                names = ["Idempotent-Replayed"] + ["Location"] * (status == "201")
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
