"""deploy/nginx.conf on a real nginx. Only its addresses and paths are changed."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.api import Api
from tests.support.site import ROOT
from tests.support.transport import client_of
from tests.support.waiting import eventually

# No other test listens there, so none can take a port between its choice and its use.
PROXY_HOST = "127.0.0.10"


class Proxy:
    def __init__(self, nginx, folder, running):
        self._nginx = nginx
        self._folder = folder
        self._running = running
        self._address = None

    def start(self, *replica_urls):
        with socket.create_server((PROXY_HOST, 0)) as listener:
            self._address = f"{PROXY_HOST}:{listener.getsockname()[1]}"
        config, log_file = self._folder / "nginx.conf", self._folder / "nginx.log"
        config.write_text(self._localized(replica_urls), encoding="utf-8")
        with log_file.open("wb") as log:
            process = subprocess.Popen([self._nginx, "-c", config, "-g", "daemon off;"], stderr=log)
        self._running.callback(process.wait, timeout=60)
        self._running.callback(process.terminate)

        def listens():
            assert process.poll() is None, log_file.read_text()
            return (self._folder / "nginx.pid").exists()

        eventually(listens)

    def client(self, address="127.0.0.2"):
        client = client_of(f"http://{self._address}", local_address=address)
        return Api(self._running.enter_context(client))

    def _localized(self, replica_urls):
        text = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
        # Every server line is replaced or this fails, so nothing is ever sent off the machine.
        addresses = re.findall(r"^\s*server ([^\s{;]+)", text, re.M)
        changes = {"listen 8000;": f"listen {self._address};", " /tmp/": f" {self._folder}/"}
        for address, url in zip(addresses, replica_urls, strict=True):
            changes[address] = url.removeprefix("http://")
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new)
        return text


@pytest.fixture
def proxy(tmp_path):
    nginx = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if nginx is None:
        pytest.skip("nginx is not installed, so the proxy's tests are skipped")
    try:
        socket.create_server((PROXY_HOST, 0)).close()
    except OSError:
        pytest.skip("the proxy's tests need all of 127.0.0.0/8 on loopback, as on Linux")
    with ExitStack() as running:
        yield Proxy(nginx, tmp_path, running)
