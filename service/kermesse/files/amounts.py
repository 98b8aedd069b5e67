"""Amounts of euros as people, spreadsheets and older programs write them.

Looser than what is typed as a stake: a file's amounts are rounded, and may come from floats.
"""

import re
from decimal import ROUND_HALF_UP, Decimal

from jeux.rules.errors import Malformed
from jeux.rules.money import CENT, MAX_BALANCE_CENTS, SPACE, to_euros
from kermesse.files.text import quote

_CLEAN = re.compile(r"([0-9]{1,12})(?:\.([0-9]{2}))?")

_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~"))}
_LOOK_ALIKES = _FULL_WIDTH | str.maketrans("’−–", "'--")
_SPACE = re.compile(SPACE)
_CURRENCY = re.compile(r"(?:^|(?<=^-))(?:€|euros?|eur)|(?:€|euros?|eur)$")
_EURO_AS_DECIMAL_MARK = re.compile(r"(?<=[0-9]) ?€ ?(?=[0-9]{2}$)")
_TWO_WAYS = re.compile(r"[+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_NUMBER = re.compile(
    r"""
    (?P<sign> [+-]? ) [ ]? (?= [.,]? [0-9] )
    (?P<whole> [0-9]*
             | [1-9][0-9]{0,2} (?P<grouper> [ '.,] ) [0-9]{3} (?: (?P=grouper) [0-9]{3} )* )
    (?: (?! (?P=grouper) ) [.,] (?P<decimals> [0-9]* ) )?
    (?: e (?P<exponent> [+-]? [0-9]{1,3} ) )?
    """,
    re.VERBOSE,
)


def read_cents(written: str) -> int:
    """Round to the nearest cent, or refuse with the cause."""
    if clean := _CLEAN.fullmatch(written):
        return int(clean[1] + (clean[2] or "00"))
    euros = _read_euros(written)
    # Floats leave crumbs such as -1e-14, which are a zero and not a debt.
    if euros <= -CENT / 2:
        raise Malformed(f"the amount {quote(written)} is negative")
    if euros > to_euros(MAX_BALANCE_CENTS):
        raise Malformed(f"the amount {quote(written)} is above {MAX_BALANCE_CENTS // 100} euros")
    return int(euros.quantize(CENT, ROUND_HALF_UP) * 100)


def is_amount(written: str) -> bool:
    """Tell whether this is written as a number, even one that `read_cents` refuses."""
    return _NUMBER.fullmatch(_without_currency(written)) is not None


def _read_euros(written: str) -> Decimal:
    text = _without_currency(written)
    number = _NUMBER.fullmatch(text)
    if number is None:
        # Not quoted: in a file whose columns are in another order, this is the password.
        raise Malformed(f"the amount is {'not a number of euros' if written else 'missing'}")
    if _TWO_WAYS.fullmatch(text):
        raise Malformed(
            f"the amount {quote(written)} can be read two ways: "
            f"write {re.sub('[.,]', '', text)}, or round it to two decimals"
        )
    whole = re.sub("[^0-9]", "", number["whole"])
    return Decimal(f"{number['sign']}0{whole}.{number['decimals'] or 0}e{number['exponent'] or 0}")


def _without_currency(written: str) -> str:
    text = _SPACE.sub(" ", written.translate(_LOOK_ALIKES).lower())
    return _CURRENCY.sub("", _EURO_AS_DECIMAL_MARK.sub(",", text)).strip()
