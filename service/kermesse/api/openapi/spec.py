"""The OpenAPI document: what FastAPI infers, completed with every error, header and example."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import APIRouter

from jeux.rules.errors import Malformed, Refusal
from kermesse import errors
from kermesse.actions.hosting.rooms import Room
from kermesse.api.callers.roles import Viewer
from kermesse.api.http.idempotency import KEY_MEANING, MAX_KEY_LENGTH, Started
from kermesse.api.http.problems import MEDIA_TYPE, every_refusal, refusals
from kermesse.api.http.routing import Route
from kermesse.api.openapi.schemas import complete_schemas
from kermesse.catalogue import GAMES

Json = dict[str, Any]

# Requests that were sent to a server, and its answers. `make openapi` writes it.
EXAMPLES = files("kermesse.api.openapi") / "examples.json"

VERSION = version("kermesse")

_CONVENTIONS = """
Money is a string of euros, such as `"99.50"`. Every `message` is a French sentence for the player.
Every error is an RFC 9457 problem with a stable `code`.
"""
_TO_PLAY = """
**To play here:** {}, copy the `token` of the answer into **Authorize**,
then try {}.
"""
_SIGN_UP = "sign up with `POST /players`"
_SIGN_IN = "sign in with `POST /sessions` and the password that the host gave you"

DESCRIPTION = f"""\
A play-money casino, pendu (hangman) and an RPG duel.
{_TO_PLAY.format(_SIGN_UP, "`POST /casino/slots/spin`")}
**To host:** put a key in **Authorize**, under HostKey. Each room has its `/rooms/ID/docs`.
{_CONVENTIONS}"""
TAGS = {
    "players": "Sign up, sign in, and see the board.",
    **{game.tag: game.summary for game in GAMES},
    "me": "The signed-in player's own account and money.",
    "fairness": "What is needed to check the casino's draws.",
    "room": "The room, its rules and its seasons. Every route is served again under `/rooms/ID`.",
    "host": "For whoever runs a room, with its key or the server's.",
    "rooms": "For whoever runs the server, with its key. At the root only.",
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
        "description": "The key of this room, or the server's, which is in `.kermesse/host-key`.",
    },
}
# The document's default. Said on an operation, openapi-python-client would ask for a credential.
_OPTIONAL_SECURITY = Viewer.security
_KEY_PARAMETER = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": KEY_MEANING,
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
}
_REPLAYED = {
    "description": "Present if this is the answer to an earlier request with the same key.",
    "schema": {"type": "string", "enum": ["true"]},
}
_LOCATION = {"description": "The new game.", "required": True, "schema": {"type": "string"}}
_AT_THE_ROOT_ONLY = ("/host/rooms", "/host/backup", "/host/storage", "/metrics")


def complete(spec: Json, routers: Iterable[APIRouter]) -> Json:
    """Complete, in place, the document that FastAPI made of these routers."""
    examples = json.loads(EXAMPLES.read_bytes())
    for route in (route for router in routers for route in router.routes):
        if isinstance(route, Route) and route.include_in_schema:
            for method in route.methods or ():
                operation = spec["paths"][route.path][method.lower()]
                _complete_operation(operation, route)
                _add_examples(operation, examples.get(route.name, {}))
    spec["security"] = _OPTIONAL_SECURITY
    components = spec["components"]
    components["securitySchemes"] = _SECURITY_SCHEMES
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    complete_schemas(components["schemas"])
    return spec


def of_room(spec: Json, room: Room) -> Json:
    """Give a copy that names the room, and offers only what can be done there."""
    paths = {
        path: operations
        for path, operations in spec["paths"].items()
        if not path.startswith(_AT_THE_ROOT_ONLY)
    }
    if room["closed"]:
        refused = {"description": errors.SignUpClosed.detail, "deprecated": True}
        paths["/players"] = paths["/players"] | {"post": paths["/players"]["post"] | refused}
    open_stalls = f"an open stall: {', '.join(room['stalls']) or 'there is none'}"
    # The description is Markdown, so the host's own text goes in the title alone.
    description = f"""\
Every route here acts on the room `{room["id"]}`.
{_TO_PLAY.format(_SIGN_IN if room["closed"] else _SIGN_UP, open_stalls)}
**To host:** put this room's key, or the server's, in **Authorize**, under HostKey.
{_CONVENTIONS}"""
    info = {"title": f"{room['title']} (Kermesse, room {room['id']})", "description": description}
    tags = [tag for tag in spec["tags"] if tag["name"] != "rooms"]
    return spec | {"info": spec["info"] | info, "paths": paths, "tags": tags}


def _complete_operation(operation: Json, route: Route) -> None:
    caller, responses = route.caller_class, operation["responses"]
    if caller.security != _OPTIONAL_SECURITY:
        operation["security"] = caller.security
    possible = {*_declared_refusals(route), *caller.refusals, errors.InternalError}
    if any(parameter["in"] == "query" for parameter in operation.get("parameters", [])):
        possible.add(Malformed)
    if "requestBody" in operation:
        possible |= {Malformed, errors.BodyTooLarge}
        # Generators take `anyOf: [X, null]` for a body that must be sent.
        for content in operation["requestBody"]["content"].values():
            content["schema"] = content["schema"].get("anyOf", [content["schema"]])[0]
    # FastAPI's own 422 goes too: in a path's parameter, any text is at worst a 404.
    successes = {status: each for status, each in responses.items() if status < "400"}
    if route.replayable_class:
        possible |= {Malformed, errors.IdempotencyKeyReused}
        operation.setdefault("parameters", []).append(_KEY_PARAMETER)
        location = {"Location": _LOCATION} if route.replayable_class is Started else {}
        for response in successes.values():
            response["headers"] = {"Idempotent-Replayed": _REPLAYED, **location}
    problems = {str(status): each for status, each in refusals(*possible).items()}
    operation["responses"] = successes | problems


def _declared_refusals(route: Route) -> Iterator[type[Refusal]]:
    for response in route.responses.values():
        codes = response.get("content", {}).get(MEDIA_TYPE, {}).get("examples", ())
        yield from (kind for kind in every_refusal() if kind.code in codes)


def _add_examples(operation: Json, recorded: Json) -> None:
    """Add the named values recorded under "body", a path's parameter, or a status."""
    parts = {each["name"]: [each] for each in operation.get("parameters", [])}
    for name, part in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
        parts[name] = part.get("content", {}).values()
    for name, values in recorded.items():
        for part in parts.get(name, []):
            part.setdefault("examples", {}).update({key: {"value": values[key]} for key in values})
