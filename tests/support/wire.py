"""A bare connection to a server on loopback, and what that server holds."""

import json
import re
import select
import socket
import sys
from http.client import parse_headers
from pathlib import Path
from urllib.parse import urlsplit


def kermesse_after(preamble):
    return [sys.executable, "-c", f"{preamble}\nfrom kermesse.cli.main import main; main()"]


class Wire:
    def __init__(self, server):
        self.socket = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 60)
        self._reader = self.socket.makefile("rb")
        self.send = self.socket.sendall

    def close(self):
        self._reader.close()
        self.socket.close()

    def answer(self):
        status = int(self._reader.readline().split()[1])
        self.headers = parse_headers(self._reader)
        body = self._reader.read(int(self.headers.get("Content-Length", 0)))
        return status, body and json.loads(body)

    def is_reset(self):
        """Tells without reading."""
        return bool(self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))

    def has_news(self):
        return bool(select.select([self.socket], [], [], 0)[0])

    def is_closed(self):
        """Waits until it is."""
        try:
            return self._reader.read() == b""
        except ConnectionResetError:
            return True


def peak_mib(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
