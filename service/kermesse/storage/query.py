"""Statements are written once in SQLAlchemy Core, and compiled once for each database.

Running them on the driver's own cursor spares SQLAlchemy's work on each call, which costs
several times what SQLite does.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    BindParameter,
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Table,
    bindparam,
    delete,
    insert,
    select,
    tuple_,
)
from sqlalchemy.sql.compiler import SQLCompiler

Parameters = dict[str, Any]


class Query:
    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Parameters]] = {}
        self.writes: bool = statement.is_dml

    def compiled(self, dialect: Dialect) -> tuple[str, Parameters]:
        """Give the SQL, and the values that the statement itself fixes."""
        if dialect.name not in self._compiled:
            compiled = self._statement.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            # An open parameter is None here. It is left out, so that to forget it is an error.
            expanded = compiled.construct_expanded_state(compiled.params)
            constants = {k: v for k, v in expanded.parameters.items() if v is not None}
            self._compiled[dialect.name] = expanded.statement, constants
        return self._compiled[dialect.name]


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """Columns that take the parameter of the same name."""
    return {name: bindparam(name) for name in names}


def matching(table: Table, *names: str) -> list[Any]:
    """Conditions that columns equal the parameter of the same name."""
    return [table.c[name] == bindparam(name) for name in names]


def insertion(table: Table, *names: str) -> Query:
    """Insert the columns named, or else all of them."""
    return Query(insert(table).inline().values(given(*names or table.c.keys())))


def purging(table: Table) -> Query:
    """Delete at most `limit` rows that have expired by `now_ms`, and give one row for each."""
    is_expired = table.c.expires_at_ms <= bindparam("now_ms")
    expired = select(*table.primary_key).where(is_expired).limit(bindparam("limit"))
    return Query(
        delete(table).where(tuple_(*table.primary_key).in_(expired)).returning(table.c.player_id)
    )


def newest_first(statement: Select[*tuple[Any, ...]], number: ColumnElement[int]) -> Query:
    """One page of a list: at most `limit` rows whose number is below `before`."""
    page = statement.where(number < bindparam("before", type_=BigInteger))
    return Query(page.order_by(number.desc()).limit(bindparam("limit")))
