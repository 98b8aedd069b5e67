"""Statements that take any number of rows, as one JSON parameter named `rows`.

A commit then costs as many statements for a hundred moves as for one, on both databases.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Subquery,
    Table,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    true,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, among


def packed(rows: Sequence[Sequence[object]]) -> str:
    """Give the value of the `rows` parameter."""
    return to_json(rows).decode()


def unpacked(dialect: Dialect, *columns: ColumnElement[Any]) -> Subquery:
    """Make a table of the `rows` parameter, whose columns are named and typed as these."""
    rows = bindparam("rows", type_=Text)
    fields: list[ColumnElement[Any]]
    if dialect.name == "sqlite":
        row = func.json_each(rows).table_valued("value").c.value
        fields = [func.json_extract(row, literal_column(f"'$[{n}]'")) for n in range(len(columns))]
    else:
        row = func.jsonb_array_elements(cast(rows, postgresql.JSONB)).table_valued("value").c.value
        fields = [
            cast(row.op("->>")(literal_column(str(n))), each.type) for n, each in enumerate(columns)
        ]
    return select(*(f.label(each.key) for f, each in zip(fields, columns, strict=True))).subquery()


def among_rows(dialect: Dialect, value: ColumnElement[Any]) -> ColumnElement[bool]:
    """Make the condition that a value is among the rows, which each hold one."""
    return among(dialect, value, select(unpacked(dialect, value)))


class Fetch:
    """A SELECT whose rows SQLite sends as one value: its driver gives the GIL away at each row."""

    def __init__(self, statement: Callable[[Dialect], Select[*tuple[Any, ...]]]) -> None:
        def gathered(dialect: Dialect) -> ClauseElement:
            rows = statement(dialect)
            if dialect.name != "sqlite":
                return rows
            return select(func.json_group_array(func.json_array(*rows.subquery().c)))

        self._query = Query(gathered)

    def rows(self, tx: Transaction, /, **parameters: Any) -> Sequence[Sequence[Any]]:
        """Give the rows, in no sure order."""
        rows = tx.rows(self._query, **parameters)
        return from_json(rows[0][0]) if tx.database.dialect.name == "sqlite" else rows

    def once_by_key(
        self, tx: Transaction, keys: set[str], **parameters: Any
    ) -> dict[str, Sequence[Any]]:
        """Give the rows of these keys by their first column, in one statement for shared reads."""

        def fetch() -> dict[str, Sequence[Any]]:
            rows = self.rows(tx, rows=packed([[key] for key in keys]), **parameters)
            return {row[0]: row for row in rows}

        return tx.once(self, fetch)


def insert_into(dialect: Dialect, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Start an INSERT that can take ON CONFLICT, for which each database has its own class."""
    return sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)


def inserting(table: Table, fields: Sequence[str], *, replacing: bool = False) -> Query:
    """Build an INSERT. With `replacing`, a row takes the place of one with its primary key."""

    def statement(dialect: Dialect) -> ClauseElement:
        # Without a WHERE, SQLite would take ON CONFLICT for part of a join.
        rows = select(unpacked(dialect, *table.c[*fields])).where(true())
        insert = insert_into(dialect, table).from_select(list(fields), rows)
        if not replacing:
            return insert
        others = {name: insert.excluded[name] for name in fields if not table.c[name].primary_key}
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=others)

    return Query(statement)


def updating(table: Table, fields: Sequence[str]) -> Query:
    """Build an UPDATE, whose first field says which row to change."""

    def statement(dialect: Dialect) -> ClauseElement:
        rows, (key, *changed) = unpacked(dialect, *table.c[*fields]), fields
        values = {name: rows.c[name] for name in changed}
        return update(table).where(table.c[key] == rows.c[key]).values(values)

    return Query(statement)
