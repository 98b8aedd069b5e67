from benchmarks.neighbours.floods import floods_of
from benchmarks.sites import Sites
from tests.support.api import SPEC


def test_the_neighbours_benchmark_floods_every_route():
    routes = {(method.upper(), path) for path, each in SPEC["paths"].items() for method in each}
    assert {(flood.method, flood.template) for flood in floods_of([])} == routes


def test_no_benchmark_takes_the_users_own_data(tmp_path, monkeypatch):
    monkeypatch.setenv("KERMESSE_DATA_DIR", "/home/me/kermesse")
    monkeypatch.setenv("KERMESSE_DATABASE_URL", "postgresql:///mine")
    with Sites(tmp_path, None).new() as site:
        environment = site.environment()
    assert environment["KERMESSE_DATA_DIR"] == str(tmp_path / "0")
    assert "KERMESSE_DATABASE_URL" not in environment
