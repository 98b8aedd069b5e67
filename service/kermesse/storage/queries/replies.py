"""Answers kept under an Idempotency-Key, to be given again to a retry."""

from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import Text, bindparam, func, select, update

from kermesse.storage.bulk import inserting, packed
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, matching
from kermesse.storage.schema import host_replies


class Reply(NamedTuple):
    idempotency_key: str
    request_hash: str
    answer: str
    expires_at_ms: int


_FIND = Query(
    select(*host_replies.c[*Reply._fields]).where(
        *matching(host_replies, "room_id", "idempotency_key"),
        host_replies.c.expires_at_ms > bindparam("now_ms"),
    )
)
_KEEP = inserting(host_replies, ("room_id", *Reply._fields), replacing=True)
_old, _new = (bindparam(name, type_=Text) for name in ("old", "new"))
_reworded = func.replace(host_replies.c.answer, _old, _new)
_REWORD = Query(
    update(host_replies)
    .where(host_replies.c.room_id == bindparam("room"), host_replies.c.answer != _reworded)
    .values(answer=_reworded)
)


def find_for_host(tx: Transaction, room_id: int, key: str, now_ms: int) -> Reply | None:
    row = tx.row(_FIND, room_id=room_id, idempotency_key=key, now_ms=now_ms)
    return Reply._make(row) if row else None


def keep_for_host(tx: Transaction, room_id: int, reply: Reply) -> None:
    tx.run(_KEEP, rows=packed([(room_id, *reply)]))


def change_for_hosts(tx: Transaction, room_id: int, field: str, old: str, new: str | None) -> None:
    """Change a value in the answers kept for a room's hosts, which must outlive it."""
    before, after = (f'"{field}":{to_json(value).decode()}' for value in (old, new))
    tx.run(_REWORD, room=room_id, old=before, new=after)
