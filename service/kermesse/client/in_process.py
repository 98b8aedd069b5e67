"""The whole service inside this process, behind the same HTTP client as a remote one."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from anyio.from_thread import BlockingPortal, start_blocking_portal
from fastapi import FastAPI


@contextmanager
def in_process_client(app: FastAPI) -> Iterator[httpx.Client]:
    """Run the app's lifespan, and give a client that reaches it with no port opened."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(app.router.lifespan_context(app)),
        httpx.Client(
            transport=_AppTransport(app, portal), base_url="http://localhost", trust_env=False
        ) as client,
    ):
        yield client


class _AppTransport(httpx.BaseTransport):
    """Hands each request to the app's loop, on another thread: httpx's ASGI transport is async."""

    def __init__(self, app: FastAPI, portal: BlockingPortal) -> None:
        self._transport = httpx.ASGITransport(app)
        self._portal = portal

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        return self._portal.call(self._send, request)

    async def _send(self, request: httpx.Request) -> httpx.Response:
        response = await self._transport.handle_async_request(request)
        body = await response.aread()
        return httpx.Response(response.status_code, headers=response.headers, content=body)
