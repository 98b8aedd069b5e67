import pytest

from tests.support.relay import Relay


@pytest.fixture
def relay(api):
    with Relay(api.client) as running:
        yield running
