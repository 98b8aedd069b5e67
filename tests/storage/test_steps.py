"""Long work goes in bounded transactions, and whoever comes next finishes it."""

from contextlib import closing

import pytest

from kermesse.actions.hosting import rooms, seasons
from kermesse.actions.maintenance import audit, renewal
from kermesse.actions.maintenance.store import open_store
from kermesse.actions.players import members
from kermesse.settings import Settings
from kermesse.storage.database import Busy
from kermesse.storage.folder import database_for
from kermesse.storage.queries import removal
from kermesse.storage.steps import PLAYERS_PER_STEP, ROWS_PER_STEP
from tests.support.api import refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.migrated

CROWD = 2 * PLAYERS_PER_STEP + 10


def count(site, rows):
    return site.sql(f"SELECT count(*) FROM {rows}")[0][0]


def fill(site, table, columns, values, rows):
    site.sql(
        "WITH RECURSIVE numbers(n) AS "
        f"(SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {rows}) "
        f"INSERT INTO {table} ({columns}) SELECT {values} FROM numbers"
    )


@pytest.fixture
def crowded(site):
    site.score_file.write_text("".join(f"p{number};{number}\n" for number in range(CROWD)))
    return site


def test_half_a_new_season_is_never_seen_and_the_next_start_finishes_it(crowded):
    with open_store(Settings(**crowded.settings)) as store:
        with store.changing("main") as here:
            seasons.start(here, seasons.Plan())
        assert count(crowded, "scores") == PLAYERS_PER_STEP
        with pytest.raises(Busy), store.reading("main"):
            pass
    assert crowded.score_file.read_text().startswith(f"p{CROWD - 1};{CROWD - 1}\n")
    api = crowded.open()
    assert api.read("/players", season=1)["total"] == CROWD
    assert count(crowded, "players WHERE balance_cents = 10000") == CROWD
    crowded.assert_audit_passes()


def test_a_running_server_finishes_a_season_that_another_process_left(crowded):
    ada = crowded.open().sign_up("Ada")
    ada.play("/casino/slots/spin")
    with open_store(Settings(**crowded.settings)) as store, store.changing("main") as here:
        seasons.start(here, seasons.Plan())
    eventually(lambda: ada.post("/casino/slots/spin", key="k").is_success)
    kinds = [entry["kind"] for entry in ada.read_all("/me/ledger")]
    assert kinds == ["slots", "adjustment", "slots", "grant"]


def test_a_long_history_is_hidden_at_once_and_swept_in_steps(site, ada):
    site.close()
    columns = "player_id, at_ms, kind, change_cents, balance_cents"
    fill(site, "ledger", columns, "1, n, 'adjustment', 0, 10000", 3 * ROWS_PER_STEP)
    with open_store(Settings(**site.settings)) as store:
        with store.changing("main") as here:
            members.remove(here, "Ada")
        assert count(site, "ledger") == 2 * ROWS_PER_STEP + 1
        with store.database.read() as tx:
            assert audit.audit(tx) == audit.Audit(0, 0, [])
    api = site.open()
    assert refusal(ada.on(api).get("/me")) == (401, "not_signed_in")
    assert api.sign_up("Ada").balance == "100.00"
    assert eventually(lambda: (count(site, "ledger"), count(site, "players")) == (1, 1))


def test_a_large_room_is_hidden_at_once_and_swept_in_steps(crowded):
    crowded.open().new_room()
    crowded.close()
    crowded.sql("UPDATE players SET room_id = 2")
    with open_store(Settings(**crowded.settings)) as store, store.changing("main") as main:
        rooms.delete(main, "salle")
    assert count(crowded, "players") == CROWD - PLAYERS_PER_STEP
    assert crowded.open().new_room().read("/players")["total"] == 0
    assert eventually(lambda: (count(crowded, "players"), count(crowded, "rooms")) == (0, 2))


def test_renewed_secrets_reach_every_step_of_players_and_tokens(crowded):
    with open_store(Settings(**crowded.settings)) as store:
        columns = "token_hash, player_id, expires_at_ms"
        fill(crowded, "tokens", columns, "'t' || n, 1, 9000000000000", ROWS_PER_STEP + 1)
        renewal.renew_secrets(store.database)
    assert (count(crowded, "players WHERE seed_number = 1"), count(crowded, "tokens")) == (CROWD, 0)


def test_a_purge_takes_a_step_of_expired_keys_and_searches_no_others(sqlite_site):
    sqlite_site.open().sign_up("Ada")
    sqlite_site.close()
    columns = "player_id, idempotency_key, request_hash, answer, expires_at_ms"

    def instructions_of_a_purge(live_keys):
        sqlite_site.sql("DELETE FROM replies")
        fill(sqlite_site, "replies", columns, "1, 'old' || n, '', '', 0", 10)
        fill(sqlite_site, "replies", columns, "1, 'new' || n, '', '', 9", live_keys)
        counted = []
        with (
            closing(database_for(Settings(**sqlite_site.settings))) as database,
            database.write() as tx,
        ):
            tx._connection.set_progress_handler(lambda: counted.append(1), 1)
            assert not removal.purge_some(tx, now_ms=5)
        assert count(sqlite_site, "replies") == live_keys
        return len(counted)

    assert instructions_of_a_purge(10) == instructions_of_a_purge(5000)
