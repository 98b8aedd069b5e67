"""The classes of Kermesse's own routes and routers: FastAPI's, with a caller admitted first."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from operator import attrgetter
from typing import Any, get_args, get_origin, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

from jeux.rules.errors import Malformed
from kermesse import errors
from kermesse.api.callers.roles import Anyone
from kermesse.api.http.bodies import BODY_LIMIT, MAX_BODY_BYTES
from kermesse.api.http.faults import to_refusal
from kermesse.api.http.idempotency import Replayable, Started
from kermesse.api.http.paths import path_in_room

# What a request may meet before any transaction has checked its credential.
_EARLY_REFUSALS = (Malformed, errors.BodyTooLarge, errors.NotSignedIn, errors.RateLimited)


class Route(APIRoute):
    """Reads from a function's annotations who may call it, and whether a key can replay it.

    FastAPI reads a body before it solves dependencies, so a `Depends` could not refuse first.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        types = get_type_hints(endpoint)
        if not issubclass(types.get("caller", object), Anyone):
            raise TypeError(f"{path} must take a `caller`, whose class says who may call it")
        self.caller_class: type[Anyone] = types["caller"]
        self.replayable_class: type[Replayable[Any]] | None = None
        if (answer_class := get_origin(types.get("return"))) in (Replayable, Started):
            self.replayable_class = answer_class
            # A route that several games share says `Any`, and names each game's answer itself.
            if (answer_type := get_args(types["return"])[0]) is not Any:
                options["response_model"] = answer_type
        options["strict_content_type"] = False
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_json = self.body_field is not None
        most_bytes = (self.openapi_extra or {}).get(BODY_LIMIT, MAX_BODY_BYTES)

        def parse_then_handle(caller: Anyone) -> Awaitable[Response]:
            if takes_json:
                caller.parse_body()
            return handle(caller)

        async def admit_then_handle(request: Request) -> Response:
            caller = self.caller_class(request.scope, request.receive)
            try:
                await caller.admit()
                if await caller.load_body_if_small(most_bytes):
                    return await parse_then_handle(caller)
                async with caller.service.large_bodies.turn_of(caller.slug, caller, most_bytes):
                    return await parse_then_handle(caller)
            except RequestValidationError as error:
                await caller.confirm_admission()
                raise to_refusal(error) from None
            except _EARLY_REFUSALS:
                await caller.confirm_admission()
                raise

        return admit_then_handle


class Router(APIRouter):
    """Holds the routes of one resource, and tells FastAPI at once when a path is none of theirs.

    Otherwise a route that someone adds would be tried only after each of ours.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(
            route_class=Route, generate_unique_id_function=attrgetter("name"), **options
        )

    @cached_property
    def _path_starts(self) -> tuple[str, ...]:
        paths = (route.path for route in self.routes if isinstance(route, Route))
        return tuple({path.partition("{")[0] for path in paths})

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if not path_in_room(scope).startswith(self._path_starts):
            return Match.NONE, {}
        return super().matches(scope)
