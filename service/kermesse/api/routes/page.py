"""The play page and the host's: static files under a strict Content-Security-Policy."""

import re

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from kermesse.api.callers.roles import Anyone
from kermesse.api.http.assets import Assets
from kermesse.api.http.pages import HEADERS, WEB, read_page
from kermesse.api.http.paths import prefix_of
from kermesse.api.http.routing import Router

_ASSETS = Assets(directory=WEB)

router = Router(include_in_schema=False)


@router.get("/")
async def play_page(caller: Anyone) -> Response:
    return _send_page("index.html", caller)


@router.get("/hote")
async def host_page(caller: Anyone) -> Response:
    return _send_page("hote.html", caller)


@router.get("/assets/{name:path}")
async def asset(caller: Anyone, name: str) -> Response:
    return await _ASSETS.get_response(name, caller.scope)


def _send_page(name: str, request: Request) -> Response:
    """Send a page with the prefix before its URLs, since a proxy may forward /jeux as /.

    With no root path set the URLs stay relative, as a proxy may have taken off an unknown prefix.
    """
    prefix = prefix_of(request.scope)
    base = "./" if re.fullmatch("(/rooms/[^/]+)?", prefix) else f"{prefix}/"
    return HTMLResponse(read_page(name, base), headers=HEADERS)
