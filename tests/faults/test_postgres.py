"""PostgreSQL as it is met in the wild: locked, stalled, pooled, read-only or set up wrong."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from kermesse.asgi import Settings
from kermesse.storage.folder import database_for
from kermesse.storage.postgres import TRANSACTIONS_PER_PLAN
from kermesse.storage.queries import rooms
from kermesse.storage.query import Query
from tests.support.api import refusal
from tests.support.between import StallingProxy, pgbouncer
from tests.support.crowd import BET, BETS, Crowd
from tests.support.site import one_line_error
from tests.support.waiting import eventually

UNAVAILABLE = (503, "unavailable")


@pytest.fixture
def site(postgres_site):
    return postgres_site


def through(site, cluster, port):
    return site.database_url.replace(f":{cluster.port}/", f":{port}/")


def test_a_player_who_is_locked_elsewhere_waits_alone(site):
    api = site.serve(moves_per_minute=0).api
    ada, bob = api.sign_up("Ada"), api.sign_up("Bob")
    with site.connect() as connection, ThreadPoolExecutor(3) as pool:
        connection.execute("BEGIN; SELECT 1 FROM players WHERE name = 'Ada' FOR UPDATE")
        waiting = [pool.submit(ada.post, BETS, BET) for _ in range(3)]
        for _ in range(20):
            bob.play(BETS, BET)
        assert not any(each.done() for each in waiting), "Bob waited for Ada"
        assert {refusal(each.result()) for each in waiting} == {UNAVAILABLE}

        patient = pool.submit(ada.play, BETS, BET)
        bob.play(BETS, BET)
        connection.rollback()
        assert patient.result()["proof"]["nonce"] == 0


def test_a_stalled_server_gives_503_then_recovery_and_does_not_hold_up_a_stop(site, cluster):
    with StallingProxy(cluster.port) as proxy, ThreadPoolExecutor(12) as pool:
        server = site.serve(database_url=through(site, cluster, proxy.port))
        ada = server.api.sign_up("Ada")
        ada.play(BETS, BET)
        proxy.is_stalled = True
        answers = [pool.submit(ada.post, BETS, BET, key="k", timeout=15) for _ in range(2)]
        answers += [pool.submit(ada.get, "/health", timeout=15) for _ in range(10)]
        assert {refusal(answer.result()) for answer in answers} == {UNAVAILABLE}

        proxy.is_stalled = False
        assert eventually(lambda: ada.post(BETS, BET, key="k").is_success)
        assert ada.read("/me")["stats"]["bets"] == 2

        proxy.is_stalled = True
        server.process.terminate()
        assert server.process.wait(timeout=30) == 1
    assert server.log.splitlines()[-1].startswith("Error: PostgreSQL")
    assert "Traceback" not in server.log


def test_everything_works_behind_pgbouncer_in_transaction_mode(site, cluster, tmp_path):
    with pgbouncer(cluster.port, tmp_path) as port:
        site.settings["database_url"] = through(site, cluster, port)
        server = site.serve(moves_per_minute=0)
        crowd = Crowd(server.api)
        with crowd.playing(bets_first=300):
            host = server.api.new_room()
            for number in range(10):
                host.session(f"Élève {number}").play("/rpg/battles")
            host.play("/host/seasons")
        crowd.assert_nothing_lost_or_doubled(site)
        assert server.stop() == 0
    assert "ERROR" not in server.log


def test_connections_opened_read_only_are_dropped(site):
    ada, database = site.open().sign_up("Ada"), site.database_url.rpartition("/")[2]
    with site.connect() as administrator:
        setting = f"ALTER DATABASE {database} SET default_transaction_read_only"
        administrator.execute(f"{setting} = on")
        administrator.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert refusal(ada.post(BETS, BET)) == UNAVAILABLE
        assert refusal(ada.delete("/sessions/current")) == UNAVAILABLE
        assert ada.balance == "100.00"
        administrator.execute(f"{setting} = off")
    assert {ada.post(BETS, BET).status_code for _ in range(5)} == {200}


def test_a_database_that_cannot_serve_is_refused_with_the_cause(site, cluster):
    site.sql("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'")
    error = one_line_error(site.run("serve", "--port", 0, database_url=cluster.url("latin")))
    assert "encoding is LATIN1" in error

    site.sql("CREATE ROLE homeless LOGIN; REVOKE ALL ON SCHEMA public FROM PUBLIC")
    homeless = site.database_url.replace("kermesse@", "homeless@")
    error = one_line_error(site.run("serve", "--port", 0, database_url=homeless))
    assert "'homeless' has no schema" in error


def test_a_read_keeps_its_prepared_statements(postgres_site):
    postgres_site.open()
    with closing(database_for(Settings(**postgres_site.settings))) as database:
        for _ in range(10):
            with database.read() as tx:
                rooms.count(tx)
        with database.read() as tx:
            prepared = tx.rows(Query(text("SELECT statement FROM pg_prepared_statements")))
    assert any("FROM rooms" in statement for (statement,) in prepared)


def test_a_plan_made_for_an_empty_table_does_not_last(postgres_site):
    ada = postgres_site.open().sign_up("Ada")
    postgres_site.sql("ALTER TABLE games SET (autovacuum_enabled = off); ANALYZE")
    # Enough for PostgreSQL to settle on a plan.
    for _ in range(12):
        ada.play("/casino/slots/spin")
    postgres_site.sql(
        "INSERT INTO games (id, player_id, kind, status, created_at_ms, state, room_id) "
        "SELECT n::text, 1, 'pendu', 'lost', 0, '{}', 1 FROM generate_series(1, 1000) n"
    )
    game, moves = ada.post("/pendu/games").headers["Location"], 4 * TRANSACTIONS_PER_PLAN
    for _ in range(moves):
        ada.post(f"{game}/forfeit")
    postgres_site.close()

    def rows_read():
        counts = "SELECT sum(idx_scan), sum(idx_tup_read) FROM pg_stat_user_indexes"
        ((scans, rows),) = postgres_site.sql(f"{counts} WHERE relname = 'games'")
        return scans > 2 * moves and rows

    assert eventually(rows_read) < 1000 * moves * 3 / 4
