"""Closing on a client that is still sending resets the connection, and costs it its answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from kermesse.server.paired_writes import PairedWrites


class LingeringTransport(PairedWrites):
    """Closes only its own half while the client may send more, and reads on until that ends."""

    def __init__(
        self,
        transport: asyncio.Transport,
        loop: asyncio.AbstractEventLoop,
        may_send_more: Callable[[], bool],
    ) -> None:
        super().__init__(transport, loop)
        self._may_send_more = may_send_more
        self._lingers = False

    def close(self) -> None:
        if self._transport.is_closing() or not self._may_send_more():
            super().close()
        elif not self._lingers:
            self._flush()
            self._lingers = True
            # The client may be gone already, which the next read finds out.
            with suppress(OSError):
                self._transport.write_eof()
            self._transport.resume_reading()

    def is_closing(self) -> bool:
        return self._lingers or self._transport.is_closing()
