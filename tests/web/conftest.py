"""Chromium, and visitors whose every test also checks the console and the hosts called."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import Visitor

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Only keeps a failing test from hanging.
PATIENCE_MS = 60_000


# Not for the session: while Playwright is open its event loop counts as running in this thread,
# and asyncio.run() would fail in any other test.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH, so the browser tests are skipped")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser, sqlite_site):
    """`visit(**settings)` serves the site, and gives a visitor who has not opened it yet."""
    visitors = []

    def serve_and_visit(motion="reduce", width=1280, **settings):
        server = sqlite_site.serve(**settings)
        page = browser.new_page(viewport={"width": width, "height": 800}, reduced_motion=motion)
        page.set_default_timeout(PATIENCE_MS)
        # Loopback counts as secure. A classroom's plain-HTTP address does not, and lacks this.
        page.add_init_script("delete Crypto.prototype.randomUUID")
        visitors.append(Visitor(page, server))
        return visitors[-1]

    yield serve_and_visit
    for visitor in visitors:
        visitor.page.close()
        assert visitor.errors == []
        hosts = {urlsplit(request.url).netloc for request in visitor.requests}
        assert hosts - {""} == {urlsplit(visitor.server.url).netloc}
