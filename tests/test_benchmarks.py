from benchmarks.neighbours.floods import floods_of
from tests.support.api import SPEC


def test_the_neighbours_benchmark_floods_every_route():
    routes = {(method.upper(), path) for path, each in SPEC["paths"].items() for method in each}
    assert {(flood.method, flood.template) for flood in floods_of([])} == routes
