"""Reads a body as exact JSON, whatever its Content-Type says, up to a limit."""

import asyncio
import json
import math
import re
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

from fastapi import Request
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope

from jeux.rules.errors import Malformed
from kermesse.errors import BodyTooLarge

MAX_BODY_BYTES = 16 * 1024
MAX_LARGE_BODY_BYTES = 1024 * 1024

BODY_LIMIT = "x-max-body-bytes"
LARGE_BODY: dict[str, Any] = {BODY_LIMIT: MAX_LARGE_BODY_BYTES}
"""The `openapi_extra` of a route that takes more than the usual limit."""

_T = TypeVar("_T")

_QUICK_SECONDS = 1
_FORM = re.compile(rb"[\w%.-]+=|--[^\r\n]+\r\nContent-Disposition", re.I)


class JsonRequest(Request):
    """A request whose body is loaded before FastAPI asks for it, which would hide a refusal."""

    parsed_body: Any = None
    _has_more = True
    _whole_at = 0.0

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self._raw_body = bytearray()
        self._untyped = Headers(
            raw=[each for each in scope["headers"] if each[0] != b"content-type"]
        )

    async def load_body_if_small(self, most_bytes: int) -> bool:
        """Read the body, or stop as soon as it proves large. Tell whether it is small."""
        await self.load_body(most_bytes, stop_after=MAX_BODY_BYTES)
        return len(self._raw_body) <= MAX_BODY_BYTES

    async def load_body(self, most_bytes: int, stop_after: float = math.inf) -> None:
        while self._has_more and len(self._raw_body) <= min(most_bytes, stop_after):
            self._raw_body += await self._next_chunk()
        if len(self._raw_body) > most_bytes:
            raise BodyTooLarge(f"The body is larger than {most_bytes // 1024:,} KiB.")
        self._whole_at = time.monotonic()

    async def discard_body(self) -> None:
        self._raw_body.clear()
        while self._has_more:
            await self._next_chunk()

    def parse_body(self) -> None:
        if self._raw_body:
            self.parsed_body = _parse_json(self._raw_body)

    @contextmanager
    def watching_the_client(self) -> Iterator[asyncio.Task[None]]:
        """Give a task that ends when the client, whose body is loaded, goes away."""

        async def departure() -> None:
            # One who has closed only their own half seems gone too, and still gets a quick answer.
            await asyncio.sleep(self._whole_at + _QUICK_SECONDS - time.monotonic())
            await self.receive()

        watching = asyncio.create_task(departure())
        try:
            yield watching
        finally:
            watching.cancel()

    async def unless_gone(self, work: Awaitable[_T]) -> _T:
        """Wait for some work, and cancel it if the client goes away."""
        working = asyncio.ensure_future(work)
        with self.watching_the_client() as departure:
            departure.add_done_callback(lambda _: working.cancel())
            return await working

    async def body(self) -> bytes:
        return bytes(self._raw_body)

    async def json(self) -> Any:
        return self.parsed_body

    @property
    def is_multipart(self) -> bool:
        return Headers(scope=self.scope).get("content-type", "").lower().startswith("multipart/")

    @property
    def headers(self) -> Headers:
        """Leave out the Content-Type, which `curl -d` gives as a form's."""
        return self._untyped

    async def _next_chunk(self) -> bytes:
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        self._has_more = message.get("more_body", False)
        chunk: bytes = message.get("body", b"")
        return chunk


def _parse_json(body: bytearray) -> Any:
    try:
        return _DECODER.decode(body.decode().removeprefix("\ufeff"))
    except Malformed:
        raise
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except (ValueError, ArithmeticError, RecursionError):
        cause = "a number is too long, or the nesting too deep"
    if _FORM.match(body):
        cause = 'it is a form. Write it as {"field": "value"}; in Python, pass json= and not data='
    raise Malformed(f"The body is not valid JSON: {cause}.")


def _without_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    unique = dict(fields)
    if len(unique) < len(fields):
        raise Malformed("The body gives a field twice.")
    return unique


# No number passes through a float. NaN and Infinity reach their field, which names the fault.
_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats
)
