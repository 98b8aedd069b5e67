import re
from decimal import Decimal

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeux.rules.errors import Malformed
from jeux.rules.money import (
    MAX_BALANCE_CENTS,
    WRITTEN_AMOUNT_PATTERN,
    as_short_text,
    as_text,
    in_french,
    to_cents,
    to_change_cents,
    to_stake_cents,
)


@given(st.integers(0, MAX_BALANCE_CENTS))
def test_every_amount_reads_back_from_each_of_its_forms(cents):
    text = as_text(cents)
    forms = [text, text.replace(".", ","), as_short_text(cents), in_french(cents), Decimal(text)]
    assert {to_cents(form) for form in forms} == {cents}


@pytest.mark.parametrize(
    "amount",
    [True, 2.5, None, "", "1.", "1,250", "1.000", "1_0", "NaN", -1, "-0.01", 10**12 + 1]
    + [Decimal(text) for text in ("NaN", "sNaN", "Infinity", "0.001", "1e999999", "1e-999999")],
)
def test_what_is_not_exactly_an_amount_is_refused(amount):
    with pytest.raises(Malformed):
        to_cents(amount)


SPELLINGS = {
    50: ["0€50", "0 € 50", "0,5", "0.50€", "€0,50"],
    5_00: ["5 €", "5€", " 5 ", "+5", "5\u00a0€", "5€00", "€5", "€ 5", "+€5"],
    1250_50: ["1 250,50 €", "1\u202f250,50\u00a0€", "1\u2009250.5", "1 250€50"],
}
UNCLEAR = ["2 50", "1,000", "1 000,000", "2€5", "2€500", "2,50€50", "1 0000", "0 250", "€", "5\n"]


@pytest.mark.parametrize(
    ("typed", "cents"), [(text, cents) for cents, texts in SPELLINGS.items() for text in texts]
)
def test_a_stake_is_read_as_people_type_it(typed, cents):
    assert to_stake_cents(typed) == to_cents(typed) == cents
    assert jsonschema_rs.is_valid({"pattern": WRITTEN_AMOUNT_PATTERN}, typed)


@pytest.mark.parametrize("typed", UNCLEAR)
def test_a_stake_that_could_mean_two_sums_is_refused(typed):
    with pytest.raises(Malformed):
        to_stake_cents(typed)
    assert not jsonschema_rs.is_valid({"pattern": WRITTEN_AMOUNT_PATTERN}, typed)


@given(st.text("19 \u00a0,.€+-", max_size=8))
def test_the_pattern_tells_which_stakes_are_read(typed):
    if re.fullmatch(WRITTEN_AMOUNT_PATTERN, typed):
        assert to_stake_cents(typed) > 0
    else:
        with pytest.raises(Malformed):
            to_stake_cents(typed)


def test_a_change_has_a_sign():
    changes = ["+5", "-2,50", -3, "−0€50", Decimal("0.1"), "1 000 €"]
    assert [to_change_cents(change) for change in changes] == [500, -250, -300, -50, 10, 1000_00]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (0, "zero"),
        ("-0,00", "zero"),
        ("-0.001", "decimals"),
        ("--1", "number"),
        (-(10**13), "exceed"),
    ],
)
def test_an_impossible_change_is_refused_with_the_cause(change, cause):
    with pytest.raises(Malformed, match=cause):
        to_change_cents(change)


def test_each_reader_has_a_form_of_their_own():
    assert [as_text(cents) for cents in (0, -5, 99_50)] == ["0.00", "-0.05", "99.50"]
    assert [as_short_text(cents) for cents in (0, 100_00, 99_50)] == ["0", "100", "99.50"]
    assert [in_french(cents) for cents in (5, 1250_00)] == ["0,05 €", "1 250 €"]
