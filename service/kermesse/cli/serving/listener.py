"""The listening socket, which all workers share."""

import socket
import sys
from contextlib import suppress

from kermesse.errors import OperatorError

# Linux's usual ceiling, then that of macOS, whose hard limit claims to be infinite.
_OPEN_FILES_TO_TRY = (1_048_576, 10_240)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise OperatorError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    # Connections inherit it. Without it, and without uvloop, a body waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int) -> str:
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def raise_open_file_limit() -> None:
    """Each connection is a file, and a browser opens six. macOS starts with 256."""
    if sys.platform == "win32":
        return
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (sys.maxsize if each == resource.RLIM_INFINITY else each for each in limits)
    for wanted in _OPEN_FILES_TO_TRY:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), limits[1]))
            return
