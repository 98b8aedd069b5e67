"""One HTTP connection: uvicorn's fastest protocol, with the limits that it lacks.

This leans on the internals of `HttpToolsProtocol`, so pyproject.toml caps uvicorn and httptools.
"""

import asyncio
from contextlib import suppress

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from kermesse.api.problems import answer_to
from kermesse.cli.serving.paired_writes import PairedWrites
from kermesse.errors import HeadersTooLarge

MAX_HEAD_BYTES = 64 * 1024
SECONDS_TO_SEND_A_REQUEST = 25

# The parser does not say where in a piece a request began, so a pipelined head is counted from
# the next piece on.
_PIECE_BYTES = 4096


class Connection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = PairedWrites(transport, self.loop)
        self._allowance = MAX_HEAD_BYTES
        """What may yet come before the end of a head, some body, or the end of trailers."""
        self._is_mid_request = True
        self._is_refused = False
        self._countdown: asyncio.TimerHandle | None = None
        self._count_down(SECONDS_TO_SEND_A_REQUEST)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_countdown()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Read and dropped: closing on a client that is still sending would cost it the answer.
        if self._is_refused:
            return
        self._unset_keepalive_if_required()
        try:
            self._parse(data)
        except httptools.HttpParserError:
            self.logger.warning("Invalid HTTP request received.")
            self.send_400_response("Invalid HTTP request received.")
            return
        if not self._is_mid_request:
            if self.cycle.response_complete:
                self._idle()
        elif self._countdown is None:
            self._count_down(SECONDS_TO_SEND_A_REQUEST)

    def on_message_begin(self) -> None:
        self._is_mid_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._allowance = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._allowance = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade() and self._should_upgrade():
            return
        self._allowance = MAX_HEAD_BYTES
        self._is_mid_request = False
        self._stop_countdown()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._is_refused:
            self._refuse_in_turn()

    def _parse(self, data: bytes) -> None:
        start = 0
        while start < len(data):
            piece = data[start : start + min(self._allowance, _PIECE_BYTES)]
            self._allowance -= len(piece)
            try:
                self.parser.feed_data(piece)
                start += len(piece)
            except httptools.HttpParserUpgrade as upgrade:
                start += upgrade.args[0]
                if self._should_upgrade():
                    self._decline_upgrade()
            if not self._allowance:
                self._is_refused = True
                self._refuse_in_turn()
                return

    def _should_upgrade(self) -> bool:
        """Uvicorn leaves alone a request for which this holds, so it can be parsed again."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _decline_upgrade(self) -> None:
        """The parser skips the body of a request that offers an upgrade, as Java's all do."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        # After `Connection: close`, the old parser takes nothing more.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        # To the parser, CONNECT is an upgrade even without the header.
        with suppress(httptools.HttpParserUpgrade):
            self.parser.feed_data(b"\r\n".join([*lines, b"\r\n"]))

    def _refuse_in_turn(self) -> None:
        if self.transport.is_closing() or self._owes_an_earlier_answer():
            return
        cycle = self.cycle
        in_trailers = cycle is not None and cycle.scope is self.scope
        if not (in_trailers and cycle.response_started):
            self.transport.write(self._refusal())
        if in_trailers:
            # The app is waiting for the body's end, and must send nothing after the refusal.
            cycle.disconnected = cycle.response_complete = True
            cycle.waiting_for_100_continue = False
            cycle.message_event.set()
        self.transport.write_eof()
        self.flow.resume_reading()

    def _refusal(self) -> bytes:
        answer = answer_to(HeadersTooLarge())
        # The text is fixed, so any page may read it whatever KERMESSE_CORS_ORIGINS says.
        answer.headers.update({"Access-Control-Allow-Origin": "*", "Connection": "close"})
        headers = self.server_state.default_headers + answer.raw_headers
        lines = [b"%s: %s\r\n" % header for header in headers]
        return b"".join([STATUS_LINE[answer.status_code], *lines, b"\r\n", answer.body])

    def _count_down(self, seconds_left: int) -> None:
        """Only the seconds in which the server waits for the client are counted."""
        if not seconds_left:
            self.transport.close()
            return
        seconds_left -= not self._waits_on_the_server()
        self._countdown = self.loop.call_later(1, self._count_down, seconds_left)

    def _stop_countdown(self) -> None:
        if self._countdown is not None:
            self._countdown.cancel()
            self._countdown = None

    def _waits_on_the_server(self) -> bool:
        cycle = self.cycle
        if cycle is None or cycle.response_complete:
            return False
        is_held_back = self.flow.read_paused or cycle.waiting_for_100_continue
        return is_held_back or self._owes_an_earlier_answer()

    def _owes_an_earlier_answer(self) -> bool:
        cycle = self.cycle
        is_in_hand = cycle is not None and not (cycle.more_body or cycle.response_complete)
        return is_in_hand or bool(self.pipeline)

    def _idle(self) -> None:
        """Uvicorn starts this timer at an answer, and not again if the client then sends more."""
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )
