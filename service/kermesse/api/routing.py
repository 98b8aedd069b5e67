"""Routes. Each says who may call it, or it cannot be registered.

FastAPI reads a route's signature for OpenAPI and validates its fields. Requests are served from
here: the caller is admitted before the body is read, and the body is parsed once.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, TypeVar, get_args, get_origin, get_type_hints

from fastapi import APIRouter, Response
from fastapi.dependencies.utils import request_params_to_args
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import from_json, to_json
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from jeux.rules.errors import Refusal
from kermesse.api.bodies import MAX_BODY_BYTES, parse_json, read_body
from kermesse.api.callers import Anyone, Replayable
from kermesse.errors import MethodNotAllowed

_Caller = TypeVar("_Caller", bound=Anyone)
_Endpoint = Callable[Concatenate[_Caller, ...], Awaitable[object]]

_JSON = "application/json"


@dataclass(frozen=True)
class Policy:
    allow: type[Anyone]
    refusals: Iterable[type[Refusal]]
    """Its own, beside those that its caller and its shape imply."""
    is_replayable: bool
    adds_to: str | None
    """The collection in which its answer has a `Location`."""
    max_body_bytes: int


class Route(APIRoute):
    def __init__(self, *args: Any, policy: Policy, **options: Any) -> None:
        super().__init__(*args, **options)
        self.policy = policy
        (self.method,) = options["methods"]
        self._path_names = {field.alias: field.name for field in self.dependant.path_params}

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = self.policy.allow(scope, receive)
        try:
            await caller.admit()
            body = await read_body(receive, self.policy.max_body_bytes)
            answer = await self.endpoint(caller, **self._arguments(caller, body))
        except (Refusal, RequestValidationError) as refusal:
            await caller.reconsider(refusal)
            raise
        await self._response(answer, scope["root_path"])(scope, receive, send)

    def _arguments(self, caller: Anyone, body: bytearray) -> dict[str, Any]:
        arguments = {self._path_names[key]: text for key, text in caller.path_params.items()}
        faults: list[Any] = []
        if fields := self.dependant.query_params:
            values, faults = request_params_to_args(fields, caller.query_params)
            arguments |= values
        if self.body_field and (body or self.body_field.field_info.is_required()):
            caller.body_json = parse_json(body) if body else None
            arguments["body"], body_faults = self.body_field.validate(
                caller.body_json, loc=("body",)
            )
            faults += body_faults
        if faults:
            raise RequestValidationError(faults)
        return arguments

    def _response(self, answer: object, root_path: str) -> Response:
        status = self.status_code or 200
        if isinstance(answer, Replayable):
            answer_json, is_replay = answer.outcome
            response = Response(answer_json, status, media_type=_JSON)
            if is_replay:
                response.headers["Idempotent-Replayed"] = "true"
            if collection := self.policy.adds_to:
                location = f"{root_path}{collection}/{from_json(answer_json)['id']}"
                response.headers["Location"] = location
            return response
        if isinstance(answer, Response):
            return answer
        if answer is None:
            return Response(status_code=status)
        return Response(to_json(answer), status, media_type=_JSON)


class RouteTable:
    """Finds a request's route. FastAPI's own search goes through every router twice."""

    def __init__(self, routers: Iterable["Router"]) -> None:
        found = (route for router in routers for route in router.api_router.routes)
        self.routes = [route for route in found if isinstance(route, Route)]

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        method, path = scope["method"], scope["route_path"]
        for route in self.routes:
            if route.method == method and (found := route.path_regex.match(path)):
                scope.update(route=route, path_params=found.groupdict())
                return route.serve(scope, receive, send)
        if others := self._on(path):
            scope["route"] = others[0]
            methods = {route.method for route in others}
            raise MethodNotAllowed(methods | {"HEAD"} if "GET" in methods else methods)
        raise HTTPException(404)

    def has(self, path: str) -> bool:
        return bool(self._on(path))

    def _on(self, path: str) -> list[Route]:
        return [route for route in self.routes if route.path_regex.match(path)]


class Router:
    """The routes of one resource. The type that a function returns is that of its answer."""

    def __init__(self, tag: str, prefix: str = "") -> None:
        self._tag = tag
        self.api_router = APIRouter(
            prefix=prefix, generate_unique_id_function=lambda route: route.name
        )

    def route(
        self,
        method: str,
        path: str,
        *,
        allow: type[_Caller],
        refusals: Iterable[type[Refusal]] = (),
        adds_to: str | None = None,
        max_body_bytes: int = MAX_BODY_BYTES,
        **options: Any,
    ) -> Callable[[_Endpoint[_Caller]], None]:
        """The other options are FastAPI's."""

        def register(endpoint: _Endpoint[_Caller]) -> None:
            types = get_type_hints(endpoint)
            if types.get(next(iter(inspect.signature(endpoint).parameters), "")) is not allow:
                raise TypeError(f"{method} {path} must first take the {allow.__name__} it allows")
            answer_type = types["return"]
            if is_replayable := get_origin(answer_type) is Replayable:
                (answer_type,) = get_args(answer_type)
            if answer_type is type(None):
                options.update(status_code=204, response_class=Response)
            options.setdefault("tags", [self._tag])
            is_json = answer_type not in (type(None), Response)
            policy = Policy(allow, tuple(refusals), is_replayable, adds_to, max_body_bytes)
            self.api_router.add_api_route(
                path,
                endpoint,
                methods=[method],
                response_model=answer_type if is_json else None,
                route_class_override=partial(Route, policy=policy),  # type: ignore[arg-type]
                **options,
            )

        return register
