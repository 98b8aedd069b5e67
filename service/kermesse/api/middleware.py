"""What every request passes through: prefixes, the last resort for errors, and metrics."""

import logging
import re
import time
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Coroutine
from http import HTTPMethod
from typing import Any

from fastapi import Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jeux.rules.errors import Malformed
from kermesse.actions.context import ROOM_ID
from kermesse.api.metrics import Metrics
from kermesse.api.problems import answer_to

EXPOSED_HEADERS = ("Location", "Retry-After", "Idempotent-Replayed", "WWW-Authenticate", "Allow")

_METHODS = frozenset(HTTPMethod)
_IN_A_ROOM = re.compile(rf"/rooms/({ROOM_ID.pattern})(?=/|\Z)")

_log = logging.getLogger(__name__)


class Answering:
    """Every request gets an answer, and is counted. Inside CORS, so a page can read a 500 too."""

    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 0
        method = scope["method"] if scope["method"] in _METHODS else "other"
        if method == "HEAD":
            # On a copy: the server reads its own scope to know that it must leave the body out.
            scope = {**scope, "method": "GET"}

        def send_and_note(message: Message) -> Awaitable[None]:
            nonlocal status
            status = message.get("status", status)
            return send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except ClientDisconnect:
            return
        except (Exception, CancelledError) as error:
            if status:
                raise
            await answer_to(error)(scope, receive, send_and_note)
        # The template and not the path, which is the caller's text and would be without bound.
        route = getattr(scope.get("route"), "path", "other")
        seconds = time.perf_counter() - started
        self._metrics.count_request(method, route, status, seconds)
        if self._access_log:
            _log.info("%s %s %d %.1f ms", method, route, status, seconds * 1000)
        return


class Prefixes:
    """Finds the room, and the server's own prefix whether or not the proxy takes it off.

    Both end up in `root_path`, so routes know only what follows them.
    """

    def __init__(self, app: ASGIApp, root_path: str, is_routed: Callable[[str], bool]) -> None:
        self._app = app
        self._root_path = root_path
        self._is_routed = is_routed

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        room_prefix, slug, path = _split_room(self._after_root_path(scope["path"]))
        prefix = self._root_path + room_prefix
        if not path:
            query = scope["query_string"].decode("latin-1")
            location = f"{prefix}/?{query}".removesuffix("?")
            return RedirectResponse(location)(scope, receive, send)
        scope.update(root_path=prefix, path=prefix + path, room=slug, route_path=path)
        return self._app(scope, receive, send)

    def _after_root_path(self, path: str) -> str:
        rest = path.removeprefix(self._root_path)
        if rest == path or rest[:1] not in ("", "/"):
            return path
        # Under /casino, the path /casino/slots/spin is one whose prefix was taken off.
        if not self._is_routed(_split_room(rest)[2]) and self._is_routed(_split_room(path)[2]):
            return path
        return rest


def _split_room(path: str) -> tuple[str, str | None, str]:
    found = _IN_A_ROOM.match(path)
    return (found[0], found[1], path[found.end() :]) if found else ("", None, path)


class Cors(CORSMiddleware):
    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Coroutine[Any, Any, None]:
        # No cache keeps the answer to a POST, so with no Origin it needs no Vary either.
        if scope["method"] == "POST" and b"origin" not in dict(scope["headers"]):
            return self.app(scope, receive, send)  # type: ignore[return-value]
        return super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        return answer_to(Malformed(f"{bytes(response.body).decode()}: see KERMESSE_CORS_ORIGINS."))
