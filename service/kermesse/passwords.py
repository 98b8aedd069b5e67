"""Password hashes: salted PBKDF2-HMAC-SHA512, and the bare SHA-512 of older programs."""

import hashlib
import hmac
import re
import secrets

from jeux.rules.errors import Malformed

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 128
# A hash from a file must not be able to hold a thread for minutes.
MAX_ITERATIONS = 10_000_000

_PBKDF2 = re.compile(r"pbkdf2_sha512\$([1-9][0-9]{0,7})\$([\w./+=-]{1,128})\$([0-9a-f]{128})", re.A)
_BARE_SHA512 = re.compile("[0-9a-f]{128}")


def to_new_password(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise Malformed(
            f"A new password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.",
            f"Un mot de passe compte de {MIN_PASSWORD_LENGTH} à {MAX_PASSWORD_LENGTH} caractères.",
        )
    return password


def to_stored_hash(text: str) -> str | None:
    """Give a hash from a file as we store it, or None if it is of no kind that we can check."""
    head, dollar, digest = text.rpartition("$")
    stored = head + dollar + digest.lower()
    if parts := _PBKDF2.fullmatch(stored):
        return stored if int(parts[1]) <= MAX_ITERATIONS else None
    return stored if _BARE_SHA512.fullmatch(stored) else None


def hash_password(password: str, iterations: int) -> str:
    salt = secrets.token_hex(16)
    return f"pbkdf2_sha512${iterations}${salt}${_derive(password, salt, iterations)}"


def password_matches(password: str, stored: str) -> bool:
    if parts := _PBKDF2.fullmatch(stored):
        return hmac.compare_digest(_derive(password, parts[2], int(parts[1])), parts[3])
    return hmac.compare_digest(hashlib.sha512(password.encode()).hexdigest(), stored)


def is_outdated(stored: str, iterations: int) -> bool:
    parts = _PBKDF2.fullmatch(stored)
    return parts is None or int(parts[1]) < iterations


def _derive(password: str, salt: str, iterations: int) -> str:
    return hashlib.pbkdf2_hmac("sha512", password.encode(), salt.encode(), iterations).hex()
