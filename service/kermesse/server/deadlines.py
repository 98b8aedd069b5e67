"""How long a client may keep its connection waiting."""

import asyncio
import math
import socket
import struct
from collections.abc import Callable
from contextlib import suppress

SECONDS_TO_SEND_A_REQUEST = 25
SECONDS_WITHOUT_READING = 60
# Less than a stopping server gives its requests, which it would then cancel in mid-answer.
SECONDS_AT_A_STOP = 4

_KERNEL_QUEUE_BYTES = 64 * 1024
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class Deadlines:
    """Looks at a connection once a second, and drops a client that is too slow to send or read."""

    def __init__(
        self,
        transport: asyncio.Transport,
        loop: asyncio.AbstractEventLoop,
        waits_for_the_client: Callable[[], bool],
    ) -> None:
        self._transport = transport
        self._loop = loop
        self._waits_for_the_client = waits_for_the_client
        self._seconds_sending = self._seconds_not_reading = self._unsent_bytes = 0
        self._seconds_left = math.inf
        self._timer = loop.call_later(1, self._look)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            # The kernel would take megabytes for each client, and hide a slow one's progress.
            self._set_option(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _KERNEL_QUEUE_BYTES)

    def note_whole_request(self) -> None:
        self._seconds_sending = 0

    def note_reading(self) -> None:
        self._seconds_not_reading = 0

    def hurry(self) -> None:
        """Leave only a few seconds to take the last answers, as the server is stopping."""
        self._seconds_left = SECONDS_AT_A_STOP

    def cancel(self) -> None:
        self._timer.cancel()

    def _look(self) -> None:
        self._timer = self._loop.call_later(1, self._look)
        unsent = self._transport.get_write_buffer_size()
        is_stuck = 0 < unsent == self._unsent_bytes
        self._unsent_bytes = unsent
        self._seconds_not_reading = self._seconds_not_reading + 1 if is_stuck else 0
        self._seconds_sending += not unsent and self._waits_for_the_client()
        self._seconds_left -= 1
        if (
            self._seconds_sending > SECONDS_TO_SEND_A_REQUEST
            or self._seconds_not_reading >= SECONDS_WITHOUT_READING
            or (self._seconds_left <= 0 and (unsent or self._transport.is_closing()))
        ):
            if unsent:
                # Otherwise the kernel would keep the connection, to send the part that it holds.
                self._set_option(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            self._transport.abort()

    def _set_option(self, level: int, option: int, value: int | bytes) -> None:
        # The client may be gone already.
        with suppress(OSError):
            self._transport.get_extra_info("socket").setsockopt(level, option, value)
