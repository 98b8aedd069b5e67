"""What a path says beyond its route: the app's prefix, the room, or why it has no route."""

import re
from collections.abc import Iterator
from http import HTTPMethod
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from kermesse.actions.context import ROOM_ID
from kermesse.api.http.pages import is_opened_in_a_browser, wrong_address_page
from kermesse.api.http.problems import answer_to
from kermesse.errors import MethodNotAllowed, NotFound

NO_SUCH_PATH = "There is no such path. /docs lists them all."

_STRAY_SLASH = "There is no such path: take away the slash at its end."
_ROOM = "kermesse.room"
_IN_A_ROOM = re.compile(rf"/rooms/({ROOM_ID.pattern})(?=/|\Z)")


class Prefixes:
    """Moves the app's prefix and `/rooms/ID` into `root_path`, so routes know only what follows.

    The prefix is that of the setting, whether or not a proxy takes it off, or else the mount's.
    """

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app = app
        self._root_path = root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            room_prefix, slug, path = _split_room(self._after_prefix(scope))
            prefix = (self._root_path or scope.get("root_path", "")) + room_prefix
            scope.update({"root_path": prefix, "path": prefix + path, _ROOM: slug})
            if not path and scope["type"] == "http":
                query = scope["query_string"].decode("latin-1")
                app = RedirectResponse(f"{prefix_of(scope)}/?{query}".removesuffix("?"))
        await app(scope, receive, send)

    def _after_prefix(self, scope: Scope) -> str:
        path = _after(scope.get("root_path", ""), scope["path"])
        rest = _after(self._root_path, path)
        if rest == path or _has_route(scope, _split_room(rest)[2]):
            return rest
        # Under /casino, the path /casino/slots/spin is one whose prefix was taken off.
        return path if _has_route(scope, _split_room(path)[2]) else rest


def room_in_path(scope: Scope) -> str | None:
    """Give the id after `/rooms/`, or None at the root."""
    return scope.get(_ROOM)


def path_in_room(scope: Scope) -> str:
    """Give the path as routes know it: after the app's prefix and the room's."""
    return _after(scope.get("root_path", ""), scope["path"])


def prefix_of(scope: Scope) -> str:
    """Give what a URL starts with to reach this app in this room, fit for a header or a page."""
    return quote(scope["root_path"])


def prefix_of_the_app(scope: Scope) -> str:
    """Give the same without the room."""
    slug = room_in_path(scope)
    return prefix_of(scope).removesuffix(f"/rooms/{slug}" if slug else "")


def takes_method(scope: Scope, method: str) -> bool:
    """Tell whether a route has the request's path, and this method."""
    return Match.FULL in _matches(scope, path_in_room(scope), method)


async def handle_http_exception(request: Request, error: Exception) -> Response:
    """Answer an unknown path or method with a problem. What a route raises is left to FastAPI."""
    assert isinstance(error, HTTPException)
    scope = request.scope
    if error.status_code not in (404, 405) or takes_method(scope, request.method):
        return await http_exception_handler(request, error)
    if allowed := {method.value for method in HTTPMethod if takes_method(scope, method)}:
        return answer_to(MethodNotAllowed(allowed | {"HEAD"} if "GET" in allowed else allowed))
    is_near = _has_route(scope, path_in_room(scope).rstrip("/"))
    return await handle_not_found(request, NotFound(_STRAY_SLASH if is_near else NO_SUCH_PATH))


async def handle_not_found(request: Request, error: Exception) -> Response:
    """Answer a program with the problem. Take a browser to the room that it means, or to a page."""
    if not is_opened_in_a_browser(request):
        return answer_to(error)
    scope = request.scope
    root, path = _way_to_the_root(scope), path_in_room(scope)
    room_prefix, slug, _ = _split_room(path.lower())
    if slug and not path.startswith(room_prefix) and not room_in_path(scope):
        return RedirectResponse(root + quote(room_prefix[1:] + path[len(room_prefix) :]))
    return wrong_address_page(root)


def route_template(scope: Scope) -> str:
    """Give the path as its route declares it. Unlike the caller's own text, those are few."""
    route = scope.get("route")
    return route.path if isinstance(route, APIRoute) else "other"


def _way_to_the_root(scope: Scope) -> str:
    """Give the app's URL: relative if it has no prefix, as a proxy may have taken one off."""
    prefix = prefix_of_the_app(scope)
    return f"{prefix}/" if prefix else "./" + "../" * (scope["path"].count("/") - 1)


def _has_route(scope: Scope, path: str) -> bool:
    return any(match != Match.NONE for match in _matches(scope, path, scope.get("method", "")))


def _matches(scope: Scope, path: str, method: str) -> Iterator[Match]:
    trial = {"type": scope["type"], "method": method, "path": path, "headers": scope["headers"]}
    return (route.matches(trial)[0] for route in scope["app"].routes)


def _after(prefix: str, path: str) -> str:
    rest = path.removeprefix(prefix)
    return rest if rest[:1] in ("", "/") else path


def _split_room(path: str) -> tuple[str, str | None, str]:
    found = _IN_A_ROOM.match(path)
    return (found[0], found[1], path[found.end() :]) if found else ("", None, path)
