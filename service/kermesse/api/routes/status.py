"""Health and metrics."""

from typing import Literal

from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from jeux.rules.shapes import TypedDict
from kermesse.actions.maintenance.upkeep import probe
from kermesse.api.callers.roles import Anyone, AnyoneAtTheRoot
from kermesse.api.http.routing import Router
from kermesse.api.openapi.spec import VERSION

router = Router(tags=["service"])


class Health(TypedDict):
    status: Literal["ok"]
    version: str


@router.get("/health")
async def get_health(caller: Anyone) -> Health:
    """Succeeds only if storage answers."""
    await caller.service.runner.read(probe)
    return {"status": "ok", "version": VERSION}


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(caller: AnyoneAtTheRoot) -> Response:
    """In Prometheus's text format, added up over all workers. At the root only."""
    service = caller.service
    return Response(
        await service.runner.run_at_length(service.metrics.render),
        media_type=CONTENT_TYPE_PLAIN_0_0_4,
    )
