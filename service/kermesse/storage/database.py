"""Connections and transactions, and what SQLite and PostgreSQL must each supply for them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from sqlalchemy import Connection, Dialect

from kermesse.errors import OperatorError
from kermesse.storage.query import Parameters, Query

LOCK_TIMEOUT_SECONDS = 5

Row = tuple[Any, ...]

_T = TypeVar("_T")


class StorageDown(OperatorError):
    """The database is locked, full or out of reach. No request is to blame."""


class Busy(StorageDown):
    """Something else holds this player or room for now. Nothing was done: try again."""


class FileGone(StorageDown):
    """The database's file is no longer where a restart would look for it."""


class QueryFailed(Exception):
    """The database refused a statement, which is a bug."""


class TooLongToShare(Exception):
    """A read would hold up those that share its transaction. It starts again on its own."""


@dataclass(frozen=True)
class Sharing:
    """What the reads of one transaction have in common, so that one statement serves them all."""

    slugs: set[str]
    credential_hashes: set[str]
    known: dict[Hashable, Any] = field(default_factory=dict)


class Database(ABC):
    dialect: ClassVar[Dialect]
    driver_error: ClassVar[type[Exception]]

    def __init__(self) -> None:
        self.patient = False
        """Whether a statement may take any time, as those of an audit or a migration do."""
        # Readers and writers are set up differently, so they are kept apart.
        self._idle: dict[bool, list[Any]] = {False: [], True: []}

    @contextmanager
    def read(self, sharing: Sharing | None = None) -> Iterator["Transaction"]:
        """Give one consistent snapshot, which blocks no writer."""
        with self.begin(writing=False, by_keys=sharing is not None) as tx:
            tx.sharing = sharing
            yield tx

    @contextmanager
    def write(self) -> Iterator["Transaction"]:
        """Give a transaction that commits if the block ends well."""
        with self.begin(writing=True) as tx:
            yield tx
            tx.commit()

    @abstractmethod
    def begin(self, *, writing: bool, by_keys: bool = True) -> "Transaction":
        """Begin a transaction. `by_keys` says that it reaches only a few rows, by their indexes."""

    @abstractmethod
    def change_marker(self) -> object:
        """Give a cheap value that differs after any commit by any process. For one thread only."""

    @abstractmethod
    def require_suitable(self, connection: Connection) -> None:
        """Refuse, with the cause, a database that could not hold our data."""

    @abstractmethod
    def require_lasting(self) -> None:
        """Raise if a restart would not find what is committed now."""

    @abstractmethod
    def note_new_players(self, tx: "Transaction") -> None:
        """Keep players looked up by the right index, after many were added at once."""

    @abstractmethod
    def lock_schema(self, connection: Connection) -> None:
        """Begin the transaction in which one process at a time may migrate."""

    @abstractmethod
    def connect(self, *, writing: bool, patient: bool = False) -> Any:
        """Open a driver connection that leaves BEGIN and COMMIT to us. See `patient` above."""

    @abstractmethod
    def explain(self, error: Any) -> Exception:
        """Give our exception for the driver's, without the row values that it may quote."""

    def close(self) -> None:
        """Close the idle connections now, and the others when their transactions end."""
        retired, self._idle = self._idle, {False: [], True: []}
        for idle in retired.values():
            with suppress(IndexError):
                while True:
                    idle.pop().close()

    def _take(self, *, writing: bool) -> "Transaction":
        idle = self._idle[writing]
        try:
            connection = idle.pop()
        except IndexError:
            with self.explaining():
                connection = self.connect(writing=writing, patient=self.patient)

        def release(connection: Any) -> None:
            if idle is self._idle[writing]:
                idle.append(connection)
            else:
                connection.close()

        return Transaction(self, connection, release, writing=writing)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except self.driver_error as error:
            raise self.explain(error) from None


class Transaction:
    """Runs queries on one connection. Leaving its `with` block undoes what was not committed."""

    def __init__(
        self, database: Database, connection: Any, release: Callable[[Any], None], *, writing: bool
    ) -> None:
        self.database = database
        self.sharing: Sharing | None = None
        self._connection = connection
        self._cursor = connection.cursor()
        self._release = release
        # A read ends with a commit: after a rollback, psycopg forgets its prepared statements.
        self._end = connection.rollback if writing else connection.commit

    def __enter__(self) -> "Transaction":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def once(self, key: Hashable, find: Callable[[], _T]) -> _T:
        """Find something for the first of the reads that share this transaction, and keep it."""
        known = self.sharing.known if self.sharing else {}
        if key not in known:
            known[key] = find()
        found: _T = known[key]
        return found

    def require_unshared(self) -> None:
        """Call this before work whose cost has no small bound."""
        if self.sharing:
            raise TooLongToShare

    def run(self, query: Query, /, **parameters: Any) -> int:
        """Run a statement, and give the number of rows changed."""
        self._execute(query, parameters, fetch=False)
        return int(self._cursor.rowcount)

    def rows(self, query: Query, /, **parameters: Any) -> list[Row]:
        return self._execute(query, parameters, fetch=True)

    def row(self, query: Query, /, **parameters: Any) -> Row | None:
        rows = self._execute(query, parameters, fetch=True)
        return rows[0] if rows else None

    def value(self, query: Query, /, **parameters: Any) -> Any:
        rows = self._execute(query, parameters, fetch=True)
        return rows[0][0] if rows else None

    def run_many(self, query: Query, each: Sequence[Parameters]) -> None:
        sql, constants = query.compiled(self.database.dialect)
        with self.database.explaining():
            self._cursor.executemany(sql, [constants | parameters for parameters in each])

    def sql(self, sql: str) -> None:
        """Run one of the few statements that SQLAlchemy has no need to build."""
        with self.database.explaining():
            self._cursor.execute(sql)

    def commit(self) -> None:
        self.sql("COMMIT")
        self.database.require_lasting()

    def close(self) -> None:
        try:
            self._end()
        except self.database.driver_error:
            self._connection.close()
        else:
            self._release(self._connection)

    def _execute(self, query: Query, parameters: Parameters, *, fetch: bool) -> list[Row]:
        sql, constants = query.compiled(self.database.dialect)
        try:
            self._cursor.execute(sql, constants | parameters)
            return self._cursor.fetchall() if fetch else []
        except self.database.driver_error as error:
            raise self.database.explain(error) from None
