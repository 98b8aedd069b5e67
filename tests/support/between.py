"""What may stand between the service and PostgreSQL, on loopback."""

import os
import select
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.support.waiting import eventually, free_port, is_listening


class StallingProxy:
    """While stalled it passes nothing and closes nothing. Connections caught by it stay dead."""

    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.is_stalled = False
        self._peers, self._dead = {}, []
        self._is_over = False
        self._thread = threading.Thread(target=self._forward)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._is_over = True
        self._thread.join()
        for each in (self._listener, *self._peers, *self._dead):
            each.close()

    def _forward(self):
        while not self._is_over:
            ready = select.select([self._listener, *self._peers], [], [], 0.05)[0]
            if self._listener in ready:
                near, far = self._listener.accept()[0], socket.create_connection(self._target)
                self._peers |= {near: far, far: near}
            if self.is_stalled:
                self._dead += self._peers
                self._peers.clear()
            for source in set(ready) & self._peers.keys():
                self._pass_on(source)

    def _pass_on(self, source):
        with suppress(OSError, KeyError):
            if data := source.recv(65536):
                return self._peers[source].sendall(data)
        if peer := self._peers.pop(source, None):
            del self._peers[peer]
            source.close()
            peer.close()
        return None


@contextmanager
def pgbouncer(target_port, folder):
    """In transaction mode, with fewer connections than its clients have. Gives its port."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed")
    port, settings = free_port(), folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={target_port} user=kermesse\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, "--quiet", *as_nobody, settings]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield port
        finally:
            process.kill()
