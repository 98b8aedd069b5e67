"""The tables, for SQLite and PostgreSQL alike. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    true,
)

from jeux.rules.money import MAX_BALANCE_CENTS

metadata = MetaData()

# SQLite numbers rows by itself only for a key of type INTEGER, which has 64 bits there.
_Serial = BigInteger().with_variant(Integer(), "sqlite")
# Byte order, so that both databases sort the board the same way.
_SortableText = Text().with_variant(Text(collation="C"), "postgresql")


def _number(name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, nullable=False, **options)


def _counter(name: str) -> Column[int]:
    return _number(name, server_default="0")


def _text(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, nullable=False, **options)


def _switch(name: str, *, default: bool = False) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=true() if default else false())


def _owner(**options: Any) -> Column[int]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", BigInteger, owner, nullable=False, **options)


def _room() -> Column[int]:
    room = ForeignKey("rooms.id", ondelete="CASCADE")
    return Column("room_id", BigInteger, room, primary_key=True)


def _kept_answer() -> list[Column[Any]]:
    key = _text("idempotency_key", primary_key=True)
    return [key, _text("request_hash"), _text("answer"), _number("expires_at_ms")]


rooms = Table(
    "rooms",
    metadata,
    Column("id", _Serial, primary_key=True),
    # What the API calls its id. Null once the room is deleted, until it has been swept away.
    Column("slug", Text),
    _text("title"),
    Column("closed", Boolean, nullable=False),
    Column("seed", Text),
    Column("key_hash", Text),
    _number("season"),
    # While a new season is being applied: the id of the last player whom it has reached.
    Column("resetting_after", BigInteger),
    # Rules and words are JSON, and null where the server's hold.
    Column("rules", Text),
    Column("words_digest", Text),
    Column("words", Text),
    # The names of the open games, between commas. Null opens all, those of later versions too.
    Column("stalls", Text),
    # Who may read the boards. Null leaves that to `closed`.
    Column("boards", Text),
    _switch("self_deletion", default=True),
    # The URL that the host chose for the slips, and whether it was then one of the machine's.
    Column("address", Text),
    _switch("address_was_own"),
    _switch("open_by_choice"),
    # The list that players practise on, as JSON.
    Column("practice", Text),
    Index("rooms_by_slug", "slug", unique=True),
    Index("rooms_by_key", "key_hash"),
    Index("rooms_resetting", "resetting_after"),
    sqlite_autoincrement=True,
)

seasons = Table(
    "seasons",
    metadata,
    _room(),
    _number("number", primary_key=True),
    _number("started_at_ms"),
    Column("ends_at_ms", BigInteger),
    Column("games_each", BigInteger),
    # What every balance was brought back to. Null if they were kept, and for a first season.
    Column("reset_to_cents", BigInteger),
    # A word contest's list and the secret of its orders, as JSON, and the list's length.
    Column("words", Text),
    Column("word_count", BigInteger),
    # Not `title`, since a room is read in one row with its current season.
    Column("season_title", Text),
    _switch("spelling"),
    # Its casino board was copied to `scores` after its end, before the next season began.
    _switch("is_board_kept"),
    # When it had ended, if it was then reopened.
    Column("first_ended_at_ms", BigInteger),
    # The words of a contest that count for nothing in its report, as JSON.
    Column("left_out", Text),
    # The row stays, as games and ledgers go by its number.
    _switch("is_deleted"),
)

players = Table(
    "players",
    metadata,
    Column("id", _Serial, primary_key=True),
    # Null once the player is deleted, until their records have been swept away.
    Column("room_id", BigInteger, ForeignKey("rooms.id")),
    _text("name"),
    Column("name_key", _SortableText, nullable=False),
    _text("loose_key", server_default=""),
    _text("search_key", server_default=""),
    Column("external_id", Text),
    Column("password_hash", Text),
    _number("balance_cents"),
    _number("created_at_ms"),
    Column("refilled_at_ms", BigInteger),
    Column("last_played_at_ms", BigInteger),
    _text("server_seed"),
    _text("next_server_seed"),
    _text("client_seed"),
    _counter("seed_number"),
    _counter("nonce"),
    # JSON objects of counters, so that a game needs no column. A new season empties the second.
    _text("stats", server_default="{}"),
    _text("season_stats", server_default="{}"),
    # Whether a slip with the present name and password was printed, and the address on it.
    _switch("slip_printed", default=True),
    Column("slip_url", Text),
    CheckConstraint(f"balance_cents BETWEEN 0 AND {MAX_BALANCE_CENTS}", "balance_in_range"),
    Index("players_by_room", "room_id", "id"),
    Index("players_by_name", "room_id", "name_key", unique=True),
    Index("players_by_loose_name", "room_id", "loose_key"),
    Index("players_by_search_key", "room_id", "search_key"),
    Index("players_by_external_id", "room_id", "external_id", unique=True),
    sqlite_autoincrement=True,
)
Index("players_by_wealth", players.c.room_id, players.c.balance_cents, players.c.name_key.desc())

# Every board but the casino's of the current season, which is the players' balances.
scores = Table(
    "scores",
    metadata,
    _owner(primary_key=True),
    _number("season", primary_key=True),
    _text("board", primary_key=True),
    _number("score"),
    # Copied from the player, so that one index gives a board in order.
    _number("room_id"),
    Column("name_key", _SortableText, nullable=False),
)
Index("scores_by_rank", *scores.c["room_id", "season", "board", "score"], scores.c.name_key.desc())

board_sizes = Table(
    "board_sizes",
    metadata,
    _room(),
    _number("season", primary_key=True),
    _text("board", primary_key=True),
    _number("size"),
)

deleted_names = Table("deleted_names", metadata, _room(), _text("digest", primary_key=True))

tokens = Table(
    "tokens",
    metadata,
    _text("token_hash", primary_key=True),
    _owner(),
    _number("expires_at_ms"),
    Index("tokens_by_player", "player_id", "expires_at_ms"),
    Index("tokens_by_expiry", "expires_at_ms"),
)

# The code of a host's link, or the sign-in that a code or a key gave.
host_passes = Table(
    "host_passes",
    metadata,
    _text("secret_hash", primary_key=True),
    # Null if it opens every room.
    Column("room_id", BigInteger, ForeignKey("rooms.id", ondelete="CASCADE")),
    Column("is_code", Boolean, nullable=False),
    _text("seal"),
    _number("expires_at_ms"),
    Index("host_passes_by_room", "room_id"),
    Index("host_passes_by_expiry", "expires_at_ms"),
)

settled_once = Table("settled_once", metadata, _room(), _text("digest", primary_key=True))

ledger = Table(
    "ledger",
    metadata,
    Column("id", _Serial, primary_key=True),
    _owner(),
    _number("at_ms"),
    _text("kind"),
    _number("change_cents"),
    _number("balance_cents"),
    # For a casino round: where its draws came from, then its result and rules as JSON.
    Column("seed_number", BigInteger),
    Column("nonce", BigInteger),
    Column("result", Text),
    Column("rules", Text),
    Column("reason", Text),
    Index("ledger_by_player", "player_id", "id"),
    sqlite_autoincrement=True,
)

revealed_seeds = Table(
    "revealed_seeds",
    metadata,
    _owner(primary_key=True),
    _number("seed_number", primary_key=True),
    _text("server_seed"),
    _text("client_seed"),
    _number("rounds"),
)

games = Table(
    "games",
    metadata,
    Column("number", _Serial, primary_key=True),
    _text("id"),
    _owner(),
    _text("kind"),
    _text("status"),
    _counter("version"),
    _number("created_at_ms"),
    _text("state"),
    _number("season", server_default="1"),
    # What abandoned it, if its player did not.
    Column("closed_by", Text),
    # Copied from the player, so that one index gives a room's games in order.
    _number("room_id", server_default="0"),
    Index("games_by_room", "room_id", "season", "kind", "number"),
    Index("games_by_id", "id", unique=True),
    Index("games_by_player", "player_id", "kind", "number"),
    Index("games_by_status", "player_id", "kind", "status", "number"),
    sqlite_autoincrement=True,
)

replies = Table(
    "replies",
    metadata,
    _owner(primary_key=True),
    *_kept_answer(),
    Index("replies_by_expiry", "expires_at_ms"),
)

host_replies = Table(
    "host_replies",
    metadata,
    _room(),
    *_kept_answer(),
    Index("host_replies_by_expiry", "expires_at_ms"),
)

events = Table(
    "events",
    metadata,
    Column("id", _Serial, primary_key=True),
    # With a foreign key, a move would wait for its room while that room's deletion waits for it.
    _number("room_id"),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE")),
    _number("at_ms"),
    _text("kind"),
    # The fields of its kind, as a JSON object.
    _text("facts"),
    Index("events_by_room", "room_id", "id"),
    Index("events_by_player", "player_id"),
    Index("events_by_time", "at_ms"),
    sqlite_autoincrement=True,
)

# The last of a room's events that grew too old. A cursor below it has missed some.
purged_events = Table("purged_events", metadata, _room(), _number("last_id"))

exports = Table(
    "exports", metadata, _text("folder_id", primary_key=True), _text("digest", primary_key=True)
)
