"""Reads the token or key of a request, and remembers whose the recent tokens are."""

from collections import OrderedDict
from typing import NamedTuple

from jeux.rules.draws import sha256_hex

_MAX_RECENT_TOKENS = 20_000


class Holder(NamedTuple):
    player_id: int
    name: str
    slug: str


class RecentTokens:
    """Spares a look-up before each move. The move's own transaction checks the token again."""

    def __init__(self) -> None:
        self._holders: OrderedDict[str, Holder] = OrderedDict()

    def holder_of(self, token_hash: str, slug: str) -> Holder | None:
        holder = self._holders.get(token_hash)
        return holder if holder and holder.slug == slug else None

    def remember(self, token_hash: str, holder: Holder) -> None:
        self._holders[token_hash] = holder
        if len(self._holders) > _MAX_RECENT_TOKENS:
            self._holders.popitem(last=False)

    def forget(self, token_hash: str) -> None:
        self._holders.pop(token_hash, None)


def hash_credential(authorization: str) -> str:
    """Hash the header's token or key. With none, it gives a hash that nothing has."""
    scheme, _, credential = authorization.partition(" ")
    return sha256_hex(credential.strip() if scheme.lower() == "bearer" else "")


def mistake_in(authorization: str | None) -> str | None:
    """Name the mistake in a header that was refused, if it is not written as `Bearer TOKEN`."""
    match authorization and authorization.split():
        case None:
            return None
        case [scheme] if scheme.lower() == "bearer":
            return "Nothing follows 'Bearer': is the variable that should hold the token empty?"
        case [scheme, *rest] if scheme.lower() == "bearer":
            if rest[0].lower() == "bearer":
                return "The Authorization header says 'Bearer' twice."
            if rest[0][0] in "\"'<{" or rest[-1][-1] in "\"'>}":
                return "Take away the quotes or brackets around the token (with jq, use -r)."
            return None
        case _:
            return "The Authorization header must start with the word 'Bearer' and a space."
