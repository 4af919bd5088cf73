"""The engine on a relation's own connection."""

import secrets
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self, cast

import duckdb

from sqlapriori.engines.duckdb.dialect import quoted
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.engines.duckdb.session import catalog_query

_VIEW = f"_sa_{secrets.token_hex(3)}_relation"
_LEFT_BEHIND: deque[list[str]] = deque(maxlen=100)
"""The garbage of engines that have ended, for the next one on the same connection to drop."""


def relation_engine(relation: duckdb.DuckDBPyRelation) -> DuckDBEngine:
    con = getattr(relation, "_con", None)
    return DuckDBEngine(con) if isinstance(con, duckdb.DuckDBPyConnection) else _RelationEngine(relation)


class _RelationEngine(DuckDBEngine):
    """For DuckDB 1.5, whose relations do not reveal their connection."""

    def __init__(self, relation: duckdb.DuckDBPyRelation) -> None:
        super().__init__(cast(duckdb.DuckDBPyConnection, _ThroughRelation(relation)))
        weakref.finalize(self, _LEFT_BEHIND.append, self.garbage).atexit = False
        present = {name for (name,) in self.fetch(catalog_query("temporary"))}
        for garbage in list(_LEFT_BEHIND):
            if present.intersection(garbage):
                self.garbage += garbage
                garbage.clear()

    def create(self, name: str, select: str, array_slots: int = 0) -> int:
        # `query` would not notice Ctrl-C while it fills a table, but `insert_into` does.
        super().create(name, f"FROM ({select}) LIMIT 0")
        with self._array_counters(array_slots), self._session.guarded(select):
            self.relation(select).insert_into(name)
        return len(self.relation(f"FROM {quoted(name)}"))


class _ThroughRelation:
    """As much of a connection as the engine uses, on top of `relation.query`."""

    def __init__(self, relation: duckdb.DuckDBPyRelation) -> None:
        self._relation = relation
        self._rows: list[tuple[Any, ...]] = []
        self.extract_statements = duckdb.extract_statements

    def execute(self, script: str) -> Self:
        for statement in duckdb.extract_statements(script):
            result = self.sql(statement.query)
            self._rows = [(0,)] if result is None else result.fetchall()
        return self

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self._rows

    def sql(self, statement: str, _sa_data: Any = None) -> Any:
        with self._without_view():
            return self._relation.query(_VIEW, statement)

    def register(self, name: str, data: Any) -> None:
        # DuckDB finds the frame by its variable's name.
        self.sql("FROM _sa_data", data).query(name, "SELECT 1")

    def unregister(self, name: str) -> None:
        self.sql(f"DROP VIEW IF EXISTS temp.main.{quoted(name)}")

    @contextmanager
    def _without_view(self) -> Iterator[None]:
        """`query` leaves a view behind. In an aborted transaction, the rollback takes it away."""
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self._relation.query(_VIEW, f"DROP VIEW {_VIEW}")
