"""What one run is asked to measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from benchmarks.sites import Sites
from benchmarks.versions import Version

_T = TypeVar("_T")


@dataclass(frozen=True)
class Plan:
    databases: dict[str, Sites]
    versions: list[Version]
    """The current one, then the one to compare it with, if any."""
    moves: Sequence[str]
    workers: Sequence[int]
    routes: Sequence[str]
    """The operation ids that `neighbours` floods. All of them, if it is empty."""
    connections: int
    """Of such a flood."""
    rounds: int
    seconds: int


def in_turn(rivals: Sequence[_T], round_number: int) -> Sequence[_T]:
    """Alternate the order by round: whichever comes second inherits unwritten pages."""
    return rivals[::-1] if round_number % 2 else rivals
