"""Stalls, word contests, the search for a name, and a room's games as one list."""

import sqlalchemy as sa
from alembic import op

from kermesse.names import search_key

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("stalls", sa.Text))
    op.add_column("seasons", sa.Column("words", sa.Text))
    op.add_column("seasons", sa.Column("word_count", sa.BigInteger))
    op.drop_index("tokens_by_player")
    op.create_index("tokens_by_player", "tokens", ["player_id", "expires_at_ms"])
    _add_search_keys()
    _place_games_in_rooms()
    _tell_what_closed_games()
    _make_kept_answers_plain_json()


def _add_search_keys() -> None:
    op.add_column("players", sa.Column("search_key", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE players SET search_key = loose_key")
    connection = op.get_bind()
    names = connection.execute(sa.text("SELECT id, name, loose_key FROM players"))
    differing = [
        {"id": player_id, "key": key}
        for player_id, name, loose in names
        if (key := search_key(name)) != loose
    ]
    if differing:
        set_key = sa.text("UPDATE players SET search_key = :key WHERE id = :id")
        connection.execute(set_key, differing)
    op.create_index("players_by_search_key", "players", ["room_id", "search_key"])


def _place_games_in_rooms() -> None:
    op.add_column("games", sa.Column("room_id", sa.BigInteger, nullable=False, server_default="0"))
    op.execute(
        "UPDATE games SET room_id = players.room_id FROM players "
        "WHERE players.id = games.player_id AND players.room_id IS NOT NULL"
    )
    op.create_index("games_by_room", "games", ["room_id", "season", "kind", "number"])


def _tell_what_closed_games() -> None:
    """Find them by their state, which only a player's own forfeit rewrote."""
    op.add_column("games", sa.Column("closed_by", sa.Text))
    closed = sa.text(
        "UPDATE games SET closed_by = "
        "CASE WHEN games.season < rooms.season THEN 'new_season' ELSE 'renew_secrets' END "
        "FROM rooms WHERE rooms.id = games.room_id "
        "AND status = 'abandoned' AND state NOT LIKE :given_up"
    )
    op.execute(closed.bindparams(given_up='%"status":%"abandoned"%'))


def _make_kept_answers_plain_json() -> None:
    """Take away the marks around the length of a game's history."""
    unmark = "UPDATE replies SET answer = replace(answer, :mark, '') WHERE answer LIKE :marked"
    op.execute(sa.text(unmark).bindparams(mark="\x1e", marked="%\x1e%"))
