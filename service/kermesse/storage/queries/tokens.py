"""Sign-in tokens, of which only the hash is kept."""

from sqlalchemy import bindparam, delete, select, true

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, among, deleting_some, insertion, matching
from kermesse.storage.schema import tokens
from kermesse.storage.steps import ROWS_PER_STEP

MAX_TOKENS_EACH = 1000

_past_the_limit = (
    select(tokens.c.token_hash)
    .where(*matching(tokens, "player_id"))
    .order_by(tokens.c.expires_at_ms.desc())
    .offset(bindparam("kept"))
    .correlate(None)
)
_END_THE_OLDEST = Query(
    lambda dialect: delete(tokens).where(among(dialect, tokens.c.token_hash, _past_the_limit))
)
_ADD = insertion(tokens)
_END = Query(delete(tokens).where(*matching(tokens, "token_hash")))
_END_OTHERS = Query(
    delete(tokens).where(*matching(tokens, "player_id"), tokens.c.token_hash != bindparam("kept"))
)
_END_SOME = deleting_some(tokens, lambda dialect: true())


def add(tx: Transaction, token_hash: str, player_id: int, expires_at_ms: int) -> None:
    """Add a token. If its player has too many, those that would expire first end."""
    tx.run(_END_THE_OLDEST, player_id=player_id, kept=MAX_TOKENS_EACH - 1)
    tx.run(_ADD, token_hash=token_hash, player_id=player_id, expires_at_ms=expires_at_ms)


def end(tx: Transaction, token_hash: str) -> None:
    tx.run(_END, token_hash=token_hash)


def end_for_player(tx: Transaction, player_id: int, *, but: str = "") -> None:
    tx.run(_END_OTHERS, player_id=player_id, kept=but)


def end_some(tx: Transaction) -> bool:
    """End some tokens, whoever's they are. True if more may be left."""
    return tx.run(_END_SOME, limit=ROWS_PER_STEP) == ROWS_PER_STEP
