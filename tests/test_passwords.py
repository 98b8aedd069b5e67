import hashlib
import re
from collections import Counter
from math import log2

import pytest

from kermesse.values.passwords import (
    NO_PASSWORD,
    generate_password,
    hash_password,
    matching_form,
    to_new_password,
    to_stored_hash,
)

COMPOSED, APART, MIXED = "d\xe9j\xe0 vu !", "de\u0301ja\u0300 vu !", "d\xe9ja\u0300 vu !"


def pbkdf2_as_typed(password):
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), b"salt", 2).hex()
    return f"pbkdf2_sha512$2$salt${digest}"


def sha512_as_typed(password):
    return hashlib.sha512(password.encode()).hexdigest()


@pytest.fixture(scope="module")
def generated():
    return [generate_password() for _ in range(5000)]


@pytest.mark.parametrize("chosen", [COMPOSED, APART, MIXED])
def test_a_new_hash_matches_however_the_accents_are_typed(chosen):
    stored = hash_password(chosen, 2)
    assert all(matching_form(typed, stored) for typed in (COMPOSED, APART, MIXED))
    assert not matching_form("deja vu !", stored)


@pytest.mark.parametrize("older_hash", [pbkdf2_as_typed, sha512_as_typed])
def test_a_hash_of_the_password_as_typed_still_matches(older_hash):
    for chosen in COMPOSED, APART:
        assert all(matching_form(typed, older_hash(chosen)) for typed in (COMPOSED, APART))
    assert matching_form(MIXED, older_hash(MIXED))


def test_no_password_is_a_stored_hash_that_nothing_matches():
    assert to_stored_hash("!") == NO_PASSWORD
    assert to_stored_hash("!!") is None
    assert not any(matching_form(typed, NO_PASSWORD) for typed in ("", "!", COMPOSED))


def test_a_generated_password_has_no_vowel_digit_capital_look_alike_or_doubled_letter(generated):
    for password in generated:
        assert re.fullmatch("[a-z]{5}-[a-z]{5}", to_new_password(password))
        assert not re.search(r"[aeiouyl]|rn|(.)\1", password)


def test_a_generated_password_has_36_bits(generated):
    bits = 0
    for place in range(len(generated[0])):
        # The fewest characters seen to follow any one character. Each pair is due 30 times.
        pairs = {f" {password}"[place : place + 2] for password in generated}
        bits += log2(min(Counter(previous for previous, _ in pairs).values()))
    assert bits >= 36
    assert len(set(generated)) >= len(generated) - 2


@pytest.mark.parametrize("gap", ["-", " ", "", " - ", "–", "_"])
def test_a_slips_password_matches_whatever_parts_its_groups(gap):
    stored = hash_password("kmzbh-xpcsv", 2)
    assert matching_form(f"Kmzbh{gap}xpcsv ", stored) == "kmzbh-xpcsv"
    assert not matching_form(f"kmzbh{gap}xpcsw", stored)
    assert matching_form(f"kmzbh{gap}xpcsv", hash_password(f"kmzbh{gap}xpcsv", 2))
