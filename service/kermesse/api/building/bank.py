"""A site's own way to its players' money, from any route or background task."""

from collections.abc import Iterable, Mapping

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from pydantic import ValidationError

from kermesse.actions.hosting.settlements import Settlement
from kermesse.api.building.hosts import write_as_host
from kermesse.api.http.faults import to_refusal
from kermesse.api.http.problems import refusal_for
from kermesse.api.routes.balances import NewSettlement
from kermesse.api.service import service_of
from kermesse.storage.database import StorageDown
from kermesse.storage.queries.rooms import MAIN


class Bank:
    """Settles as a host would, while the app's lifespan runs."""

    def __init__(self, games: FastAPI) -> None:
        self._games = games

    async def settle(
        self,
        reason: str,
        entries: Iterable[Mapping[str, object]],
        *,
        once: str | None = None,
        room: str = MAIN,
    ) -> Settlement:
        """Do what `POST /host/settlements` does, and give its answer or raise `Refused`."""
        service = service_of(HTTPConnection({"type": "http", "app": self._games}))
        sent = {"reason": reason, "entries": list(map(dict, entries)), "once": once}
        try:
            asked = NewSettlement.model_validate(sent)
            return await write_as_host(service, room, asked.settle_in, lock=True)
        except ValidationError as error:
            faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise to_refusal(RequestValidationError(faults)) from None
        except StorageDown as error:
            raise refusal_for(error) from None
