"""The static files of the pages, and of Swagger UI."""

import os
from importlib.metadata import version
from pathlib import PurePath

from fastapi import Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.staticfiles import NotModifiedResponse, PathLike
from starlette.types import Scope

from kermesse.api.http.pages import HEADERS
from kermesse.api.http.paths import NO_SUCH_PATH
from kermesse.errors import NotFound

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_VERSION = version("kermesse")


class Assets(StaticFiles):
    """Serves styles, scripts and images with the pages' headers, and refuses with a problem."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            media_type = _MEDIA_TYPES[PurePath(path).suffix]
            response = await super().get_response(path, scope)
        except (KeyError, HTTPException):
            raise NotFound(NO_SUCH_PATH) from None
        response.headers.update(HEADERS | {"Content-Type": media_type})
        return response

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        # With the version, as some installers give every version of a file the same date.
        tag = f'"{_VERSION}-{stat_result.st_mtime_ns}"'
        response = FileResponse(full_path, headers={"ETag": tag}, stat_result=stat_result)
        is_cached = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if is_cached else response
