"""Passwords and their hashes: salted PBKDF2-HMAC-SHA512, and the bare SHA-512 of older programs."""

import hashlib
import hmac
import re
import secrets
import unicodedata

from jeux.rules.errors import Malformed

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 128
# A hash from a file must not be able to hold a thread for minutes.
MAX_ITERATIONS = 10_000_000
NO_PASSWORD = "!"
"""A stored hash that nothing matches: nobody signs in as this player, or claims their name."""

# With no vowel, d, f, g, q or t, these spell neither a word nor the usual rude initials. None
# needs Shift, and there is no l to take for 1, nor r to make an m of an n.
_SLIP_LETTERS = "bchjkmnpsvwxz"
_SLIP_GROUP_LENGTH = 5
# Between its groups, a child may type any dash, spaces, or nothing.
_SLIP = re.compile(r"[\W_]{0,3}".join([f"([{_SLIP_LETTERS}]{{{_SLIP_GROUP_LENGTH}}})"] * 2))

_PBKDF2 = re.compile(r"pbkdf2_sha512\$([1-9][0-9]{0,7})\$([\w./+=-]{1,128})\$([0-9a-f]{128})", re.A)
_BARE_SHA512 = re.compile("[0-9a-f]{128}")


def to_new_password(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise Malformed(
            f"A new password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.",
            f"Un mot de passe compte de {MIN_PASSWORD_LENGTH} à {MAX_PASSWORD_LENGTH} caractères.",
        )
    return password


def generate_password() -> str:
    """Make a password to copy from a slip of paper, such as `kmzbh-xpcsv`: 36 bits."""
    return f"{_draw_group()}-{_draw_group()}"


def to_stored_hash(text: str) -> str | None:
    """Give a hash from a file as we store it, or None if it is of no kind that we can check."""
    head, dollar, digest = text.rpartition("$")
    stored = head + dollar + digest.lower()
    if parts := _PBKDF2.fullmatch(stored):
        return stored if int(parts[1]) <= MAX_ITERATIONS else None
    return stored if stored == NO_PASSWORD or _BARE_SHA512.fullmatch(stored) else None


def hash_password(password: str, iterations: int) -> str:
    salt = secrets.token_hex(16)
    digest = _derive(unicodedata.normalize("NFC", password), salt, iterations)
    return f"pbkdf2_sha512${iterations}${salt}${digest}"


def matching_form(typed: str, stored: str) -> str | None:
    """Give the password that this hash is of, if what was typed is a way to write it."""
    # An older hash is of the password as it was typed: accents composed, apart, or some of each.
    forms = [unicodedata.normalize("NFC", typed), typed, unicodedata.normalize("NFD", typed)]
    if slip := _SLIP.fullmatch(typed.strip().lower()):
        forms.insert(0, "-".join(slip.groups()))
    return next((form for form in dict.fromkeys(forms) if _is_hash_of(form, stored)), None)


def is_outdated(stored: str, iterations: int) -> bool:
    parts = _PBKDF2.fullmatch(stored)
    return parts is None or int(parts[1]) < iterations


def stamp_of(stored: str | None) -> str | None:
    """Give a mark that changes with the hash. It comes from the salt, so tells nothing of it."""
    parts = _PBKDF2.fullmatch(stored or "")
    return hashlib.sha256(parts[2].encode()).hexdigest()[:16] if parts else None


def _draw_group() -> str:
    group = ""
    while len(group) < _SLIP_GROUP_LENGTH:
        # A doubled letter is easily miscopied, and vv looks like w.
        group += secrets.choice(_SLIP_LETTERS.replace(group[-1:], ""))
    return group


def _is_hash_of(password: str, stored: str) -> bool:
    if parts := _PBKDF2.fullmatch(stored):
        return hmac.compare_digest(_derive(password, parts[2], int(parts[1])), parts[3])
    return hmac.compare_digest(hashlib.sha512(password.encode()).hexdigest(), stored)


def _derive(password: str, salt: str, iterations: int) -> str:
    return hashlib.pbkdf2_hmac("sha512", password.encode(), salt.encode(), iterations).hex()
