"""The codes of hosts' links and their sign-ins, of which only the hash is kept."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, insertion, matching
from kermesse.storage.schema import host_passes


class Pass(NamedTuple):
    secret_hash: str
    room_id: int | None
    """None if it opens every room."""
    is_code: bool
    seal: str
    expires_at_ms: int


_ADD = insertion(host_passes)
_FIND = Query(
    select(*host_passes.c[*Pass._fields]).where(
        *matching(host_passes, "secret_hash"), host_passes.c.expires_at_ms > bindparam("now_ms")
    )
)
_END = Query(delete(host_passes).where(*matching(host_passes, "secret_hash")))
_END_OTHERS = Query(
    delete(host_passes).where(
        *matching(host_passes, "room_id"), host_passes.c.secret_hash != bindparam("kept")
    )
)
_END_ALL = Query(delete(host_passes))


def add(tx: Transaction, new: Pass) -> None:
    tx.run(_ADD, **new._asdict())


def find(tx: Transaction, secret_hash: str, now_ms: int) -> Pass | None:
    row = tx.row(_FIND, secret_hash=secret_hash, now_ms=now_ms)
    return Pass._make(row) if row else None


def end(tx: Transaction, secret_hash: str) -> bool:
    """End a pass, and tell whether it was still there."""
    return bool(tx.run(_END, secret_hash=secret_hash))


def end_for_room(tx: Transaction, room_id: int, *, but: str) -> None:
    tx.run(_END_OTHERS, room_id=room_id, kept=but)


def end_all(tx: Transaction) -> None:
    tx.run(_END_ALL)
