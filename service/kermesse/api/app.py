"""The app. It expects a store that `actions.store` has opened."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException

from kermesse.actions.house import House
from kermesse.api import page, spec, swagger
from kermesse.api.middleware import EXPOSED_HEADERS, Answering, Cors, Prefixes
from kermesse.api.problems import answer_to
from kermesse.api.routes import (
    casino,
    duel,
    fairness,
    host,
    me,
    pendu,
    players,
    room,
    rooms,
    status,
)
from kermesse.api.routing import Route
from kermesse.api.service import Service
from kermesse.settings import Settings

# Routes are tried in turn, so the busiest come first.
_RESOURCES = (casino, duel, pendu, players, me, fairness, room, host, rooms, status, page, swagger)


class App(FastAPI):
    def __init__(self, service: Service) -> None:
        super().__init__(
            title="Kermesse",
            version=status.VERSION,
            description=spec.DESCRIPTION,
            openapi_tags=[{"name": name, "description": text} for name, text in spec.TAGS.items()],
            exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
            lifespan=_closing,
            redirect_slashes=False,
            servers=[{"url": "/"}],
            # Like every other path, the document and Swagger UI are routes that say who may call.
            openapi_url=None,
            # Its traces would hold request bodies, and so passwords.
            telemetry={"tracing": False, "metrics": False, "logs": False},
        )
        self.service = service
        self._spec: spec.Json | None = None
        for resource in _RESOURCES:
            self.include_router(resource.router.api_router)
        self._routes = self.declared_routes()
        self._add_layers(service.settings)

    def declared_routes(self) -> list[Route]:
        """Raises if a route was added in a way that does not say who may call it."""
        routes = []
        for context in iter_route_contexts(self.routes):
            if not isinstance(context.original_route, Route):
                raise TypeError(f"{context.path} does not say who may call it: use a Router")
            routes.append(context.original_route)
        return routes

    def methods_of(self, path: str) -> set[str]:
        methods = {route.method for route in self._routes if route.path_regex.match(path)}
        return methods | {"HEAD"} if "GET" in methods else methods

    def openapi(self) -> dict[str, Any]:
        self._spec = self._spec or spec.complete(super().openapi(), self._routes)
        return self._spec

    def _add_layers(self, settings: Settings) -> None:
        """From the innermost to the outermost."""
        self.add_middleware(Answering, self.service.metrics, settings.access_log)
        self.add_middleware(Prefixes, settings.root_path, lambda path: bool(self.methods_of(path)))
        self.add_middleware(
            Cors,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=EXPOSED_HEADERS,
        )


def create_app(settings: Settings, house: House) -> App:
    return App(Service(settings, house))


@asynccontextmanager
async def _closing(app: App) -> AsyncIterator[None]:
    app.declared_routes()
    yield
    await app.service.close()


async def _refuse(request: Request, error: Exception) -> Response:
    response = answer_to(error)
    if response.status_code == 405:
        path = request.scope["path"].removeprefix(request.scope["root_path"])
        methods = request.app.methods_of(path)
        response.headers["Allow"] = ", ".join(sorted(methods))
    return response
