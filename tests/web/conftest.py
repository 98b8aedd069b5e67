"""One server for all, a room for each test, and visitors whose console and hosts are checked."""

import itertools
import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import Site
from tests.web import bundled
from tests.web.room import HOST_KEY, Room
from tests.web.visitor import PATIENCE_MS, Visitor

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--num-raster-threads=1",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]

_room_ids = (f"salle-{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("page") / "data") as site:
        site.score_file.write_text("N'Golo;750\n", encoding="utf-8")
        yield site


@pytest.fixture(scope="session")
def bundled_kermesse(tmp_path_factory):
    return bundled.command_in(tmp_path_factory.mktemp("web"))


@pytest.fixture(scope="session")
def server(shared_site, bundled_kermesse):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.upper().startswith("KERMESSE_")]:
            patch.delenv(name)
        return shared_site.serve(
            command=bundled_kermesse, host_key=HOST_KEY, moves_per_minute=0, sign_ins_per_minute=0
        )


@pytest.fixture
def new_room(server):
    """`new_room(**fields)` takes the fields of POST /host/rooms."""
    with ExitStack() as rooms:
        yield lambda **fields: rooms.enter_context(Room.create(server, next(_room_ids), **fields))


# Not for the session: while Playwright is open its event loop counts as running in this thread,
# and asyncio.run() would fail in any other test.
@pytest.fixture(scope="package")
def launch():
    def launch_chromium(headless=True, shell=True, **options):
        # The shell loads a page in half the time, but has no window and no back-forward cache.
        names = ("chromium-headless-shell", *BROWSERS) if headless and shell else BROWSERS
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            pytest.skip("Chromium is not on PATH, so the browser tests are skipped")
        return playwright.chromium.launch(
            executable_path=program, args=FLAGS, headless=headless, **options
        )

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch_chromium


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def visit(browser):
    """`visit(room)` gives a visitor, with a browser of their own, who has not opened it yet."""
    with ExitStack() as visitors:
        yield lambda room, **how: visitors.enter_context(Visitor.of(browser, room, **how))


@pytest.fixture
def ada_at(visit, new_room):
    """`ada_at(view, **fields)` gives Ada, signed in, at that view of a new room."""
    return lambda view, **fields: visit(new_room(**fields)).arrive(view)
