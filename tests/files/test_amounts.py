import pytest

from jeux.rules.errors import Malformed
from kermesse.files.amounts import read_cents

SPELLINGS = {
    0: ["0", "0.0", "-0", "-1.4e-14", "0,004"],
    13: ["0.125", "0,13", ".13"],
    12_00: ["12", "012", "+12", "12.", "12 €", "€12", "12 EUR", "12 euros", "１２"],
    12_50: ["12.5", "12,50", "12€50", "12.499999999999998", "1.250E+01", "125e-1"],
    4321_00: ["4 321", "4\u00a0321", "4'321", "4,321.00", "4.321,00", "4\u202f321,000"],
    4321_57: ["4321.567", "4321,565"],
    7_654_321_00: ["7,654,321", "7.654.321", "7 654 321"],
    10**14: ["1000000000000", "1e12"],
}
REFUSALS = {
    "missing": [""],
    "two ways": ["4,321", "4.321", "999,000 €", "+4,321"],
    "negative": ["-3", "−3", "-0.01", "-€3", "- 3 €"],
    "above 1000000000000": ["1000000000000.01", "1e999", "9" * 4000],
    "not a number": [
        *["NaN", "inf", "#DIV/0!", "€", ".", "e5", "1e9999", "$12", "12 %", "12k", "10²", "1_000"],
        *["12 50", "1,23,456", "1.234.5", "1,234,56", "1 234.567,8", "2024-05-06", "about 12"],
    ],
}


@pytest.mark.parametrize(
    ("written", "cents"), [(text, cents) for cents, texts in SPELLINGS.items() for text in texts]
)
def test_an_amount_is_read_to_the_nearest_cent(written, cents):
    assert read_cents(written) == cents


@pytest.mark.parametrize(
    ("written", "cause"),
    [(text, cause) for cause, texts in REFUSALS.items() for text in texts],
    ids=lambda text: text[:20],
)
def test_a_doubtful_amount_is_refused_with_the_cause(written, cause):
    with pytest.raises(Malformed, match=cause):
        read_cents(written)
