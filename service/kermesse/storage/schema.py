"""The tables, for SQLite and PostgreSQL alike. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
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


def _owner(**options: Any) -> Column[int]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", BigInteger, owner, nullable=False, **options)


players = Table(
    "players",
    metadata,
    Column("id", _Serial, primary_key=True),
    _text("name"),
    Column("name_key", _SortableText, nullable=False),
    Column("password_hash", Text),
    _number("balance_cents"),
    _number("created_at_ms"),
    Column("refilled_at_ms", BigInteger),
    _text("server_seed"),
    _text("next_server_seed"),
    _text("client_seed"),
    _counter("seed_number"),
    _counter("nonce"),
    _counter("spins"),
    _counter("bets"),
    _counter("pendu_won"),
    _counter("pendu_lost"),
    _counter("battles_won"),
    _counter("battles_lost"),
    CheckConstraint(f"balance_cents BETWEEN 0 AND {MAX_BALANCE_CENTS}", "balance_in_range"),
    Index("players_by_name", "name_key", unique=True),
    sqlite_autoincrement=True,
)
# The board backwards: richer players then run to the index's end, and SQLite counts them three
# times as fast when it has no bound to test on each.
Index("players_by_wealth", players.c.balance_cents, players.c.name_key.desc())

deleted_names = Table("deleted_names", metadata, _text("digest", primary_key=True))

tokens = Table(
    "tokens",
    metadata,
    _text("token_hash", primary_key=True),
    _owner(),
    _number("expires_at_ms"),
    Index("tokens_by_player", "player_id"),
    Index("tokens_by_expiry", "expires_at_ms"),
)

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
    Index("games_by_id", "id", unique=True),
    Index("games_by_player", "player_id", "kind", "number"),
    Index("games_by_status", "player_id", "kind", "status", "number"),
    sqlite_autoincrement=True,
)

replies = Table(
    "replies",
    metadata,
    _owner(primary_key=True),
    _text("idempotency_key", primary_key=True),
    _text("request_hash"),
    _text("answer"),
    _number("expires_at_ms"),
    Index("replies_by_expiry", "expires_at_ms"),
)

exports = Table(
    "exports", metadata, _text("folder_id", primary_key=True), _text("digest", primary_key=True)
)
