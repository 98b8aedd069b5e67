"""The play page and the host's: static files under a strict Content-Security-Policy."""

import hashlib
import re

from fastapi import Request, Response

from kermesse.api.callers.roles import Anyone
from kermesse.api.http.pages import HEADERS, WEB, read_page
from kermesse.api.http.paths import NO_SUCH_PATH, prefix_of
from kermesse.api.http.routing import Router
from kermesse.errors import NotFound

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}

# Looked up in a list, so that no path from a request ever reaches the file system.
_ASSETS = {
    file.relative_to(WEB).as_posix(): file
    for file in WEB.glob("*/**/*")
    if file.suffix in _MEDIA_TYPES
}

router = Router(include_in_schema=False)


@router.get("/")
async def play_page(caller: Anyone) -> Response:
    return _send_page("index.html", caller)


@router.get("/hote")
async def host_page(caller: Anyone) -> Response:
    return _send_page("hote.html", caller)


@router.get("/assets/{name:path}")
async def asset(caller: Anyone, name: str) -> Response:
    if name not in _ASSETS:
        raise NotFound(NO_SUCH_PATH)
    return _send(_ASSETS[name].read_bytes(), _ASSETS[name].suffix, caller)


def _send_page(name: str, request: Request) -> Response:
    """Send a page with the prefix before its URLs, since a proxy may forward /jeux as /.

    With no root path set the URLs stay relative, as a proxy may have taken off an unknown prefix.
    """
    prefix = prefix_of(request.scope)
    base = "./" if re.fullmatch("(/rooms/[^/]+)?", prefix) else f"{prefix}/"
    return _send(read_page(name, base), ".html", request)


def _send(content: bytes, suffix: str, request: Request) -> Response:
    # From the content, as some installers give every version of a file the same date.
    tag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    headers = HEADERS | {"ETag": tag}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[suffix])
