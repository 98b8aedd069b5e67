"""Sign-in tokens, of which only the hash is kept."""

from sqlalchemy import bindparam, delete

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, insertion, matching, purging
from kermesse.storage.schema import tokens

_ADD = insertion(tokens)
_END = Query(delete(tokens).where(*matching(tokens, "token_hash")))
_END_OTHERS = Query(
    delete(tokens).where(*matching(tokens, "player_id"), tokens.c.token_hash != bindparam("kept"))
)
_END_ALL = Query(delete(tokens))
_PURGE = purging(tokens)


def add(tx: Transaction, token_hash: str, player_id: int, expires_at_ms: int) -> None:
    tx.run(_ADD, token_hash=token_hash, player_id=player_id, expires_at_ms=expires_at_ms)


def end(tx: Transaction, token_hash: str) -> None:
    tx.run(_END, token_hash=token_hash)


def end_for_player(tx: Transaction, player_id: int, *, but: str = "") -> None:
    tx.run(_END_OTHERS, player_id=player_id, kept=but)


def end_all(tx: Transaction) -> None:
    tx.run(_END_ALL)


def purge(tx: Transaction, now_ms: int, limit: int) -> int:
    return len(tx.rows(_PURGE, now_ms=now_ms, limit=limit))
