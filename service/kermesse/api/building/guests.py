"""Lets someone else's route, on this app or on one that mounts it, be treated as one of ours."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from starlette.requests import empty_receive

from jeux.rules.errors import Malformed, Refusal
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.problems import handle_refusal
from kermesse.errors import NotSignedIn, RateLimited
from kermesse.storage.database import StorageDown


class _Caller(HTTPBearer):
    """Gives a request's caller, not yet admitted, and its route a padlock in Swagger UI."""

    async def __call__(self, connection: HTTPConnection) -> SignedIn:  # type: ignore[override]
        answer_refusals_with_problems(connection)
        scope = connection.scope
        if scope["type"] == "websocket":
            # A browser cannot give a WebSocket a header.
            token = connection.query_params.get("token", "")
            headers = [*scope["headers"], (b"authorization", f"Bearer {token}".encode())]
            scope = {**scope, "type": "http", "headers": headers}
        return SignedIn(scope, empty_receive)


Caller = Annotated[SignedIn, Depends(_Caller(scheme_name="Token"))]


def answer_refusals_with_problems(connection: HTTPConnection) -> None:
    """Give the request's app our handlers, unless it has its own for our refusals."""
    # An app that mounts ours has built its middleware by now, and would ignore a new handler.
    handlers, _ = connection.scope["starlette.exception_handlers"]
    for kind in (Refusal, StorageDown):
        handlers.setdefault(kind, handle_refusal)


@asynccontextmanager
async def rechecking_token(caller: SignedIn) -> AsyncIterator[None]:
    """Give a token that has ended its 401, rather than any other early refusal."""
    try:
        yield
    except (NotSignedIn, RateLimited, Malformed):
        await caller.confirm_admission()
        raise
