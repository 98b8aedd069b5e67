"""Fixtures for all tests. Each test has a data folder and a database of its own."""

import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

import tests.support.fields  # noqa: F401
from kermesse.storage.folder import DataFolder
from tests.support.postgres import Cluster, find_binaries
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Their tests spend their time in browsers, or in starting other programs.
_SLOW_FOLDERS = [
    Path(__file__).with_name(name)
    for name in ("cli", "clients", "deploy", "examples", "faults", "web")
]


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out slow folders, PostgreSQL and `slow`"
    )


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path in _SLOW_FOLDERS) or None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items, config):
    def is_left_out(item):
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        is_second_database = chosen.get("site") == "postgres"
        if config.getoption("quick"):
            needs_postgres = is_second_database or "cluster" in item.fixturenames
            return needs_postgres or item.get_closest_marker("slow")
        return is_second_database and item.get_closest_marker("one_database")

    items[:] = [item for item in items if not is_left_out(item)]


def pytest_collection_finish():
    # Or each full collection of garbage would go through every test and library again.
    gc.freeze()


def pytest_configure():
    gc.set_threshold(20_000)
    # A shell's background job ignores Ctrl-C, and so would the programs that tests interrupt.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait out a timeout."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def _away_from_real_data(tmp_path, monkeypatch):
    """The user's own data folder is the default one, and the checkout may hold another."""
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in list(os.environ):
        if name.upper().startswith("KERMESSE_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def cluster():
    binaries = find_binaries()
    if binaries is None:
        pytest.skip("PostgreSQL is not installed (no initdb), so its tests are skipped")
    with Cluster(binaries, syncs=False) as running:
        yield running


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"))
    site.migrate()
    return site.sqlite_file


@pytest.fixture(scope="session")
def _migrated_url(tmp_path_factory, cluster):
    with cluster.database() as url:
        Site(tmp_path_factory.mktemp("migrated"), url).migrate()
        yield url


def _starts_migrated(request):
    """Migrating takes longer than most tests, so it is left to those that may be about it."""
    is_marked = request.node.get_closest_marker("migrated")
    return is_marked or "api" in request.fixturenames or request.path.parent.name == "api"


@pytest.fixture
def sqlite_site(request, tmp_path):
    with Site(tmp_path / "data") as site:
        if _starts_migrated(request):
            DataFolder(site.folder).create()
            shutil.copy(request.getfixturevalue("_migrated_file"), site.sqlite_file)
        yield site


@pytest.fixture
def postgres_site(request, tmp_path, cluster):
    model = request.getfixturevalue("_migrated_url") if _starts_migrated(request) else "template1"
    with cluster.database(model) as url, Site(tmp_path / "data", url) as site:
        yield site


@pytest.fixture(params=["sqlite", "postgres"])
def site(request):
    """A test that takes this runs on both databases, unless it is marked `one_database`."""
    return request.getfixturevalue(f"{request.param}_site")


@pytest.fixture
def api(site):
    return site.open()


@pytest.fixture
def ada(api):
    return api.sign_up("Ada")
