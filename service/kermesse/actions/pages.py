"""Lists, newest first. A cursor is the number of the last item seen."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from kermesse.actions.seat import Answer

_Row = TypeVar("_Row", bound=tuple[Any, ...])

_BEFORE_NOTHING = 2**63 - 1


class Page(NamedTuple):
    limit: int
    cursor: str | None

    def of(
        self, fetch: Callable[[int, int], Sequence[_Row]], show: Callable[[_Row], Answer]
    ) -> Answer:
        """`fetch(before, limit)` gives rows whose first field is their number."""
        # One row more than asked for tells whether another page follows.
        rows = fetch(int(self.cursor or _BEFORE_NOTHING), self.limit + 1)
        shown = rows[: self.limit]
        following = str(shown[-1][0]) if len(rows) > self.limit else None
        return {"items": list(map(show, shown)), "next": following}
