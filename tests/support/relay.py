"""A loopback proxy that can lose or change the answers of the service behind it."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

_FORWARDED_HEADERS = ("authorization", "idempotency-key")


class Relay:
    """`meddle(request, response)` gives the response to pass on, or None to hang up instead."""

    def __init__(self, client):
        self.meddle = lambda request, response: response
        self.requests = []
        self._server = HTTPServer(("127.0.0.1", 0), _Handler)
        self._server.relay, self._server.client = self, client
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def on(self, path, *changes):
        """The next answers on this path each pass through one of the changes."""
        pending = list(changes)

        def meddle(request, response):
            return pending.pop(0)(response) if pending and request.url.path == path else response

        self.meddle = meddle

    def keys_sent_to(self, path):
        return [sent.headers["idempotency-key"] for sent in self.requests if sent.url.path == path]


def lose(response):
    return None


class _Handler(BaseHTTPRequestHandler):
    def forward(self):
        relay, client = self.server.relay, self.server.client
        request = client.build_request(
            self.command,
            self.path,
            headers={name: self.headers[name] for name in _FORWARDED_HEADERS if self.headers[name]},
            content=self.rfile.read(int(self.headers["content-length"] or 0)),
        )
        relay.requests.append(request)
        if (response := relay.meddle(request, client.send(request))) is not None:
            self.send_response(response.status_code)
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.content)

    do_GET = do_POST = do_DELETE = forward  # noqa: N815

    def log_message(self, *arguments):
        pass
