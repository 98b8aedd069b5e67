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


def raise_open_file_limit() -> None:
    """Allow as many open files as the system does: each connection is one, and macOS gives 256."""
    if sys.platform == "win32":
        return
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (sys.maxsize if each == resource.RLIM_INFINITY else each for each in limits)
    for wanted in _OPEN_FILES_TO_TRY:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), limits[1]))
            return
