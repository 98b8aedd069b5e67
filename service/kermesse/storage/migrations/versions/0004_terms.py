"""Spelling contests and their titles, a room's privacy and its address, and the feed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("boards", sa.Text))
    op.add_column("rooms", _switch("self_deletion", sa.true()))
    op.add_column("rooms", sa.Column("address", sa.Text))
    op.add_column("rooms", _switch("address_was_own", sa.false()))
    op.add_column("seasons", sa.Column("season_title", sa.Text))
    op.add_column("seasons", _switch("spelling", sa.false()))
    _add_the_feed()


def _switch(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=default)


def _add_the_feed() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("room_id", sa.BigInteger, nullable=False),
        sa.Column("player_id", sa.BigInteger, _belongs_to("players")),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("events_by_room", "events", ["room_id", "id"])
    op.create_index("events_by_player", "events", ["player_id"])
    op.create_index("events_by_time", "events", ["at_ms"])
    op.create_table(
        "purged_events",
        sa.Column("room_id", sa.BigInteger, _belongs_to("rooms"), primary_key=True),
        sa.Column("last_id", sa.BigInteger, nullable=False),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
