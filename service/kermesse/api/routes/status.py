"""Health and metrics."""

from importlib.metadata import version
from typing import Literal

from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel

from kermesse.actions.upkeep import probe
from kermesse.api.routing import resource
from kermesse.api.service import TheService
from kermesse.api.spec import refusing
from kermesse.errors import Unavailable

router = resource("service")

VERSION = version("kermesse")


class Health(BaseModel):
    status: Literal["ok"]
    version: str


@router.get("/health", openapi_extra=refusing(Unavailable))
async def get_health(service: TheService) -> Health:
    """Succeeds only if storage answers."""
    await service.runner.read(probe)
    return Health(status="ok", version=VERSION)


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(service: TheService) -> PlainTextResponse:
    """In Prometheus's text format, added up over all workers."""
    return PlainTextResponse(service.metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
