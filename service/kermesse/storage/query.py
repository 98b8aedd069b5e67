"""Statements are written once in SQLAlchemy Core, and compiled once for each database.

Running them on the driver's own cursor spares SQLAlchemy's work on each call, which costs
several times what SQLite does.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    BindParameter,
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Table,
    Text,
    any_,
    bindparam,
    delete,
    func,
    insert,
    literal_column,
    select,
)
from sqlalchemy.sql.compiler import SQLCompiler

Parameters = dict[str, Any]
_T = TypeVar("_T")

AFTER_EVERY_NUMBER = 2**63 - 1


class Query:
    def __init__(self, statement: ClauseElement | Callable[[Dialect], ClauseElement]) -> None:
        """Hold a statement, or a function that builds it if it differs by database."""
        self._statement = statement
        self._compiled: dict[str, tuple[str, Parameters]] = {}

    def compiled(self, dialect: Dialect) -> tuple[str, Parameters]:
        """Give the SQL, and the values that the statement itself fixes."""
        if dialect.name not in self._compiled:
            statement = self._statement
            if not isinstance(statement, ClauseElement):
                statement = statement(dialect)
            compiled = statement.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            # An open parameter is None here. It is left out, so that to forget it is an error.
            expanded = compiled.construct_expanded_state(compiled.params)
            constants = {k: v for k, v in expanded.parameters.items() if v is not None}
            self._compiled[dialect.name] = expanded.statement, constants
        return self._compiled[dialect.name]


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """Give columns the parameter of the same name."""
    return {name: bindparam(name) for name in names}


def matching(table: Table, *names: str) -> list[Any]:
    """Make the conditions that columns equal the parameter of the same name."""
    return [table.c[name] == bindparam(name) for name in names]


def among(
    dialect: Dialect, value: ColumnElement[Any], values: Select[*tuple[Any, ...]]
) -> ColumnElement[bool]:
    """Make an IN that looks each value up. Of a plain one, PostgreSQL may make a table scan."""
    found = values.scalar_subquery()
    return value.in_(found) if dialect.name == "sqlite" else value == any_(func.array(found))


def unindexed(value: ColumnElement[_T]) -> ColumnElement[_T]:
    """Hide a column's index from the planner, for a condition that only checks a found row."""
    return value + literal_column("''" if isinstance(value.type, Text) else "0")


def insertion(table: Table, *names: str) -> Query:
    """Insert the columns named, or else all of them."""
    return Query(insert(table).inline().values(given(*names or table.c.keys())))


def deleting_some(table: Table, condition: Callable[[Dialect], ColumnElement[bool]]) -> Query:
    """Delete at most `limit` rows. They are found again by address, which takes no search."""

    def statement(dialect: Dialect) -> ClauseElement:
        address = literal_column("rowid" if dialect.name == "sqlite" else "ctid", BigInteger)
        some = select(address).select_from(table).where(condition(dialect)).correlate(None)
        return delete(table).where(among(dialect, address, some.limit(bindparam("limit"))))

    return Query(statement)


def newest_first(statement: Select[*tuple[Any, ...]], number: ColumnElement[int]) -> Query:
    """Select one page of a list: at most `limit` rows whose number is below `before`."""
    page = statement.where(number < bindparam("before", type_=BigInteger))
    return Query(page.order_by(number.desc()).limit(bindparam("limit")))
