"""Rooms. Whoever changes one, or adds or renames a player in it, first locks its row."""

from typing import Literal, NamedTuple

from sqlalchemy import and_, bindparam, func, insert, select, update

from kermesse.storage.bulk import Fetch, among_rows
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, given, matching, newest_first
from kermesse.storage.schema import rooms, seasons

MAIN, MAIN_ID = "main", 1

Boards = Literal["everyone", "players", "hosts"]


class StoredRoom(NamedTuple):
    """A room with its current season, and without its words, which may be many."""

    id: int
    slug: str
    title: str
    closed: bool
    seed: str | None
    key_hash: str | None
    rules: str | None
    words_digest: str | None
    stalls: str | None
    boards: Boards | None
    self_deletion: bool
    open_by_choice: bool
    resetting_after: int | None
    season: int
    started_at_ms: int
    ends_at_ms: int | None
    games_each: int | None
    word_count: int | None
    reset_to_cents: int | None
    season_title: str | None
    spelling: bool
    is_board_kept: bool
    first_ended_at_ms: int | None

    @property
    def board_readers(self) -> Boards:
        return self.boards or ("players" if self.closed else "everyone")


COLUMNS = [(rooms.c if field in rooms.c else seasons.c)[field] for field in StoredRoom._fields]
CURRENT_SEASON = and_(seasons.c.room_id == rooms.c.id, seasons.c.number == rooms.c.season)
IS_LIVE = rooms.c.slug.is_not(None)
THE_ROOM = rooms.c.id == bindparam("room_id")

_select = select(*COLUMNS).join_from(rooms, seasons, CURRENT_SEASON)
_FIND = Query(_select.where(*matching(rooms, "slug")))
_FIND_ALL = Fetch(
    lambda dialect: _select.with_only_columns(rooms.c.slug.label("key"), *COLUMNS).where(
        among_rows(dialect, rooms.c.slug)
    )
)
_PAGE = newest_first(_select.where(IS_LIVE), rooms.c.id)
_LOCK = Query(select(rooms.c.id).where(*matching(rooms, "slug")).with_for_update(key_share=True))
_COUNT = Query(select(func.count()).where(IS_LIVE))
_HAS_KEY = Query(select(rooms.c.id).where(IS_LIVE, *matching(rooms, "key_hash")))
_OTHER_TITLES = Query(select(rooms.c.title).where(IS_LIVE, ~THE_ROOM))
_SEEDED = Query(select(rooms.c.id).where(rooms.c.seed.is_not(None)))
_RESETTING = Query(select(rooms.c.id).where(rooms.c.resetting_after >= 0, IS_LIVE))
_WORDS = Query(select(rooms.c.words).where(THE_ROOM, *matching(rooms, "words_digest")))
_ADD = Query(
    insert(rooms)
    .values(given("slug", "title", "seed"))
    .values(closed=False, season=1)
    .returning(rooms.c.id)
)
_SETTABLE = (
    "title",
    "closed",
    "key_hash",
    "rules",
    "stalls",
    "boards",
    "self_deletion",
    "open_by_choice",
)
_SAVE = Query(update(rooms).where(THE_ROOM).values(given(*_SETTABLE)))
_SET_WORDS = Query(update(rooms).where(THE_ROOM).values(given("words_digest", "words")))
_ADDRESS = Query(select(*rooms.c["address", "address_was_own"]).where(THE_ROOM))
_SET_ADDRESS = Query(update(rooms).where(THE_ROOM).values(given("address", "address_was_own")))
_PRACTICE = Query(select(rooms.c.practice).where(THE_ROOM))
_SET_PRACTICE = Query(update(rooms).where(THE_ROOM).values(given("practice")))
_END_KEYS = Query(update(rooms).where(rooms.c.key_hash.is_not(None)).values(given("key_hash")))


def find(tx: Transaction, slug: str) -> StoredRoom | None:
    if tx.sharing and slug in tx.sharing.slugs:
        row = _FIND_ALL.once_by_key(tx, tx.sharing.slugs).get(slug, ())[1:]
    else:
        row = tx.row(_FIND, slug=slug) or ()
    return StoredRoom._make(row) if row else None


def lock(tx: Transaction, slug: str) -> None:
    """Lock a room. Read it afterwards: a statement that waited sees only part of what changed."""
    tx.rows(_LOCK, slug=slug)


def page(tx: Transaction, before: int, limit: int) -> list[StoredRoom]:
    return list(map(StoredRoom._make, tx.rows(_PAGE, before=before, limit=limit)))


def count(tx: Transaction) -> int:
    return int(tx.value(_COUNT))


def any_has_key(tx: Transaction, key_hash: str) -> bool:
    return bool(tx.rows(_HAS_KEY, key_hash=key_hash))


def other_titles(tx: Transaction, room_id: int) -> list[str]:
    return [title for (title,) in tx.rows(_OTHER_TITLES, room_id=room_id)]


def seeded(tx: Transaction) -> set[int]:
    return {room_id for (room_id,) in tx.rows(_SEEDED)}


def resetting(tx: Transaction) -> list[int]:
    """List the rooms whose new season has not reached every player yet."""
    return [room_id for (room_id,) in tx.rows(_RESETTING)]


def words(tx: Transaction, room: StoredRoom) -> str | None:
    """Read a room's own words, or None if they have changed since the room was read."""
    found: str | None = tx.value(_WORDS, room_id=room.id, words_digest=room.words_digest)
    return found


def add(tx: Transaction, slug: str, seed: str | None) -> int:
    """Insert a room, and give its id. It is whole only once it has its first season."""
    return int(tx.value(_ADD, slug=slug, title=slug, seed=seed))


def save(tx: Transaction, room: StoredRoom) -> None:
    values = {field: getattr(room, field) for field in _SETTABLE}
    tx.run(_SAVE, room_id=room.id, **values)


def set_words(tx: Transaction, room: StoredRoom, words: str | None) -> None:
    tx.run(_SET_WORDS, room_id=room.id, words_digest=room.words_digest, words=words)


def address(tx: Transaction, room: StoredRoom) -> tuple[str | None, bool]:
    """Read the URL that the host chose for players, and whether it was one of the machine's."""
    ((url, was_own),) = tx.rows(_ADDRESS, room_id=room.id)
    return url, bool(was_own)


def set_address(tx: Transaction, room: StoredRoom, url: str | None, *, is_own: bool) -> None:
    tx.run(_SET_ADDRESS, room_id=room.id, address=url, address_was_own=is_own)


def practice(tx: Transaction, room: StoredRoom) -> str | None:
    found: str | None = tx.value(_PRACTICE, room_id=room.id)
    return found


def set_practice(tx: Transaction, room: StoredRoom, words: str | None) -> None:
    tx.run(_SET_PRACTICE, room_id=room.id, practice=words)


def end_keys(tx: Transaction) -> int:
    return tx.run(_END_KEYS, key_hash=None)
