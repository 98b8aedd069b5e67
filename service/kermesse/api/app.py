"""Puts the FastAPI app together: its lifespan, routers, middleware and exception handlers."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute

from jeux.rules.errors import Refusal
from kermesse.api.callers.roles import require_room
from kermesse.api.http.metrics import Metrics
from kermesse.api.http.middleware import Answering, Cors
from kermesse.api.http.paths import Prefixes, handle_http_exception, handle_not_found
from kermesse.api.http.problems import answer_refusals_in, handle_refusal
from kermesse.api.openapi import spec
from kermesse.api.openapi.merging import merged
from kermesse.api.routes import ROUTERS
from kermesse.api.service import open_service
from kermesse.errors import NotFound
from kermesse.settings import Settings, load_settings
from kermesse.storage.database import StorageDown
from kermesse.storage.folder import DataFolder


class _App(FastAPI):
    """Documents Kermesse's routes and those that others add apart, so that no schemas clash."""

    own_routes: Sequence[BaseRoute] = ()
    _routes_documented = 0

    def openapi(self) -> dict[str, Any]:
        route_count = len(list(iter_route_contexts(self.routes)))
        if self.openapi_schema is None or route_count != self._routes_documented:
            ours = spec.complete(self._document(self.own_routes), ROUTERS)
            added = [route for route in self.routes if route not in self.own_routes]
            self.openapi_schema = merged(ours, self._document(added, self.webhooks.routes))
            self._routes_documented = route_count
        return self.openapi_schema

    def _document(
        self, routes: Sequence[BaseRoute], webhooks: Sequence[BaseRoute] = ()
    ) -> spec.Json:
        return get_openapi(
            title=self.title,
            version=self.version,
            openapi_version=self.openapi_version,
            summary=self.summary,
            description=self.description,
            terms_of_service=self.terms_of_service,
            contact=self.contact,
            license_info=self.license_info,
            external_docs=self.openapi_external_docs,
            tags=self.openapi_tags,
            servers=self.servers,
            routes=routes,
            webhooks=webhooks,
        )


def create_app(settings: Settings | None = None) -> FastAPI:
    """Make an app that serves the games. With no settings, it reads them from the environment."""
    settings = settings or load_settings()
    metrics = Metrics(DataFolder(settings.data_dir).score_file)

    # Its argument is the outer app, when this one is mounted.
    @asynccontextmanager
    async def lifespan(outer: FastAPI) -> AsyncIterator[None]:
        answer_refusals_in(outer)
        async with open_service(settings, metrics) as service:
            app.state.kermesse_services.append(service)
            app.state.house = service.house
            try:
                yield
            finally:
                app.state.kermesse_services.remove(service)

    app = _App(
        title="Kermesse",
        version=spec.VERSION,
        description=spec.DESCRIPTION,
        openapi_tags=[{"name": name, "description": text} for name, text in spec.TAGS.items()],
        servers=[{"url": "/"}],
        lifespan=lifespan,
        # Each room has its own document and Swagger UI, in routes/docs.py.
        openapi_url=None,
        redirect_slashes=False,
        # Its traces would hold request bodies, and so passwords.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    # One for each lifespan that is running: tests may nest them.
    app.state.kermesse_services = []
    # Only `kermesse serve` can tell these.
    app.state.listens_on_loopback = app.state.is_stopping = False

    for router in ROUTERS:
        app.include_router(router)
    app.own_routes = list(app.routes)
    # For the routes that others add. Those above find their room as they admit their caller.
    app.router.dependencies.append(Depends(require_room))

    app.add_exception_handler(Refusal, handle_refusal)
    app.add_exception_handler(StorageDown, handle_refusal)
    app.add_exception_handler(NotFound, handle_not_found)
    app.add_exception_handler(HTTPException, handle_http_exception)

    # The last one added is the first that a request meets.
    app.add_middleware(Answering, metrics=metrics, access_log=settings.access_log)
    app.add_middleware(Prefixes, root_path=settings.root_path)
    app.add_middleware(Cors, origins=settings.cors_origins)
    return app
