"""Hosts' links, slips, contests that can be mended, practice, hands and settlements made once."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("rooms", _switch("open_by_choice", sa.false()))
    op.add_column("rooms", sa.Column("practice", sa.Text))
    op.add_column("seasons", _switch("is_board_kept", sa.false()))
    op.add_column("seasons", sa.Column("first_ended_at_ms", sa.BigInteger))
    op.add_column("seasons", sa.Column("left_out", sa.Text))
    op.add_column("seasons", _switch("is_deleted", sa.false()))
    op.add_column("players", _switch("slip_printed", sa.true()))
    op.add_column("players", sa.Column("slip_url", sa.Text))
    op.create_table(
        "host_passes",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        sa.Column("room_id", sa.BigInteger, _belongs_to_a_room()),
        sa.Column("is_code", sa.Boolean, nullable=False),
        sa.Column("seal", sa.Text, nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("host_passes_by_room", "host_passes", ["room_id"])
    op.create_index("host_passes_by_expiry", "host_passes", ["expires_at_ms"])
    op.create_table(
        "settled_once",
        sa.Column("room_id", sa.BigInteger, _belongs_to_a_room(), primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
    )


def _switch(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=default)


def _belongs_to_a_room() -> sa.ForeignKey:
    return sa.ForeignKey("rooms.id", ondelete="CASCADE")
