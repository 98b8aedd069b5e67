"""PostgreSQL, for several machines. Writers lock the rows of the players that they change."""

from itertools import cycle
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import Connection, Text, cast, func, select
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from kermesse.errors import OperatorError
from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Busy,
    Database,
    QueryFailed,
    StorageDown,
    Transaction,
)
from kermesse.storage.query import Query

# Advisory locks are named by numbers. This one spells "KERM", then a serial number.
_SCHEMA_LOCK = 0x4B45524D_00000001

# Without these, a host that has vanished would hold a request for many minutes.
_CONNECTION_DEFAULTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "application_name": "kermesse",
}
# Longer than a lock is waited for, so that only a server that has stalled is given up on.
_ANSWER_TIMEOUT_SECONDS = LOCK_TIMEOUT_SECONDS + 2

# Behind a pooler such as PgBouncer, each transaction may get another session. So nothing is set for
# the session, and statements are prepared only on a direct connection.
_SETTINGS = f"""
    SET LOCAL lock_timeout = '{LOCK_TIMEOUT_SECONDS}s';
    SET LOCAL idle_in_transaction_session_timeout = '60s';
    SET LOCAL jit = off
"""
_BEGIN_READING = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_SETTINGS}"
_BEGIN_WRITING = f"""
    BEGIN ISOLATION LEVEL READ COMMITTED; {_SETTINGS};
    SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# Reaches a few rows by their keys, in the order written. Left to itself, the planner takes longer
# than the statement does, and may still scan a table.
_BY_KEYS = """;
    SET LOCAL join_collapse_limit = 1;
    SET LOCAL enable_seqscan = off;
    SET LOCAL enable_hashjoin = off;
    SET LOCAL enable_mergejoin = off
"""
# A prepared statement keeps its plan, and one made for an empty table is bad once it has filled.
TRANSACTIONS_PER_PLAN = 31
_SNAPSHOT = Query(select(cast(func.pg_current_snapshot(), Text)))
_OUTAGES = (
    psycopg.OperationalError,
    psycopg.InterfaceError,
    psycopg.errors.ReadOnlySqlTransaction,
    psycopg.errors.InsufficientPrivilege,
    psycopg.errors.IdleInTransactionSessionTimeout,
)


class _Stalled(psycopg.OperationalError):
    pass


class _ImpatientConnection(psycopg.Connection[Any]):
    """A connection that gives up on a server that does not answer.

    A stalled server keeps its sockets open, so no timeout of TCP's or its own ends the wait.
    """

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or _ANSWER_TIMEOUT_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise _Stalled(f"no answer within {_ANSWER_TIMEOUT_SECONDS} s") from None


class Postgres(Database):
    dialect = PGDialect_psycopg(paramstyle="pyformat")  # type: ignore[no-untyped-call]
    driver_error = psycopg.Error

    def __init__(self, url: str) -> None:
        super().__init__()
        self._plan_ages = {each: cycle(range(TRANSACTIONS_PER_PLAN)) for each in (False, True)}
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

    def begin(self, *, writing: bool, by_keys: bool = True) -> Transaction:
        had_idle_connection = bool(self._idle[writing])
        tx = self._take(writing=writing)
        begin = (_BEGIN_WRITING if writing else _BEGIN_READING) + (_BY_KEYS if by_keys else "")
        try:
            tx.sql(begin if next(self._plan_ages[writing]) else f"{begin}; DISCARD PLANS")
        except StorageDown as error:
            tx.close()
            if not had_idle_connection or isinstance(error.__context__, _Stalled):
                raise
            # The server may have restarted while our connections lay idle.
            return self.begin(writing=writing, by_keys=by_keys)
        return tx

    def change_marker(self) -> object:
        with self.read() as tx:
            return tx.value(_SNAPSHOT)

    def require_suitable(self, connection: Connection) -> None:
        asked = "SELECT current_setting('server_encoding'), current_schema(), current_user"
        encoding, schema, role = connection.exec_driver_sql(asked).one()
        # SQL_ASCII stores whatever bytes it is given.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise OperatorError(
                f"the database's encoding is {encoding}, which cannot hold every name: create one "
                "with ENCODING 'UTF8', and move any data with pg_dump and pg_restore"
            )
        if schema is None:
            raise OperatorError(
                f"the role {role!r} has no schema to keep tables in: "
                "create one with CREATE SCHEMA AUTHORIZATION, or mend its search_path"
            )

    def require_lasting(self) -> None:
        """Do nothing: the server answers for what it has committed."""

    def note_new_players(self, tx: Transaction) -> None:
        tx.sql("ANALYZE (SKIP_LOCKED) players (room_id, name_key, loose_key)")

    def lock_schema(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")

    def connect(self, *, writing: bool, patient: bool = False) -> psycopg.Connection[Any]:
        kind = psycopg.Connection if patient else _ImpatientConnection
        connection = kind.connect(self._conninfo, autocommit=True, client_encoding="utf8")
        try:
            # A pooler greets us with a process id of its own making.
            serving = connection.execute("SELECT pg_backend_pid()").fetchall()
        except psycopg.Error:
            connection.close()
            raise
        if serving != [(connection.info.backend_pid,)]:
            connection.prepare_threshold = None
        return connection

    def explain(self, error: psycopg.Error) -> Exception:
        text = "PostgreSQL: " + " ".join((error.diag.message_primary or str(error)).split())
        if isinstance(error, psycopg.errors.DeadlockDetected):
            return Busy(text)
        if not isinstance(error, _OUTAGES):
            return QueryFailed(text)
        if not isinstance(error, psycopg.errors.LockNotAvailable):
            # The other connections may be as dead, or as read-only, and would stay so.
            self.close()
        return StorageDown(text)
