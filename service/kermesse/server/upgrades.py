"""Opens WebSockets, and ignores every other offer to upgrade, which all of Java's requests make."""

from contextlib import suppress

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class Upgrades(HttpToolsProtocol):
    """Parses a request again without an ignored offer, since the parser would skip its body."""

    def feed(self, data: bytearray) -> int:
        """Parse the data, stopping after a head with an offer. Give the number of bytes taken."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._opens_a_websocket():
                self.handle_websocket_upgrade()
                # What follows is not HTTP, and a client may send nothing before our answer.
                return len(data)
            if self._should_upgrade():
                self._parse_without_the_offer()
            return int(upgrade.args[0])
        return len(data)

    def will_be_parsed_again(self) -> bool:
        return self.parser.should_upgrade() and self._should_upgrade()

    def _should_upgrade(self) -> bool:
        """Tell uvicorn to leave alone any request with an offer."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _opens_a_websocket(self) -> bool:
        """Tell a real handshake, which we can take, on a connection that is owed no answer."""
        return (
            super()._should_upgrade()
            and self.scope["method"] == "GET"
            and any(name == b"sec-websocket-key" for name, _ in self.headers)
            and (self.cycle is None or self.cycle.response_complete)
        )

    def _parse_without_the_offer(self) -> None:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        # After `Connection: close`, the old parser takes nothing more.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        # To the parser, CONNECT is an upgrade even without the header.
        with suppress(httptools.HttpParserUpgrade):
            self.parser.feed_data(b"\r\n".join([*lines, b"\r\n"]))
