"""Tells a client on the server's own machine from one that only arrives through it."""

import re

from fastapi import Request
from starlette.datastructures import URL

from kermesse.system.network import is_this_machine_only

_ADDED_BY_PROXIES = re.compile("forwarded|via|x-forwarded-|x-real-ip")


def is_from_this_machine(request: Request) -> bool:
    """Tell whether a request was made here: not by way of a proxy, nor by another site's page."""
    headers, (host, port) = request.headers, request.scope.get("server") or ("", None)
    if request.scope["http_version"] == "1.0" or any(map(_ADDED_BY_PROXIES.match, headers)):
        return False
    try:
        # A proxy that adds no header is still called by a name or a port of its own.
        called, page = request.url, URL(headers.get("origin", "//localhost"))
        names = [request.client and request.client.host, called.hostname, page.hostname]
        is_own_port = (called.port or 80) == (port or 80)
    except ValueError:
        return False
    return is_own_port and all(
        name and (name == host or is_this_machine_only(name)) for name in names
    )
