"""Answers kept under an Idempotency-Key, to be given again to a retry."""

from typing import NamedTuple

from sqlalchemy import delete, select

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, insertion, matching, purging
from kermesse.storage.schema import replies


class Reply(NamedTuple):
    request_hash: str
    answer: str
    expires_at_ms: int


_the_key = matching(replies, "player_id", "idempotency_key")
_FIND = Query(select(*(replies.c[field] for field in Reply._fields)).where(*_the_key))
_ADD = insertion(replies)
_FORGET = Query(delete(replies).where(*_the_key))
_PURGE = purging(replies)


def find(tx: Transaction, player_id: int, key: str) -> Reply | None:
    row = tx.row(_FIND, player_id=player_id, idempotency_key=key)
    return Reply._make(row) if row else None


def add(tx: Transaction, player_id: int, key: str, reply: Reply) -> None:
    tx.run(_ADD, player_id=player_id, idempotency_key=key, **reply._asdict())


def forget(tx: Transaction, player_id: int, key: str) -> None:
    tx.run(_FORGET, player_id=player_id, idempotency_key=key)


def purge(tx: Transaction, now_ms: int, limit: int) -> int:
    return len(tx.rows(_PURGE, now_ms=now_ms, limit=limit))
