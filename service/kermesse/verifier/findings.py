"""What was checked, and what did not match."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeGuard

from jeux._terminal.table import Answer
from jeux.rules.errors import Refusal

# What the rules raise on a move, or a record, that no honest server could have stored.
_IMPOSSIBLE = (Refusal, LookupError, TypeError, ValueError, ArithmeticError)


@dataclass
class Findings:
    checked: Counter[str] = field(default_factory=Counter)
    left: Counter[str] = field(default_factory=Counter)
    unknown: Counter[str] = field(default_factory=Counter)
    """What only a later version, or the site that added a game, could check."""
    mismatches: list[str] = field(default_factory=list)
    commitments: set[str] = field(default_factory=set)
    """Every commitment that the server shows, opened or not."""

    def require(self, holds: bool, otherwise: str) -> None:
        if not holds:
            self.mismatches.append(otherwise)

    def compare(self, subject: str, shown: Answer, recomputed: Answer) -> None:
        """Note the first difference in the recomputed fields. A later server may show more."""
        if difference := _first_difference(subject, shown, recomputed):
            self.mismatches.append(difference)

    @contextmanager
    def replaying(self, subject: str) -> Iterator[None]:
        try:
            yield
        except _IMPOSSIBLE as error:
            self.mismatches.append(f"{subject} cannot be replayed: {error!r}")

    def look_for(self, kept: Iterable[str]) -> None:
        for commitment in kept:
            self.checked["commitments that you kept"] += 1
            self.require(
                commitment.strip().lower() in self.commitments,
                f"no seed or game has the commitment {commitment}",
            )


def _first_difference(place: str, shown: object, recomputed: object) -> str | None:
    if isinstance(shown, dict) and isinstance(recomputed, dict):
        parts = [(f"{place}, {key}", shown.get(key), value) for key, value in recomputed.items()]
    elif _are_records(shown) and _are_records(recomputed) and len(shown) == len(recomputed):
        pairs = enumerate(zip(shown, recomputed, strict=True), start=1)
        parts = [(f"{place} #{number}", *pair) for number, pair in pairs]
    elif shown == recomputed:
        return None
    else:
        return f"{place}: the server shows {shown}, but it should be {recomputed}"
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _are_records(value: object) -> TypeGuard[list[Answer]]:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
