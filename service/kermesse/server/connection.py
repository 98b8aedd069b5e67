"""One HTTP connection: uvicorn's fastest protocol, with the limits that it lacks.

This leans on the internals of `HttpToolsProtocol`, so pyproject.toml caps uvicorn and httptools.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import httptools
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from jeux.rules.errors import Refusal
from kermesse.errors import HeadersTooLarge
from kermesse.server import refusals
from kermesse.server.capacity import Capacity
from kermesse.server.deadlines import Deadlines
from kermesse.server.lingering import LingeringTransport
from kermesse.server.upgrades import Upgrades

MAX_HEAD_BYTES = 64 * 1024
MAX_HEADERS = 100

# The parser cannot stop within a piece, nor say where a request began. So one piece's requests may
# wait together, and a pipelined head is counted from the next piece on.
_PIECE_BYTES = 4096
_SECONDS_TO_BEGIN_AN_ANSWER = 0.1


class Connection(Upgrades):
    """Reads no further than it must, and answers all that it has read before it closes."""

    def __init__(self, capacity: Capacity, **options: Any) -> None:
        super().__init__(**options)
        self._capacity = capacity

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._plain_transport = transport
        self.transport = LingeringTransport(transport, self.loop, self._may_send_more)
        self.flow = _Backpressure(transport, is_held=lambda: bool(self.pipeline))
        self._deadlines = Deadlines(self.transport, self.loop, self._waits_for_the_client)
        self._unparsed = bytearray()
        self._allowance = MAX_HEAD_BYTES
        """What may yet come before the end of a head, some body, or the end of trailers."""
        self._is_mid_request = False
        self._has_sent_all = False
        self._read_to_its_end: RequestResponseCycle | None = None
        """The last request whose whole body the app has taken."""
        self._refusal: Refusal | None = None
        """Why nothing more is parsed. It is sent after the answers that are owed."""
        self._note_news()
        self._capacity.make_room(len(self.connections))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._let_go()

    def data_received(self, data: bytes) -> None:
        if self._refusal or self.transport.is_closing():
            return
        self._unset_keepalive_if_required()
        self._unparsed += data
        self._advance()
        self._note_news()
        if not self._is_mid_request and self.cycle and self.cycle.response_complete:
            # Uvicorn starts this timer at an answer, and not again if the client then sends more.
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stay open while answers are owed: the client may have closed only its own half."""
        self._has_sent_all = True
        if self._read_to_its_end:
            self._tell_of_the_departure(self._read_to_its_end)
        self._advance()
        return not self.transport.is_closing()

    def resume_writing(self) -> None:
        self._deadlines.note_reading()
        super().resume_writing()

    def shutdown(self) -> None:
        self._deadlines.hurry()
        super().shutdown()

    def handle_websocket_upgrade(self) -> None:
        """Hand the connection over for good. Uvicorn's pings take the place of our deadlines."""
        self.transport = self._plain_transport
        super().handle_websocket_upgrade()
        self._let_go()

    def on_message_begin(self) -> None:
        self._is_mid_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.headers) > MAX_HEADERS:
            # Only an exception stops the parser.
            self._refusal = HeadersTooLarge()
            raise ValueError
        self._allowance = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._allowance = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.will_be_parsed_again():
            return
        self._allowance = MAX_HEAD_BYTES
        self._is_mid_request = False
        self._deadlines.note_whole_request()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if self.cycle and self.cycle.response_complete:
            # What came of a body that was refused unread.
            self.cycle.body.clear()
        super().on_response_complete()
        self.flow.resume_reading()
        self._advance()
        self._note_news()

    def _note_news(self) -> None:
        if self in self.connections:
            is_owed = self.cycle and not self.cycle.response_complete and not self._is_mid_body()
            self._capacity.note(self._plain_transport, is_owed=bool(is_owed))

    def _let_go(self) -> None:
        """Drop the timers and all that was sent, as this object waits for a rare collection."""
        self._deadlines.cancel()
        self._unset_keepalive_if_required()
        self._capacity.forget(self._plain_transport)
        self._unparsed.clear()
        self.pipeline.clear()
        self.url, self.headers = b"", []
        self.cycle = self.scope = self._read_to_its_end = None  # type: ignore[assignment]

    def _advance(self) -> None:
        """Parse until a request has to wait its turn, and end the connection after the last."""
        while not (self.pipeline or self.transport.is_closing()):
            if self._unparsed and not self._refusal:
                self._parse_a_piece()
                continue
            if self._has_sent_all and self._is_mid_request:
                self._refusal = self._refusal or refusals.cut_short()
            if self.cycle and not self.cycle.response_complete:
                if self._refusal and self.cycle.more_body:
                    self.cycle.message_event.set()
            elif self._refusal or self._has_sent_all:
                self._end()
            return

    def _parse_a_piece(self) -> None:
        piece = self._unparsed[: min(self._allowance, _PIECE_BYTES)]
        self._allowance -= len(piece)
        try:
            del self._unparsed[: self.feed(piece)]
        except httptools.HttpParserError as error:
            self._refusal = self._refusal or refusals.unreadable(error)
        if not self._allowance or (self._is_mid_request and len(self.headers) > MAX_HEADERS):
            self._refusal = HeadersTooLarge()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        receive, send = partial(self._receive, cycle), partial(self._send, cycle)
        super()._start_asgi_task(cycle, lambda scope, *_: app(scope, receive, send))

    async def _receive(self, cycle: RequestResponseCycle) -> Any:
        """Refuse a broken body when the app asks for it: a route that does not may have acted."""
        if cycle is self._read_to_its_end:
            return await self._departure(cycle)
        message = await cycle.receive()
        if not cycle.more_body:
            self._read_to_its_end = cycle
        if not (self._refusal and cycle.more_body):
            return message
        self._end()
        cycle.disconnected = True
        return {"type": "http.disconnect"}

    async def _departure(self, cycle: RequestResponseCycle) -> Any:
        """Wait until the client is gone, or seems so. An answer is sent all the same."""
        if self._has_sent_all:
            self._tell_of_the_departure(cycle)
        await cycle.receive()
        return {"type": "http.disconnect"}

    def _tell_of_the_departure(self, cycle: RequestResponseCycle) -> None:
        """Spare an answer that has begun, as the client may have closed only its own half.

        A streamed answer would stop at this news. If the client is gone, a write will find out.
        """

        def wake_the_app() -> None:
            if not cycle.response_started:
                cycle.message_event.set()

        self.loop.call_later(_SECONDS_TO_BEGIN_AN_ANSWER, wake_the_app)

    def _send(self, cycle: RequestResponseCycle, message: Any) -> Awaitable[None]:
        if cycle.waiting_for_100_continue and cycle.more_body:
            # What comes next could be the body that was not asked for, or another request.
            cycle.keep_alive = False
        return cycle.send(message)

    def _end(self) -> None:
        """Close, after the refusal if there is one and its request has had no other answer."""
        is_answered = self._is_mid_body() and self.cycle.response_started
        if self._refusal and not is_answered:
            self.transport.write(refusals.as_http(self._refusal, self.server_state.default_headers))
        self.transport.close()

    def _is_mid_body(self) -> bool:
        return self._is_mid_request and self.cycle is not None and self.cycle.scope is self.scope

    def _may_send_more(self) -> bool:
        has_more = self._is_mid_request or self._refusal or self.flow.read_paused
        return bool(has_more) and not self._has_sent_all

    def _waits_for_the_client(self) -> bool:
        """Whether the client should be sending, with nothing on our side to hold it back."""
        if self.cycle is None or self.transport.is_closing():
            return True
        if self.cycle.response_complete:
            return self._is_mid_request
        is_held_back = self.flow.read_paused or self.cycle.waiting_for_100_continue
        return self._is_mid_body() and not is_held_back


class _Backpressure(FlowControl):
    """Keeps reading paused while requests wait. Uvicorn resumes it at each body and each answer."""

    def __init__(self, transport: asyncio.Transport, is_held: Callable[[], bool]) -> None:
        super().__init__(transport)
        self._is_held = is_held

    def resume_reading(self) -> None:
        if self.read_paused and not self._is_held():
            super().resume_reading()
