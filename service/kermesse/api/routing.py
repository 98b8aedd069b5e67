"""A resource's router. A route is signed in if its function takes a `Caller`."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from kermesse.api.bodies import JsonRequest
from kermesse.api.caller import Caller
from kermesse.api.spec import SIGNED_IN


def resource(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=_Route,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )


class _Route(APIRoute):
    """Sign-in is no FastAPI dependency: it would come after the body is parsed, and cost more."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        request_type = JsonRequest
        if Caller in self.endpoint.__annotations__.values():
            request_type = Caller
            self.openapi_extra = (self.openapi_extra or {}) | SIGNED_IN

        async def admit_and_handle(plain: Request) -> Response:
            request = request_type(plain.scope, plain.receive)
            await request.admit()
            return await handle(request)

        return admit_and_handle
