"""Answers kept under an Idempotency-Key, to be given again to a retry."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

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


def find_for_host(tx: Transaction, room_id: int, key: str, now_ms: int) -> Reply | None:
    row = tx.row(_FIND, room_id=room_id, idempotency_key=key, now_ms=now_ms)
    return Reply._make(row) if row else None


def keep_for_host(tx: Transaction, room_id: int, reply: Reply) -> None:
    tx.run(_KEEP, rows=packed([(room_id, *reply)]))
