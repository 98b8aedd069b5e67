import pytest

from jeux.rules.french import duration


@pytest.mark.parametrize(
    ("seconds", "told"),
    [(1, "1 seconde"), (59, "59 secondes"), (60, "1 minute"), (299, "5 minutes"), (7201, "2 h 01")],
)
def test_a_wait_is_told_in_the_unit_that_a_child_would_use(seconds, told):
    assert duration(seconds) == told
