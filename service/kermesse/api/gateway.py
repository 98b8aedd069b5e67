"""What every request passes through: the path prefix, the last resort for errors, the metrics."""

import logging
import time
from asyncio import CancelledError
from collections.abc import Awaitable
from http import HTTPMethod

from fastapi import Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jeux.rules.errors import Malformed
from kermesse.api.metrics import Metrics
from kermesse.api.problems import answer_to

EXPOSED_HEADERS = ("Location", "Retry-After", "Idempotent-Replayed", "WWW-Authenticate", "Allow")

_METHODS = frozenset(HTTPMethod)

_log = logging.getLogger(__name__)


class Gateway:
    """It stands inside the CORS layer, so that a page can read a 500 too."""

    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self._app = app
        self._metrics = metrics
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 0

        def send_and_note(message: Message) -> Awaitable[None]:
            nonlocal status
            status = message.get("status", status)
            return send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except ClientDisconnect:
            return None
        except (Exception, CancelledError) as error:
            if status:
                raise
            await answer_to(error)(scope, receive, send_and_note)
        # The template and not the path, which is the caller's text and would be without bound.
        route = getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        seconds = time.perf_counter() - started
        self._metrics.count_request(method, route, status, seconds)
        if self._access_log:
            _log.info("%s %s %d %.1f ms", method, route, status, seconds * 1000)
        return None


class RootPath:
    """Serves under a prefix, whether or not the proxy takes it off."""

    def __init__(self, app: ASGIApp, prefix: str, own_segments: set[str]) -> None:
        self._app = app
        self._prefix = prefix
        # Under /casino, the path /casino/slots/spin can only be one whose prefix was taken off.
        self._may_be_kept = prefix.split("/")[1] not in own_segments

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path, prefix = scope["path"], self._prefix
            if self._may_be_kept and path == prefix:
                return await RedirectResponse(f"{prefix}/")(scope, receive, send)
            if not (self._may_be_kept and path.startswith(f"{prefix}/")):
                scope["path"] = prefix + path
            scope["root_path"] = prefix
        return await self._app(scope, receive, send)


class Cors(CORSMiddleware):
    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        return answer_to(Malformed(f"{bytes(response.body).decode()}: see KERMESSE_CORS_ORIGINS."))
