from contextlib import ExitStack

import pytest

from tests.support.wire import Wire


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def to(server, first_bytes=b""):
            wire = Wire(server)
            stack.callback(wire.close)
            wire.send(first_bytes)
            return wire

        yield to
