"""The first format's data becomes the room `main`, on both databases."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kermesse.names import name_key
from kermesse.settings import Settings
from kermesse.storage.folder import database_for
from kermesse.storage.migrate import migrate
from kermesse.values.passwords import hash_password
from tests.support.api import PASSWORD, refusal
from tests.support.site import Site

RELEASE = Path(__file__).with_name("released") / "0001"
TABLES = ("players", "deleted_names", "tokens", "ledger", "revealed_seeds", "games", "replies")
# Players whom the release told apart, and whom a sign-up would now take for one.
TWINS = {"D'Arc": 500, "D’Arc": 700, "Jean Luc": 100, "Jean  Luc": 200}


@pytest.fixture
def old(tmp_path):
    """The release's backup, with more of what it could hold."""
    (file := tmp_path / "old.db").write_bytes(
        gzip.decompress((RELEASE / "backup.db.gz").read_bytes())
    )
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE replies SET expires_at_ms = 9000000000000")
        connection.execute(
            "INSERT INTO games (id, player_id, kind, status, created_at_ms, state) "
            "SELECT hex(randomblob(16)), player_id, kind, 'won', created_at_ms, "
            "replace(state, 'abandoned', 'won') FROM games WHERE status = 'abandoned'"
        )
        for name, cents in TWINS.items():
            player_id = connection.execute(
                "INSERT INTO players (name, name_key, password_hash, balance_cents, created_at_ms, "
                "server_seed, next_server_seed, client_seed) VALUES (?, ?, ?, ?, 1, '', '', '')",
                [name, name_key(name), hash_password(name + PASSWORD, 10), cents],
            ).lastrowid
            connection.execute(
                "INSERT INTO ledger (player_id, at_ms, kind, change_cents, balance_cents) "
                "VALUES (?, 1, 'grant', ?, ?)",
                [player_id, cents, cents],
            )
        yield connection


@pytest.fixture
def upgraded(site, old, tmp_path):
    site.settings["rules_file"] = RELEASE / "rules.toml"
    if site.database_url is None:
        site.sqlite_file.parent.mkdir()
        shutil.copy(tmp_path / "old.db", site.sqlite_file)
        return site
    with closing(database_for(Settings(**site.settings))) as database:
        migrate(database, to="0001")
    with site.connect() as connection:
        for table in TABLES:
            for row in old.execute(f"SELECT * FROM {table}"):
                connection.execute(
                    f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(row))})", row
                )
        for table, key in (("players", "id"), ("ledger", "id"), ("games", "number")):
            connection.execute(f"SELECT setval('{table}_{key}_seq', max({key})) FROM {table}")
    return site


def test_its_records_are_whole_and_season_1_counts_its_games(upgraded, old):
    api = upgraded.open()
    player, answers = api.sign_in("Hélène"), json.loads((RELEASE / "answers.json").read_bytes())
    assert player.read("/me")["stats"] == answers["/me"]["stats"]
    assert player.read_all("/me/ledger") == [
        entry | {"reason": None} for entry in answers["/me/ledger"]["items"]
    ]
    assert api.read("/pendu/board")["items"] == [{"rank": 1, "name": "Hélène", "score": 9}]
    assert api.read("/rpg/board")["items"] == [{"rank": 1, "name": "Hélène", "score": 1}]
    totals = [api.read(board)["total"] for board in ("/players", "/pendu/board", "/rpg/board")]
    assert totals == [3 + len(TWINS), 1, 1]
    played = [p for p in api.host.read_all("/host/players") if p["last_played_at"]]
    assert [(p["name"], p["pendu_score"], p["duel_score"]) for p in played] == [("Hélène", 9, 1)]
    assert api.read("/room")["season"]["started_at"] == "1970-01-01T00:00:00.001Z"

    ((kept,),) = old.execute("SELECT answer FROM replies")
    assert player.post("/casino/slots/spin", key="k").text == kept
    (battle,) = player.read_all("/rpg/battles", status="playing")
    turns = player.play(f"/rpg/battles/{battle['id']}/turns", {"action": "attack"})["battle"][
        "turns"
    ]
    assert turns[:-1] == battle["turns"]
    assert player.on(upgraded.open()).read(f"/rpg/battles/{battle['id']}")["turns"] == turns
    player.play("/casino/slots/spin")
    assert upgraded.sql("SELECT room_id FROM deleted_names") == [(1,)]
    upgraded.assert_audit_passes()
    assert [row["name"] for row in api.read("/players", search="helene")["items"]] == ["Hélène"]
    assert {game["player"] for game in api.host.read_all("/host/pendu/games")} == {"Hélène"}


def test_names_that_it_told_apart_stay_apart_through_score_txt_too(upgraded, tmp_path):
    def assert_each_is_found_by_its_own_spelling(api):
        for name, cents in TWINS.items():
            me = api.sign_in(name, name + PASSWORD).read("/me")
            assert (me["name"], me["balance"]) == (name, f"{cents // 100}.00")
            assert api.read(f"/players/{name.upper()}") == me
        response = api.post("/players", {"name": "DʼArc", "password": PASSWORD})
        assert refusal(response) == (409, "name_taken")

    assert_each_is_found_by_its_own_spelling(upgraded.open())
    upgraded.close()
    with Site(tmp_path / "elsewhere") as other:
        shutil.copy(upgraded.score_file, other.score_file)
        assert_each_is_found_by_its_own_spelling(other.open())
