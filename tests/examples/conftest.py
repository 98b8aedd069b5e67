import pytest

from tests.support.site import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a whole file, whose tests each have rooms of their own."""
    with Site(tmp_path_factory.mktemp("examples") / "data") as site:
        yield site.serve()
