"""The players in order: richest first, ties by name."""

from collections.abc import Iterator
from itertools import count

from sqlalchemy import Text, bindparam, case, cast, func, select

from kermesse.storage.database import Transaction
from kermesse.storage.queries.players import Player
from kermesse.storage.query import Query, matching
from kermesse.storage.schema import players

_LINES_PER_CHUNK = 50_000

_count = select(func.count()).select_from(players)
_SIZE = Query(_count)
_RICHER = Query(_count.where(players.c.balance_cents > bindparam("balance_cents")))
_TIED_AHEAD = Query(
    _count.where(*matching(players, "balance_cents"), players.c.name_key < bindparam("name_key"))
)
_page = (
    select(players.c.name, players.c.balance_cents)
    .order_by(players.c.balance_cents.desc(), players.c.name_key)
    .limit(bindparam("limit"))
    .offset(bindparam("offset"))
)
_PAGE = Query(_page)

# The database writes the lines of score.txt itself. Fetched row by row, they would take the
# GIL from the event loop once for each player.
_chunk = _page.add_columns(players.c.password_hash).subquery()
_cents = _chunk.c.balance_cents % 100
_line = (
    _chunk.c.name
    + ";"
    + cast(_chunk.c.balance_cents // 100, Text)
    + case(
        (_cents == 0, ""), (_cents < 10, ".0" + cast(_cents, Text)), else_="." + cast(_cents, Text)
    )
    + func.coalesce(";" + _chunk.c.password_hash, "")
    + "\n"
)
_SCORE_LINES = Query(select(func.aggregate_strings(_line, "")))


def size(tx: Transaction) -> int:
    return int(tx.value(_SIZE))


def rank(tx: Transaction, balance_cents: int) -> int:
    return 1 + int(tx.value(_RICHER, balance_cents=balance_cents))


def position(tx: Transaction, player: Player) -> int:
    """Counts from 0, and unlike a rank is never shared."""
    tied_ahead = tx.value(_TIED_AHEAD, balance_cents=player.balance_cents, name_key=player.name_key)
    return rank(tx, player.balance_cents) - 1 + int(tied_ahead)


def page(tx: Transaction, offset: int, limit: int) -> list[tuple[str, int]]:
    return tx.rows(_PAGE, offset=offset, limit=limit)


def score_lines(tx: Transaction) -> Iterator[bytes]:
    """The text of score.txt, in chunks."""
    for offset in count(step=_LINES_PER_CHUNK):
        text = tx.value(_SCORE_LINES, offset=offset, limit=_LINES_PER_CHUNK)
        if text is None:
            return
        yield text.encode()
