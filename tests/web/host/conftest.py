"""A server with a public address, and teachers at its host's page."""

from contextlib import ExitStack

import pytest

from tests.support.site import Site
from tests.web.host.teacher import PUBLIC_URL, Teacher
from tests.web.room import HOST_KEY
from tests.web.visitor import LAPTOP


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("host") / "data") as site:
        site.settings["host_key"] = HOST_KEY
        yield site


@pytest.fixture(scope="session")
def server(shared_site, bundled_kermesse):
    # Fixtures of a session come before the one that clears the environment.
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("KERMESSE_DATABASE_URL", raising=False)
        return shared_site.serve(
            command=bundled_kermesse, public_url=PUBLIC_URL, moves_per_minute=0
        )


@pytest.fixture
def teacher_of(browser):
    """`teacher_of(room)` gives a teacher, with a browser of their own, who has not opened it."""
    with ExitStack() as teachers:
        yield lambda room, **how: teachers.enter_context(
            Teacher.of(browser, room, **{"size": LAPTOP} | how)
        )


@pytest.fixture
def new_class(new_room):
    """`new_class(**fields)` gives a room as the page makes one."""
    return lambda **fields: new_room(
        **{"title": "6e B", "closed": True, "stalls": ["pendu", "duel"], "self_deletion": False}
        | fields
    )
