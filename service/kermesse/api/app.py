"""The app factory. It expects a store that `actions.store` has opened."""

import functools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.routing import Match, Route

from kermesse.actions.seat import House
from kermesse.api import spec
from kermesse.api.gateway import EXPOSED_HEADERS, Cors, Gateway, RootPath
from kermesse.api.page import add_play_page
from kermesse.api.problems import answer_to
from kermesse.api.routes import casino, duel, fairness, me, pendu, players, rules, status
from kermesse.api.service import Service
from kermesse.settings import Settings

# Routes are tried in turn, so the busiest come first.
_RESOURCES = (casino, duel, pendu, players, me, rules, fairness, status)


def create_app(settings: Settings, house: House) -> FastAPI:
    service = Service(settings, house)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await service.close()

    app = FastAPIOffline(
        title="Kermesse",
        version=status.VERSION,
        description=spec.DESCRIPTION,
        openapi_tags=[{"name": name, "description": text} for name, text in spec.TAGS.items()],
        routes=[route for resource in _RESOURCES for route in resource.router.routes],
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
        lifespan=lifespan,
        redirect_slashes=False,
        redoc_url=None,
        swagger_ui_parameters={
            "tryItOutEnabled": True,
            "persistAuthorization": True,
            "defaultModelsExpandDepth": 0,
            "validatorUrl": None,
        },
        # Its traces would hold request bodies, and so passwords.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.service = service
    inferred_spec = app.openapi
    app.openapi = functools.cache(lambda: spec.complete(inferred_spec()))  # type: ignore[method-assign]
    add_play_page(app)
    _add_layers(app, service)
    return app


def _add_layers(app: FastAPI, service: Service) -> None:
    """From the innermost to the outermost."""
    settings = service.settings
    app.add_middleware(Gateway, service.metrics, settings.access_log)
    if settings.root_path:
        own_segments = {getattr(route, "path", "/").split("/")[1] for route in app.routes}
        app.add_middleware(RootPath, settings.root_path, own_segments)
    app.add_middleware(
        Cors,
        allow_origins=settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=EXPOSED_HEADERS,
    )


async def _refuse(request: Request, error: Exception) -> Response:
    response = answer_to(error)
    if response.status_code == 405:
        response.headers["Allow"] = ", ".join(_allowed_methods(request))
    return response


def _allowed_methods(request: Request) -> list[str]:
    """Starlette names only the first route of a path. Static files have no route, and take GET."""
    routes = [route for route in request.app.routes if isinstance(route, Route)]
    matching = [route for route in routes if route.matches(request.scope)[0] != Match.NONE]
    return sorted({method for route in matching for method in route.methods or ()}) or ["GET"]
