import sqlite3
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from jeux.rules.money import MAX_BALANCE_CENTS
from kermesse.errors import OperatorError
from kermesse.settings import Settings
from kermesse.storage.folder import database_for
from kermesse.storage.migrate import sqlalchemy_connection
from kermesse.storage.schema import metadata
from tests.support.api import refusal


def test_the_migrations_build_the_schema_that_the_queries_expect(site, api):
    with (
        closing(database_for(Settings(**site.settings))) as database,
        sqlalchemy_connection(database, writing=False) as connection,
    ):
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    assert differences == []


@pytest.mark.parametrize("cents", [-1, MAX_BALANCE_CENTS + 1])
def test_the_database_itself_refuses_a_balance_out_of_range(site, ada, cents):
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        site.sql(f"UPDATE players SET balance_cents = {cents}")


def test_a_database_from_a_newer_version_is_refused_and_nothing_is_overwritten(site, ada):
    site.close()
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    site.score_file.write_text("Eve;7\n")
    with pytest.raises(OperatorError, match="newer version"):
        site.open()
    assert site.sql("SELECT name, version_num FROM players, alembic_version") == [("Ada", "9999")]
    assert site.score_file.read_text() == "Eve;7\n"


def test_another_programs_tables_are_not_taken_over(postgres_site):
    postgres_site.sql("CREATE TABLE players (nickname text)")
    with pytest.raises(OperatorError, match="'players' that is not Kermesse's"):
        postgres_site.open()


@pytest.mark.parametrize("revision", ["0001", "ae1027a6acf"])
def test_another_programs_migrations_are_not_taken_for_ours(site, revision):
    site.sqlite_file.parent.mkdir()
    site.sql("CREATE TABLE alembic_version (version_num text)")
    site.sql(f"INSERT INTO alembic_version VALUES ('{revision}')")
    with pytest.raises(OperatorError, match="another application's alembic_version"):
        site.open()


def test_a_missing_column_is_a_bug_and_is_logged_as_one(site, ada, caplog):
    site.sql("ALTER TABLE ledger RENAME COLUMN nonce TO lost")
    for response in (ada.post("/casino/slots/spin"), ada.get("/me/ledger")):
        assert refusal(response) == (500, "internal_error")
    assert caplog.text.count("Traceback") >= 2
    assert "nonce" in caplog.text
