"""Health, metrics, and the OpenAPI document."""

from importlib.metadata import version
from typing import Literal

from fastapi import Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from jeux.rules.shapes import TypedDict
from kermesse.actions.upkeep import probe
from kermesse.api.callers import Anyone, AnyoneAtTheRoot
from kermesse.api.routing import Router

router = Router("service")

VERSION = version("kermesse")


class Health(TypedDict):
    status: Literal["ok"]
    version: str


@router.route("GET", "/health", allow=Anyone)
async def get_health(caller: Anyone) -> Health:
    """Succeeds only if storage answers."""
    await caller.service.runner.read(probe)
    return {"status": "ok", "version": VERSION}


@router.route("GET", "/metrics", allow=AnyoneAtTheRoot, response_class=PlainTextResponse)
async def get_metrics(caller: AnyoneAtTheRoot) -> Response:
    """In Prometheus's text format, added up over all workers. At the root only."""
    return Response(caller.service.metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.route("GET", "/openapi.json", allow=Anyone, include_in_schema=False)
async def get_openapi(caller: Anyone) -> Response:
    servers = [{"url": caller.scope["root_path"] or "/"}]
    return JSONResponse(caller.app.openapi() | {"servers": servers})
