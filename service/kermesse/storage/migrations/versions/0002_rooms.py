"""Rooms, seasons and boards. All that was stored becomes season 1 of the room `main`."""

import time

import sqlalchemy as sa
from alembic import op

from kermesse.names import loose_key

revision = "0002"
down_revision = "0001"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_SORTABLE_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_STATS = ("spins", "bets", "pendu_won", "pendu_lost", "battles_won", "battles_lost")


def _numbers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]


def _owner(name: str, table: str) -> sa.Column[int]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger, owner, nullable=False)


def upgrade() -> None:
    _add_rooms()
    op.add_column("ledger", sa.Column("reason", sa.Text))
    op.add_column("games", sa.Column("season", sa.BigInteger, nullable=False, server_default="1"))
    _add_scores()
    _move_players_to_main()
    _add_board_sizes()
    _move_deleted_names_to_main()


def _add_rooms() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", _SERIAL, primary_key=True),
        *_texts("slug", nullable=True),
        *_texts("title"),
        sa.Column("closed", sa.Boolean, nullable=False),
        *_texts("seed", "key_hash", nullable=True),
        *_numbers("season"),
        *_numbers("resetting_after", nullable=True),
        *_texts("rules", "words_digest", "words", nullable=True),
        sqlite_autoincrement=True,
    )
    op.create_index("rooms_by_slug", "rooms", ["slug"], unique=True)
    op.create_index("rooms_by_key", "rooms", ["key_hash"])
    op.create_index("rooms_resetting", "rooms", ["resetting_after"])
    op.create_table(
        "seasons",
        _owner("room_id", "rooms"),
        *_numbers("number", "started_at_ms"),
        *_numbers("ends_at_ms", "games_each", "reset_to_cents", nullable=True),
        sa.PrimaryKeyConstraint("room_id", "number"),
    )
    op.create_table(
        "host_replies",
        _owner("room_id", "rooms"),
        *_texts("idempotency_key", "request_hash", "answer"),
        *_numbers("expires_at_ms"),
        sa.PrimaryKeyConstraint("room_id", "idempotency_key"),
    )
    op.create_index("host_replies_by_expiry", "host_replies", ["expires_at_ms"])
    op.execute(
        "INSERT INTO rooms (slug, title, closed, season) VALUES ('main', 'Kermesse', false, 1)"
    )
    op.execute(
        "INSERT INTO seasons (room_id, number, started_at_ms) "
        f"SELECT 1, 1, coalesce(min(created_at_ms), {time.time_ns() // 1_000_000}) FROM players"
    )


def _add_scores() -> None:
    op.create_table(
        "scores",
        _owner("player_id", "players"),
        *_numbers("season"),
        *_texts("board"),
        *_numbers("score", "room_id"),
        sa.Column("name_key", _SORTABLE_TEXT, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "season", "board"),
    )
    in_order = ["room_id", "season", "board", "score", sa.text("name_key DESC")]
    op.create_index("scores_by_rank", "scores", in_order)  # type: ignore[arg-type]
    points = "json_extract(state, '$.points')" if _is_sqlite() else "state::json ->> 'points'"
    best = f"max(CAST({points} AS BIGINT))"
    for kind, board, score in (("pendu", "pendu", best), ("battle", "duel", "count(*)")):
        op.execute(
            f"INSERT INTO scores SELECT players.id, 1, '{board}', {score}, 1, name_key "
            "FROM games JOIN players ON players.id = games.player_id "
            f"WHERE kind = '{kind}' AND status = 'won' GROUP BY players.id"
        )


def _move_players_to_main() -> None:
    op.drop_index("players_by_name")
    op.drop_index("players_by_wealth")
    # Alembic would have SQLite rebuild the table, and so cascade to every record.
    op.execute("ALTER TABLE players ADD COLUMN room_id BIGINT REFERENCES rooms (id)")
    op.add_column("players", sa.Column("external_id", sa.Text))
    op.add_column("players", sa.Column("last_played_at_ms", sa.BigInteger))
    for name, default in (("loose_key", ""), ("stats", "{}"), ("season_stats", "{}")):
        op.add_column("players", sa.Column(name, sa.Text, nullable=False, server_default=default))

    def of_player(value: str, table: str, condition: str) -> str:
        return f"(SELECT {value} FROM {table} WHERE player_id = players.id AND {condition})"

    season_stats = {
        "pendu_started": of_player("count(*)", "games", "kind = 'pendu'"),
        "duel_started": of_player("count(*)", "games", "kind = 'battle'"),
        "pendu_wins": of_player("count(*)", "games", "kind = 'pendu' AND status = 'won'"),
        "duel_wins": of_player("count(*)", "games", "kind = 'battle' AND status = 'won'"),
        "pendu_score": of_player("coalesce(max(score), 0)", "scores", "board = 'pendu'"),
        "duel_score": of_player("coalesce(max(score), 0)", "scores", "board = 'duel'"),
    }
    last_round = of_player("coalesce(max(at_ms), 0)", "ledger", "result IS NOT NULL")
    last_game = of_player("coalesce(max(created_at_ms), 0)", "games", "true")
    later = "max" if _is_sqlite() else "greatest"
    op.execute(
        "UPDATE players SET room_id = 1, loose_key = name_key, "
        f"stats = {_json_object({stat: stat for stat in _STATS})}, "
        f"season_stats = {_json_object(season_stats)}, "
        f"last_played_at_ms = nullif({later}({last_round}, {last_game}), 0)"
    )
    _set_loose_keys()
    for stat in _STATS:
        op.execute(f"ALTER TABLE players DROP COLUMN {stat}")

    op.create_index("players_by_room", "players", ["room_id", "id"])
    op.create_index("players_by_name", "players", ["room_id", "name_key"], unique=True)
    op.create_index("players_by_loose_name", "players", ["room_id", "loose_key"])
    op.create_index("players_by_external_id", "players", ["room_id", "external_id"], unique=True)
    by_wealth = ["room_id", "balance_cents", sa.text("name_key DESC")]
    op.create_index("players_by_wealth", "players", by_wealth)  # type: ignore[arg-type]


def _set_loose_keys() -> None:
    connection = op.get_bind()
    names = connection.execute(sa.text("SELECT id, name, name_key FROM players"))
    differing = [
        {"id": player_id, "key": loose}
        for player_id, name, key in names
        if (loose := loose_key(name)) != key
    ]
    if differing:
        connection.execute(sa.text("UPDATE players SET loose_key = :key WHERE id = :id"), differing)


def _add_board_sizes() -> None:
    op.create_table(
        "board_sizes",
        _owner("room_id", "rooms"),
        *_numbers("season"),
        *_texts("board"),
        *_numbers("size"),
        sa.PrimaryKeyConstraint("room_id", "season", "board"),
    )
    op.execute("INSERT INTO board_sizes SELECT 1, 0, 'casino', count(*) FROM players")
    op.execute("INSERT INTO board_sizes SELECT 1, 1, board, count(*) FROM scores GROUP BY board")


def _move_deleted_names_to_main() -> None:
    op.execute("CREATE TABLE old_deleted_names AS SELECT digest FROM deleted_names")
    op.drop_table("deleted_names")
    op.create_table(
        "deleted_names",
        _owner("room_id", "rooms"),
        *_texts("digest"),
        sa.PrimaryKeyConstraint("room_id", "digest"),
    )
    op.execute("INSERT INTO deleted_names SELECT 1, digest FROM old_deleted_names")
    op.drop_table("old_deleted_names")


def _json_object(fields: dict[str, str]) -> str:
    pairs = ", ".join(f"'{name}', {value}" for name, value in fields.items())
    return f"json_object({pairs})" if _is_sqlite() else f"CAST(json_build_object({pairs}) AS TEXT)"


def _is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"
