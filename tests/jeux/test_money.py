from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeux.rules.errors import Malformed
from jeux.rules.money import MAX_BALANCE_CENTS, as_short_text, as_text, in_french, to_cents


@given(st.integers(0, MAX_BALANCE_CENTS))
def test_every_amount_reads_back_from_each_of_its_forms(cents):
    text = as_text(cents)
    forms = [text, text.replace(".", ","), as_short_text(cents), Decimal(text)]
    assert {to_cents(form) for form in forms} == {cents}


@pytest.mark.parametrize(
    "amount",
    [True, 2.5, None, "", "1.", "1,250", "1.000", " 1", "1_0", "NaN", -1, "-0.01", 10**12 + 1]
    + [Decimal(text) for text in ("NaN", "sNaN", "Infinity", "0.001", "1e999999", "1e-999999")],
)
def test_what_is_not_exactly_an_amount_is_refused(amount):
    with pytest.raises(Malformed):
        to_cents(amount)


def test_each_reader_has_a_form_of_their_own():
    assert [as_text(cents) for cents in (0, -5, 99_50)] == ["0.00", "-0.05", "99.50"]
    assert [as_short_text(cents) for cents in (0, 100_00, 99_50)] == ["0", "100", "99.50"]
    assert [in_french(cents) for cents in (5, 1250_00)] == ["0,05 €", "1 250 €"]
