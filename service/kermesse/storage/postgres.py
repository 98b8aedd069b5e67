"""PostgreSQL, for several machines. Writers lock the rows of the players that they change."""

from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import Connection, Text, cast, func, select
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from kermesse.errors import OperatorError
from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Database,
    Deadlock,
    QueryFailed,
    StorageDown,
    Transaction,
)
from kermesse.storage.query import Query

# Advisory locks are named by numbers. These spell "KERM", then a serial number.
_SCHEMA_LOCK = 0x4B45524D_00000001
_NAMES_LOCK = 0x4B45524D_00000002

# Without these, a host that has vanished would hold a request for many minutes.
_CONNECTION_DEFAULTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "application_name": "kermesse",
}
_SESSION = f"""
    SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s';
    SET idle_in_transaction_session_timeout = '60s';
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_SNAPSHOT = Query(select(cast(func.pg_current_snapshot(), Text)))


class Postgres(Database):
    dialect = PGDialect_psycopg(paramstyle="pyformat")  # type: ignore[no-untyped-call]
    driver_error = psycopg.Error

    def __init__(self, url: str) -> None:
        super().__init__()
        try:
            chosen = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            chosen = None
        # Part of an unescaped password may pass for a host or port, which errors would then quote.
        if chosen is None or any(
            "@" in str(chosen.get(part)) for part in ("host", "port", "dbname")
        ):
            raise OperatorError(
                "KERMESSE_DATABASE_URL is not a valid PostgreSQL URL. In a password, "
                "write @ / % as %40 %2F %25, or give it in PGPASSWORD."
            )
        self._conninfo = make_conninfo("", **{**_CONNECTION_DEFAULTS, **chosen})  # type: ignore[arg-type]

    def begin(self, *, writing: bool) -> Transaction:
        had_idle_connection = bool(self._idle[writing])
        tx = self._take(writing=writing)
        level = "READ COMMITTED" if writing else "REPEATABLE READ READ ONLY"
        try:
            tx.sql(f"BEGIN ISOLATION LEVEL {level}")
        except StorageDown:
            tx.close()
            if not had_idle_connection:
                raise
            # The server may have restarted while our connections lay idle.
            self.close()
            return self.begin(writing=writing)
        return tx

    def change_marker(self) -> object:
        with self.read() as tx:
            return tx.value(_SNAPSHOT)

    def lock_names(self, tx: Transaction) -> None:
        tx.sql(f"SELECT pg_advisory_xact_lock({_NAMES_LOCK})")

    def lock_schema(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")

    def connect(self, *, writing: bool) -> psycopg.Connection[Any]:
        connection = psycopg.connect(self._conninfo, autocommit=True, client_encoding="utf8")
        try:
            connection.execute(_SESSION)
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def explain(self, error: psycopg.Error) -> Exception:
        text = "PostgreSQL: " + " ".join((error.diag.message_primary or str(error)).split())
        if isinstance(error, psycopg.errors.DeadlockDetected):
            return Deadlock(text)
        outages = (
            psycopg.OperationalError,
            psycopg.InterfaceError,
            psycopg.errors.ReadOnlySqlTransaction,
            psycopg.errors.InsufficientPrivilege,
            psycopg.errors.IdleInTransactionSessionTimeout,
        )
        return StorageDown(text) if isinstance(error, outages) else QueryFailed(text)
