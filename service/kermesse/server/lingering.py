"""Closing on a client that is still sending resets the connection, and costs it its answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class LingeringTransport(asyncio.Transport):
    """Closes only its own half while the client may send more, and reads on until that ends."""

    def __init__(self, transport: asyncio.Transport, may_send_more: Callable[[], bool]) -> None:
        super().__init__()
        self._transport = transport
        self._may_send_more = may_send_more
        self._lingers = False

    def close(self) -> None:
        if self._transport.is_closing() or not self._may_send_more():
            self._transport.close()
        elif not self._lingers:
            self._lingers = True
            # The client may be gone already, which the next read finds out.
            with suppress(OSError):
                self._transport.write_eof()
            self._transport.resume_reading()

    def is_closing(self) -> bool:
        return self._lingers or self._transport.is_closing()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self.is_closing():
            self._transport.write(data)

    def abort(self) -> None:
        self._transport.abort()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def get_write_buffer_size(self) -> int:
        return self._transport.get_write_buffer_size()
