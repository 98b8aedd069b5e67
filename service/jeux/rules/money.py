"""Money is a whole number of cents. Euros exist only where people read and write them."""

import re
from decimal import Decimal

from jeux.rules.errors import InsufficientFunds, Malformed

MAX_BALANCE_CENTS = 1_000_000_000_000 * 100
CENT = Decimal("0.01")
SPACE = r"[ \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]"
"""Each of Unicode's spaces. `\\s` is not the same in Python as in JSON Schema."""


def _written_amount(sign: str, decimals: str) -> str:
    """Build the pattern of 5, €2.5, 1 250,50 € and 0€50. 2€5 is unclear, and does not match."""
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}(?:{SPACE}[0-9]{{3}})+)"
    rest = f"[.,]({decimals})(?:{SPACE}*€)?|{SPACE}*€(?:{SPACE}*([0-9]{{2}}))?"
    return f"^{SPACE}*({sign})?(?:€{SPACE}*)?{whole}(?:{rest})?{SPACE}*$"


WRITTEN_AMOUNT_PATTERN = _written_amount("[+]", "[0-9]{1,2}")
"""The ways to write a stake, for JSON Schema."""

# Wider, so that a minus or a third decimal is refused for what it is.
_WRITTEN_AMOUNT = re.compile(_written_amount("[-−+]", "[0-9]+"))


def to_cents(euros: object) -> int:
    """Read an exact, non-negative amount: an int, a Decimal, or text such as "2.50" or "2,50 €"."""
    amount = _to_decimal(euros)
    if amount < 0:
        raise Malformed("The amount must not be negative.", "Le montant doit être positif.")
    if amount > to_euros(MAX_BALANCE_CENTS):
        raise Malformed(
            f"The amount must not exceed {MAX_BALANCE_CENTS // 100} euros.",
            f"Le montant ne peut pas dépasser {in_french(MAX_BALANCE_CENTS)}.",
        )
    in_whole_cents = amount.quantize(CENT)
    if in_whole_cents != amount:
        raise _too_many_decimals()
    return int(in_whole_cents * 100)


def to_stake_cents(euros: object) -> int:
    if _to_decimal(euros) <= 0:
        raise Malformed("The stake must be above zero.", "La mise doit être positive.")
    return to_cents(euros)


def to_change_cents(euros: object) -> int:
    """Read an amount to add or to take away, such as "+5", "-2,50" or -3."""
    amount = _to_decimal(euros)
    if amount == 0:
        raise Malformed("The change must not be zero.", "Le montant ne peut pas être nul.")
    cents = to_cents(amount.copy_abs())
    return cents if amount > 0 else -cents


def amount_schema(*, is_stake: bool) -> dict[str, object]:
    """Give the JSON Schema of what `to_stake_cents` reads, or else `to_cents`."""
    least, most = 0.01 if is_stake else 0, MAX_BALANCE_CENTS // 100
    return {
        "description": f"Euros, {'above zero, ' if is_stake else ''}with at most two decimals.",
        "anyOf": [
            {"type": "number", "minimum": least, "maximum": most},
            {"type": "string", "pattern": WRITTEN_AMOUNT_PATTERN},
        ],
    }


def to_euros(cents: int) -> Decimal:
    return Decimal(as_text(cents))


def as_text(cents: int) -> str:
    """Write an amount for the API: "99.50"."""
    euros, rest = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{euros}.{rest:02}"


def as_short_text(cents: int) -> str:
    """Write an amount for the score board: "999" or "99.50"."""
    return as_text(cents).removesuffix(".00")


def in_french(cents: int) -> str:
    """Write an amount for a player: "1 250,50 €"."""
    euros, rest = divmod(cents, 100)
    grouped = f"{euros:,}".replace(",", " ")
    return f"{grouped},{rest:02} €" if rest else f"{grouped} €"


def pay_round(balance_cents: int, stake_cents: int, prize_cents: int) -> tuple[int, int]:
    """Take the stake, pay the prize as far as the ceiling allows; give (payout, new balance)."""
    if stake_cents > balance_cents:
        raise InsufficientFunds(
            message=f"Votre solde de {in_french(balance_cents)} ne couvre pas "
            f"une mise de {in_french(stake_cents)}."
        )
    left_cents = balance_cents - stake_cents
    payout_cents = min(prize_cents, MAX_BALANCE_CENTS - left_cents)
    return payout_cents, left_cents + payout_cents


def _to_decimal(euros: object) -> Decimal:
    if isinstance(euros, str) and (written := _WRITTEN_AMOUNT.fullmatch(euros)):
        sign, whole, decimals, cents = written.groups("")
        # "1,250" is 1.25 to some and 1250 to others, so even a third zero is refused.
        if len(decimals) > 2:
            raise _too_many_decimals()
        return Decimal(f"{sign.replace('−', '-')}{''.join(whole.split())}.{decimals or cents}")
    if type(euros) is int or (isinstance(euros, Decimal) and euros.is_finite()):
        return Decimal(euros)
    raise Malformed(
        'The amount must be a number of euros, such as 10, 2.5 or "2,50".',
        "Le montant doit être un nombre, par exemple 10 ou 2,50.",
    )


def _too_many_decimals() -> Malformed:
    return Malformed(
        "The amount must have at most two decimals.",
        "Le montant ne peut pas avoir plus de deux décimales.",
    )
