"""The server's host sees where the data is, and takes a backup of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, Request
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.maintenance.relocation import back_up
from kermesse.api.callers.host_log import log_changes
from kermesse.api.callers.roles import ServerHost
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.service import service_of
from kermesse.api.transactions import read_at_length
from kermesse.errors import BackupUnavailable
from kermesse.storage.downloads import download_folder
from kermesse.storage.folder import DataFolder
from kermesse.system.clock import file_stamp

router = Router(prefix="/host", tags=["rooms"])

_BYTES = "application/octet-stream"
_FILE: dict[int | str, Any] = {
    200: {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
}


class Storage(TypedDict):
    folder: Annotated[str, Doc("The data folder, on the server. Its `.kermesse` may be hidden.")]
    database: Literal["sqlite", "postgresql"]


class _WholeFile(FileResponse):
    """Ignores a request for a range: each request gets a new backup, so no two parts would fit."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.headers["Accept-Ranges"] = "none"
        await super().__call__({**scope, "headers": []}, receive, send)


def _scratch_file(request: Request) -> Iterator[Path]:
    """Give a path that lasts until the answer is sent."""
    with download_folder(DataFolder(service_of(request).settings.data_dir)) as folder:
        yield folder / f"kermesse-{file_stamp()}.db"


@router.get("/storage")
async def get_storage(caller: ServerHost) -> Storage:
    """Which folder, and which database, hold the data."""
    settings = caller.service.settings
    return {
        "folder": str(settings.data_dir),
        "database": "postgresql" if settings.database_url else "sqlite",
    }


@router.get("/backup", response_class=FileResponse, responses=_FILE | refusals(BackupUnavailable))
async def get_backup(
    caller: ServerHost, file: Annotated[Path, Depends(_scratch_file)]
) -> FileResponse:
    """Every room, as the file that `kermesse backup` writes and `kermesse restore` reads."""
    await read_at_length(caller, back_up, file)
    log_changes(caller.slug, ["downloaded a backup of the whole server"])
    return _WholeFile(
        file, media_type=_BYTES, filename=file.name, headers={"Cache-Control": "no-store"}
    )
