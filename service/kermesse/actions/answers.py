"""The parts that several answers share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from jeux.rules.shapes import Doc, TypedDict
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.steps import PLAYERS_PER_STEP

_Row = TypeVar("_Row", bound=tuple[Any, ...])
_Item = TypeVar("_Item")

# In moves or turns: far more than a page of games holds under the default rules.
FULL_PAGE_WEIGHT = 10_000

Time = Annotated[str, Doc(format="date-time")]
Message = Annotated[str, Doc("A French sentence, ready to show to the player.")]
NewestFirst = Annotated[list[_Item], Doc("Newest first.")]
NextCursor = Annotated[str | None, Doc("The `cursor` of the next page, if there is one.")]


class Listing(TypedDict, Generic[_Item]):
    """One page of any list. Each list repeats this shape, to have a schema named for it."""

    items: list[_Item]
    next: NextCursor


class Page(NamedTuple):
    """Which page of a list is asked for. A cursor is the number of the last item seen."""

    limit: int
    cursor: str | None

    def of(
        self,
        fetch: Callable[[int, int], Sequence[_Row]],
        show: Callable[[_Row], _Item],
        weigh: Callable[[_Item], int] = lambda item: 0,
    ) -> Listing[_Item]:
        """Fetch and show this page. `fetch(before, limit)` gives rows with their number first.

        A page of heavy items ends early, and the next one goes on from there.
        """
        # One row more than asked for tells whether another page follows.
        rows = fetch(int(self.cursor or AFTER_EVERY_NUMBER), self.limit + 1)
        items, weight = [], 0
        for row in rows[: self.limit]:
            items.append(show(row))
            if (weight := weight + weigh(items[-1])) >= FULL_PAGE_WEIGHT:
                break
        following = str(rows[len(items) - 1][0]) if len(rows) > len(items) else None
        return {"items": items, "next": following}


def in_pages(fetch: Callable[[int, int], list[_Row]]) -> Iterator[list[_Row]]:
    """Fetch a whole list, a page at a time, as `Page.of` fetches one."""
    before = AFTER_EVERY_NUMBER
    while rows := fetch(before, PLAYERS_PER_STEP):
        yield rows
        before = rows[-1][0]
