"""Games of pendu and battles, each stored whole as JSON."""

from typing import NamedTuple

from sqlalchemy import func, select, update

from jeux.rules.status import Status
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, given, insertion, matching, newest_first
from kermesse.storage.schema import games


class GameRow(NamedTuple):
    number: int
    id: str
    status: Status
    version: int
    created_at_ms: int
    state: str


_select = select(*(games.c[field] for field in GameRow._fields))
_own = _select.where(*matching(games, "player_id", "kind"))
_is_playing = games.c.status == "playing"
_FIND = Query(_own.where(*matching(games, "id")))
_PAGE = newest_first(_own, games.c.number)
_PAGE_BY_STATUS = newest_first(_own.where(*matching(games, "status")), games.c.number)
_ALL_IN_PLAY = Query(_select.where(*matching(games, "kind"), _is_playing))
_COUNT_IN_PLAY = Query(
    select(func.count()).where(*matching(games, "player_id", "kind"), _is_playing)
)
_ADD = insertion(games, "id", "player_id", "kind", "status", "created_at_ms", "state")
_SAVE = Query(
    update(games).where(*matching(games, "id")).values(given("status", "version", "state"))
)


def find(tx: Transaction, player_id: int, kind: str, game_id: str) -> GameRow | None:
    row = tx.row(_FIND, player_id=player_id, kind=kind, id=game_id)
    return GameRow._make(row) if row else None


def page(
    tx: Transaction, player_id: int, kind: str, status: Status | None, before: int, limit: int
) -> list[GameRow]:
    query = _PAGE_BY_STATUS if status else _PAGE
    rows = tx.rows(query, player_id=player_id, kind=kind, status=status, before=before, limit=limit)
    return list(map(GameRow._make, rows))


def all_in_play(tx: Transaction, kind: str) -> list[GameRow]:
    return list(map(GameRow._make, tx.rows(_ALL_IN_PLAY, kind=kind)))


def count_in_play(tx: Transaction, player_id: int, kind: str) -> int:
    return int(tx.value(_COUNT_IN_PLAY, player_id=player_id, kind=kind))


def add(tx: Transaction, player_id: int, kind: str, game_id: str, state: str, now_ms: int) -> None:
    tx.run(
        _ADD,
        id=game_id,
        player_id=player_id,
        kind=kind,
        status="playing",
        created_at_ms=now_ms,
        state=state,
    )


def save(tx: Transaction, game_id: str, status: Status, version: int, state: str) -> None:
    tx.run(_SAVE, id=game_id, status=status, version=version, state=state)
