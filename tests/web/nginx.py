"""deploy/nginx.conf on a real nginx, with TLS, in front of one server."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.site import ROOT
from tests.support.waiting import eventually

# No other test listens there, so none can take a port between its choice and its use.
HOST = "127.0.0.11"


@contextmanager
def behind_nginx(server, folder, prefix=""):
    """Gives the public URL. nginx takes the prefix off, and forwards the prefix alone as /."""
    nginx = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not nginx or not shutil.which("openssl"):
        pytest.skip("the page behind a proxy needs nginx and openssl")
    try:
        with socket.create_server((HOST, 0)) as listener:
            address = f"{HOST}:{listener.getsockname()[1]}"
    except OSError:
        pytest.skip("the page behind a proxy needs all of 127.0.0.0/8 on loopback, as on Linux")
    config, log_file = folder / "nginx.conf", folder / "nginx.log"
    config.write_text(_localized(server, address, _certify(folder), prefix), encoding="utf-8")
    with (
        log_file.open("wb") as log,
        subprocess.Popen([nginx, "-c", config, "-g", "daemon off;"], stderr=log) as process,
    ):
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None, log_file.read_text()
            yield f"https://{address}{prefix}"
        finally:
            process.terminate()


def _certify(folder):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    names = f"-subj /CN={HOST} -addext subjectAltName=IP:{HOST} -keyout tls.key -out tls.crt"
    subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder


def _localized(server, address, folder, prefix):
    listen = f"listen {address} ssl; ssl_certificate tls.crt; ssl_certificate_key tls.key;"
    if prefix:
        listen += f" if ($uri !~ ^{prefix}(/|$)) {{ return 410; }} rewrite ^{prefix}/?(.*)$ /$1;"
    text = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    # Every server line is replaced, so nothing is ever sent off the machine.
    for pattern, replacement in (
        (" /tmp/", f" {folder}/"),
        (r"(?m)^(\s*server) [^\s{;]+", rf"\1 {urlsplit(server.url).netloc}"),
        ("listen 8000;", listen),
    ):
        text, count = re.subn(pattern, replacement, text)
        assert count, pattern
    return text
