"""The play page: static files under a strict Content-Security-Policy."""

import hashlib
import re
from pathlib import Path

from fastapi import HTTPException, Request, Response

from kermesse.api.callers import Anyone
from kermesse.api.routing import Router

_WEB = Path(__file__).parent.parent / "web"

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)

_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The browser asks before each use, so an upgrade never leaves old modules among new ones.
    "Cache-Control": "no-cache",
}


# Looked up in a list, so that no path from a request ever reaches the file system.
_ASSETS = {
    file.relative_to(_WEB).as_posix(): file
    for file in _WEB.glob("*/**/*")
    if file.suffix in _MEDIA_TYPES
}

router = Router("page")


@router.route("GET", "/", allow=Anyone, include_in_schema=False)
async def play_page(caller: Anyone) -> Response:
    page = (_WEB / "index.html").read_bytes()
    return _send(_anchored(page, caller.scope["root_path"]), ".html", caller)


@router.route("GET", "/assets/{name:path}", allow=Anyone, include_in_schema=False)
async def asset(caller: Anyone, name: str) -> Response:
    if name not in _ASSETS:
        raise HTTPException(404)
    return _send(_ASSETS[name].read_bytes(), _ASSETS[name].suffix, caller)


def _anchored(page: bytes, prefix: str) -> bytes:
    """A proxy may forward /jeux as /, and a relative URL would then miss the prefix.

    With no root path set the URLs stay relative, as a proxy may have taken off an unknown prefix.
    """
    if re.fullmatch("(/rooms/[^/]+)?", prefix):
        return page
    return page.replace(b'="./', f'="{prefix}/'.encode())


def _send(content: bytes, suffix: str, request: Request) -> Response:
    # From the content, as some installers give every version of a file the same date.
    tag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    headers = _HEADERS | {"ETag": tag}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[suffix])
