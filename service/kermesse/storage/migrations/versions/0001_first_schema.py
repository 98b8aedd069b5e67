"""Players, their ledger, their games and what supports them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_SORTABLE_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _numbers(*names: str, default: str | None = None) -> list[sa.Column[int]]:
    return [sa.Column(n, sa.BigInteger, nullable=False, server_default=default) for n in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _player_id() -> sa.Column[int]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.BigInteger, owner, nullable=False)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", _SERIAL, primary_key=True),
        *_texts("name"),
        sa.Column("name_key", _SORTABLE_TEXT, nullable=False),
        sa.Column("password_hash", sa.Text),
        *_numbers("balance_cents", "created_at_ms"),
        sa.Column("refilled_at_ms", sa.BigInteger),
        *_texts("server_seed", "next_server_seed", "client_seed"),
        *_numbers("seed_number", "nonce", "spins", "bets", default="0"),
        *_numbers("pendu_won", "pendu_lost", "battles_won", "battles_lost", default="0"),
        sa.CheckConstraint("balance_cents BETWEEN 0 AND 100000000000000", "balance_in_range"),
        sqlite_autoincrement=True,
    )
    op.create_index("players_by_name", "players", ["name_key"], unique=True)
    op.create_index("players_by_wealth", "players", ["balance_cents", sa.text("name_key DESC")])

    op.create_table("deleted_names", *_texts("digest"), sa.PrimaryKeyConstraint("digest"))

    op.create_table(
        "tokens",
        *_texts("token_hash"),
        _player_id(),
        *_numbers("expires_at_ms"),
        sa.PrimaryKeyConstraint("token_hash"),
    )
    op.create_index("tokens_by_player", "tokens", ["player_id"])
    op.create_index("tokens_by_expiry", "tokens", ["expires_at_ms"])

    op.create_table(
        "ledger",
        sa.Column("id", _SERIAL, primary_key=True),
        _player_id(),
        *_numbers("at_ms"),
        *_texts("kind"),
        *_numbers("change_cents", "balance_cents"),
        sa.Column("seed_number", sa.BigInteger),
        sa.Column("nonce", sa.BigInteger),
        sa.Column("result", sa.Text),
        sa.Column("rules", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("ledger_by_player", "ledger", ["player_id", "id"])

    op.create_table(
        "revealed_seeds",
        _player_id(),
        *_numbers("seed_number"),
        *_texts("server_seed", "client_seed"),
        *_numbers("rounds"),
        sa.PrimaryKeyConstraint("player_id", "seed_number"),
    )

    op.create_table(
        "games",
        sa.Column("number", _SERIAL, primary_key=True),
        *_texts("id"),
        _player_id(),
        *_texts("kind", "status"),
        *_numbers("version", default="0"),
        *_numbers("created_at_ms"),
        *_texts("state"),
        sqlite_autoincrement=True,
    )
    op.create_index("games_by_id", "games", ["id"], unique=True)
    op.create_index("games_by_player", "games", ["player_id", "kind", "number"])
    op.create_index("games_by_status", "games", ["player_id", "kind", "status", "number"])

    op.create_table(
        "replies",
        _player_id(),
        *_texts("idempotency_key", "request_hash", "answer"),
        *_numbers("expires_at_ms"),
        sa.PrimaryKeyConstraint("player_id", "idempotency_key"),
    )
    op.create_index("replies_by_expiry", "replies", ["expires_at_ms"])

    op.create_table(
        "exports", *_texts("folder_id", "digest"), sa.PrimaryKeyConstraint("folder_id", "digest")
    )
