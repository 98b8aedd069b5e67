"""Who is asking, and a queue in which rooms take turns, as do the members of a room."""

from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable, Iterator
from contextvars import ContextVar
from typing import Generic, NamedTuple, TypeVar

_Item = TypeVar("_Item")


class Asker(NamedTuple):
    room: str
    member: Hashable
    """A player, the host, or the address of someone who is not known yet."""


_THE_SERVER = Asker("", None)

ASKER = ContextVar("asker", default=_THE_SERVER)
"""The one for whom the present request's work waits its turn."""


class FairQueue(Generic[_Item]):
    """Holds work that waits. When it is full, whoever has the most in it is the one refused."""

    def __init__(self, capacity: int) -> None:
        self._free_places = capacity
        self._rooms: OrderedDict[str, OrderedDict[Asker, deque[_Item]]] = OrderedDict()

    def join(self, asker: Asker, item: _Item) -> _Item | None:
        """Add an item. Give the one that has to leave for it, if any: it may be this one."""
        if asker.room not in self._rooms:
            self._rooms[asker.room] = OrderedDict()
        self._rooms[asker.room].setdefault(asker, deque()).append(item)
        self._free_places -= 1
        if self._free_places >= 0:
            return None
        # Among equals, `max` picks the first, who is the newcomer.
        room = max([asker.room, *self._rooms], key=self._count_in)
        members = self._rooms[room]
        greediest = max(
            [asker, *members] if room == asker.room else members,
            key=lambda each: len(members[each]),
        )
        refused = members[greediest].pop()
        self._note_leaving(greediest)
        return refused

    def in_turn(self) -> Iterator[Asker]:
        """Give each asker once: the first of every room, then the second of each, and so on."""
        rooms: Iterable[Iterator[Asker]] = map(iter, self._rooms.values())
        while rooms:
            with_more = []
            for members in rooms:
                if asker := next(members, None):
                    yield asker
                    with_more.append(members)
            rooms = with_more

    def take(self, asker: Asker) -> _Item:
        """Take an asker's oldest item. They, and their room, go to the back."""
        members = self._rooms[asker.room]
        self._rooms.move_to_end(asker.room)
        members.move_to_end(asker)
        item = members[asker].popleft()
        self._note_leaving(asker)
        return item

    def put_back(self, asker: Asker, item: _Item) -> None:
        """Return an item that was taken. Its asker is then the first of their room."""
        members = self._rooms.setdefault(asker.room, OrderedDict())
        members.setdefault(asker, deque()).appendleft(item)
        members.move_to_end(asker, last=False)
        self._free_places -= 1

    def take_all(self) -> list[_Item]:
        rooms, self._rooms = self._rooms, OrderedDict()
        items = [item for members in rooms.values() for own in members.values() for item in own]
        self._free_places += len(items)
        return items

    def _count_in(self, room: str) -> int:
        return sum(map(len, self._rooms[room].values()))

    def _note_leaving(self, asker: Asker) -> None:
        self._free_places += 1
        members = self._rooms[asker.room]
        if not members[asker]:
            del members[asker]
        if not members:
            del self._rooms[asker.room]
