import pytest

from tests.support.relay import Relay


@pytest.fixture
def relay(api):
    with Relay(api.client) as running:
        yield running


@pytest.fixture
def kermesse(site):
    return site.run_in_process


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
