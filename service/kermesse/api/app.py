"""The app. It expects a store that `actions.store` has opened."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from starlette.types import ASGIApp

from kermesse.actions.house import House
from kermesse.api import page, spec, swagger
from kermesse.api.middleware import EXPOSED_HEADERS, Answering, Cors, Prefixes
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

    def build_middleware_stack(self) -> ASGIApp:
        """In place of FastAPI's five layers, whose work `Answering` does or no route needs."""
        settings = self.service.settings
        answering = Answering(self.router, self.service.metrics, settings.access_log)
        return Cors(
            Prefixes(answering, settings.root_path, lambda path: bool(self.methods_of(path))),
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
