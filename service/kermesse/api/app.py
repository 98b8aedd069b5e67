"""The app. It expects a store that `actions.store` has opened."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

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
from kermesse.api.routing import RouteTable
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
        # The only routes that are served. One added in any other way has not said who may call it.
        self._table = RouteTable(resource.router for resource in _RESOURCES)

    def openapi(self) -> dict[str, Any]:
        self._spec = self._spec or spec.complete(super().openapi(), self._table.routes)
        return self._spec

    def build_middleware_stack(self) -> ASGIApp:
        """In place of FastAPI's five layers, whose work `Answering` does or no route needs."""
        settings = self.service.settings
        answering = Answering(self._table, self.service.metrics, settings.access_log)
        serving = Cors(
            Prefixes(answering, settings.root_path, self._table.has),
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=EXPOSED_HEADERS,
        )

        def by_type(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
            return (serving if scope["type"] == "http" else self.router)(scope, receive, send)

        return by_type


def create_app(settings: Settings, house: House) -> App:
    return App(Service(settings, house))


@asynccontextmanager
async def _closing(app: App) -> AsyncIterator[None]:
    yield
    await app.service.close()
