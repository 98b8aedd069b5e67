"""Games that last several moves, each with its state as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update

from jeux.rules.status import Status
from kermesse.storage.bulk import among_rows, packed
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, matching, newest_first
from kermesse.storage.registry import Stored
from kermesse.storage.schema import games

COLUMNS = games.c[*Stored._fields]
IS_PLAYING = games.c.status == "playing"


class Numbered(NamedTuple):
    number: int
    game: Stored[str]


_own = select(games.c.number, *COLUMNS).where(*matching(games, "player_id", "kind"))
_FIND = Query(_own.where(*matching(games, "id")))
_PAGE = newest_first(_own, games.c.number)
_PAGE_BY_STATUS = newest_first(_own.where(*matching(games, "status")), games.c.number)
_COUNT_IN_PLAY = Query(
    select(func.count()).where(*matching(games, "player_id", "kind"), IS_PLAYING)
)
_CLOSE_ALL = Query(
    lambda dialect: (
        update(games)
        .where(among_rows(dialect, games.c.player_id), IS_PLAYING)
        .values(status="abandoned", version=games.c.version + 1)
    )
)


def find(tx: Transaction, player_id: int, kind: str, game_id: str) -> Stored[str] | None:
    row = tx.row(_FIND, player_id=player_id, kind=kind, id=game_id)
    return Stored(*row[1:]) if row else None


def page(
    tx: Transaction, player_id: int, kind: str, status: Status | None, before: int, limit: int
) -> list[Numbered]:
    query = _PAGE_BY_STATUS if status else _PAGE
    rows = tx.rows(query, player_id=player_id, kind=kind, status=status, before=before, limit=limit)
    return [Numbered(number, Stored(*game)) for number, *game in rows]


def count_in_play(tx: Transaction, player_id: int, kind: str) -> int:
    return int(tx.value(_COUNT_IN_PLAY, player_id=player_id, kind=kind))


def close_all(tx: Transaction, player_ids: Sequence[int]) -> int:
    """Games of every kind, with no loss counted. A state follows its row's status when read."""
    return tx.run(_CLOSE_ALL, rows=packed([[player_id] for player_id in player_ids]))
