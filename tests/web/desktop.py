"""A virtual screen with a French keyboard, and the system's own Firefox on it."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.waiting import eventually

PREFERENCES = {
    "marionette.port": 0,
    # With no name resolved, Firefox can reach none of its maker's services.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "focusmanager.testmode": False,
    "ui.prefersReducedMotion": 1,
}


class Screen:
    def __init__(self, display):
        self.environment = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
        self.environment.pop("WAYLAND_DISPLAY", None)
        self._run("setxkbmap", "fr")

    def focus_the_browser(self):
        """There is no window manager to do it, and without the focus no accent is composed."""
        window = ["search", "--sync", "--onlyvisible", "--class", "chrom|firefox"]
        self._run("xdotool", *window, "windowfocus", "--sync")

    def strike(self, keys):
        """Keys by their X names, such as "dead_circumflex e"."""
        self._run("xdotool", "key", *keys.split())

    def _run(self, *command):
        subprocess.run(command, env=self.environment, check=True, timeout=60)


@contextmanager
def french_screen():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))):
        pytest.skip("real keys need Xvfb, xdotool and setxkbmap")
    # Without -noreset, the layout would be forgotten as soon as setxkbmap leaves.
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x1024x24",
    ]
    with _running(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield Screen(f":{xvfb.stdout.readline().strip()}")


class Firefox:
    """Playwright drives only a Firefox that it has patched. This speaks Marionette to any."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._call("NewSession", timeouts={"implicit": 60_000})

    def open(self, url):
        self._call("Navigate", url=url)

    def click(self, text):
        """Waits for a button or a link with this text, in a view that is at rest."""
        at_rest = "//body[main[not(@inert)][not(.//*[@data-busy])]]"
        control = f'*[self::a or self::button][not(@hidden)][contains(., "{text}")]'
        found = self._call("FindElement", using="xpath", value=f"{at_rest}//{control}")["value"]
        # A button of which only the edge shows would sink from under the click.
        centring = 'arguments[0].scrollIntoView({block: "center"})'
        self._call("ExecuteScript", script=centring, args=[found])
        self._call("ElementClick", id=next(iter(found.values())))

    def focus(self, selector):
        self._call("ElementClick", id=self._find("css selector", selector))
        eventually(lambda: self._evaluate("document.hasFocus()"))

    def shows(self, selector, text):
        element = f"document.querySelector({json.dumps(selector)})"
        eventually(lambda: text in (self._evaluate(f"{element}?.textContent") or ""))

    def _evaluate(self, expression):
        return self._call("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def _find(self, using, value):
        [element] = self._call("FindElement", using=using, value=value)["value"].values()
        return element

    def _call(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox_on(screen, home):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on PATH")
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    command = [program, "--marionette", "--no-remote", "--profile", home]
    port_file = home / "MarionetteActivePort"
    with _running(command, env=screen.environment | {"HOME": str(home)}):
        port = int(eventually(lambda: port_file.exists() and port_file.read_text()))
        with (
            socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
            connection.makefile("rwb") as stream,
        ):
            yield Firefox(stream)


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
