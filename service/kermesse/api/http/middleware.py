"""What every request passes through: CORS, metrics, and the last resort for errors."""

import logging
import time
from asyncio import CancelledError
from collections.abc import Awaitable
from http import HTTPMethod

from fastapi import Response
from fastapi.middleware.cors import CORSMiddleware
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jeux.rules.errors import Malformed
from kermesse.api.http.metrics import Metrics
from kermesse.api.http.paths import route_template, takes_method
from kermesse.api.http.problems import answer_to
from kermesse.api.http.routing import Route

EXPOSED_HEADERS = ("Location", "Retry-After", "Idempotent-Replayed", "WWW-Authenticate", "Allow")

_METHODS = frozenset(HTTPMethod)

_log = logging.getLogger(__name__)


class Answering:
    """Counts every request, serves HEAD as GET, and gives a problem if a route fails.

    It stands inside CORS, unlike a handler for `Exception`, so that a page can read a 500 too.
    """

    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status, method = time.perf_counter(), 0, scope["method"]
        if method == "HEAD" and not takes_method(scope, method):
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
            if status or _is_left_to_the_app(scope):
                self._count(method, scope, status or 500, started)
                raise
            await answer_to(error)(scope, receive, send_and_note)
        self._count(method, scope, status, started)

    def _count(self, method: str, scope: Scope, status: int, started: float) -> None:
        method, route = method if method in _METHODS else "other", route_template(scope)
        seconds = time.perf_counter() - started
        self._metrics.count_request(method, route, status, seconds)
        if self._access_log:
            _log.info("%s %s %d %.1f ms", method, route, status, seconds * 1000)


def _is_left_to_the_app(scope: Scope) -> bool:
    """Tell whether it is someone's own route that failed, on an app that says what then happens."""
    app = scope["app"]
    has_a_say = app.debug or not {Exception, 500}.isdisjoint(app.exception_handlers)
    return has_a_say and not isinstance(scope.get("route"), Route)


class Cors(CORSMiddleware):
    """Lets pages from these origins call any route, and refuses the others with a problem."""

    def __init__(self, app: ASGIApp, origins: list[str]) -> None:
        super().__init__(
            app, origins, allow_methods=["*"], allow_headers=["*"], expose_headers=EXPOSED_HEADERS
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # No cache keeps the answer to a POST, so with no Origin it needs no Vary either.
        if scope.get("method") == "POST" and b"origin" not in dict(scope["headers"]):
            await self.app(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        return answer_to(Malformed(f"{bytes(response.body).decode()}: see KERMESSE_CORS_ORIGINS."))
