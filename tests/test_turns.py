"""Rooms take turns at a pool, and the one that floods it is the one refused."""

import asyncio
import sys
import threading
import time
import weakref
from contextlib import closing

import pytest

from kermesse.errors import Unavailable
from kermesse.threads import gil
from kermesse.threads.pools import BoundedPool, Shares, stop_if_abandoned
from kermesse.threads.turns import ASKER, Asker, FairQueue


def queue_of(capacity, items):
    """Each item is a room's letter, a member's, and a number. Gives the refused ones too."""
    queue = FairQueue(capacity)
    refused = [queue.join(Asker(item[0], item[1]), item) for item in items.split()]
    return queue, [item for item in refused if item]


def served(queue):
    order = []
    while asker := next(queue.in_turn(), None):
        order.append(queue.take(asker))
    return " ".join(order)


def test_rooms_take_turns_and_members_within_a_room():
    queue, _ = queue_of(10, "ax1 ax2 ax3 ay1 bx1 bx2 cx1")
    assert ["".join(asker) for asker in queue.in_turn()] == ["ax", "bx", "cx", "ay"]
    assert served(queue) == "ax1 bx1 cx1 ay1 bx2 ax2 ax3"


def test_a_full_queue_refuses_the_newest_item_of_whoever_has_the_most():
    queue, refused = queue_of(4, "ax1 ax2 ax3 ay1 ax4 bx1 az1 aw1")
    assert refused == ["ax4", "ax3", "ax2", "aw1"]
    assert served(queue) == "ax1 bx1 ay1 az1"
    assert queue.join(Asker("a", "x"), "again") is None


def ask(pool, room, member, work):
    ASKER.set(Asker(room, member))
    return asyncio.create_task(pool.run(work))


def test_a_room_and_a_member_hold_only_their_share_of_the_threads():
    async def scene():
        pool, may_end = BoundedPool("test", Shares(3, per_room=2), 10, 60), threading.Event()
        held = [ask(pool, "a", "x", lambda: may_end.wait(60)) for _ in range(3)]
        assert await ask(pool, "a", "y", lambda: "classmate") == "classmate"
        held += [ask(pool, "a", member, lambda: may_end.wait(60)) for member in "yz"]
        assert await ask(pool, "b", "x", lambda: "neighbour") == "neighbour"
        assert not any(each.done() for each in held)
        may_end.set()
        assert await asyncio.gather(*held) == [True] * 5
        pool.close()

    asyncio.run(scene())


@pytest.mark.parametrize("cause", ["time", "client", "stop"])
def test_work_ends_with_its_time_its_client_or_the_server(cause):
    begun, ended = threading.Event(), []

    def endless():
        begun.set()
        try:
            for _ in range(60_000):
                stop_if_abandoned()
                time.sleep(0.001)
        except Unavailable:
            ended.append(cause)
            raise

    async def scene():
        pool = BoundedPool("test", Shares(1, 1), 10, 1 if cause == "time" else 600)
        asked = ask(pool, "a", "x", endless)
        await asyncio.to_thread(begun.wait)
        if cause == "client":
            asked.cancel()
        if cause == "stop":
            pool.close()
        with pytest.raises(Unavailable if cause == "time" else asyncio.CancelledError):
            await asked
        if cause != "stop":
            assert await ask(pool, "a", "x", lambda: "next") == "next"
            pool.close()

    asyncio.run(scene())
    assert ended == [cause]


def test_the_switch_interval_is_left_alone_in_someone_elses_process():
    async def scene():
        with closing(BoundedPool("test", Shares(1, 1), 10, 60)) as pool:
            return await pool.run(sys.getswitchinterval)

    assert asyncio.run(scene()) == sys.getswitchinterval()


def test_under_serve_the_switch_interval_is_short_only_while_a_pool_works(monkeypatch):
    monkeypatch.setattr(gil, "is_ours_to_tune", True)

    async def scene():
        pool, may_end = BoundedPool("test", Shares(2, 2), 10, 60), threading.Event()
        longer = ask(pool, "a", "x", lambda: may_end.wait(60) and sys.getswitchinterval())
        shorter = await ask(pool, "a", "y", sys.getswitchinterval)
        may_end.set()
        assert max(shorter, await longer) < usual / 4
        pool.close()

    usual = sys.getswitchinterval()
    asyncio.run(scene())
    assert sys.getswitchinterval() == usual


def test_a_refusal_does_not_keep_what_its_work_held():
    held = []

    def read_then_refuse():
        rows = {"a whole file"}
        held.append(weakref.ref(rows))
        raise Unavailable

    async def scene():
        pool = BoundedPool("test", Shares(1, 1), 10, 60)
        [refusal] = await asyncio.gather(pool.run(read_then_refuse), return_exceptions=True)
        assert (type(refusal), held[0]()) == (Unavailable, None)
        pool.close()

    asyncio.run(scene())
