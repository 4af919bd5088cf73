"""The engine on a DuckDB connection."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import duckdb
from sqlglot import exp

from sqlapriori.errors import EngineError
from sqlapriori.templates import Dialect, Rows, identifier, query, select_tree

if TYPE_CHECKING:
    import pandas as pd

DUCKDB = Dialect("duckdb")
_GARBAGE: WeakKeyDictionary[duckdb.DuckDBPyConnection, list[str]] = WeakKeyDictionary()
_PINNED: WeakKeyDictionary[duckdb.DuckDBPyConnection, dict[object, Rows]] = WeakKeyDictionary()
_UNITS = {"bytes": 0, "KiB": 10, "MiB": 20, "GiB": 30, "TiB": 40, "PiB": 50}


class DuckDBEngine:
    dialect = DUCKDB

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self._con = con
        self._registered: set[str] = set()
        self.garbage = _GARBAGE.setdefault(con, [])
        self.pinned = _PINNED.setdefault(con, {})

    @cached_property
    def _settings(self) -> tuple[Any, ...]:
        return self.fetch(self.render(select_tree(query("engine/settings"), self.dialect)))[0]

    @property
    def memory(self) -> int:
        amount, unit = self._settings[0].split()
        return int(float(amount) * 2 ** _UNITS[unit])

    @property
    def threads(self) -> int:
        return int(self._settings[1])

    def user_database(self) -> AbstractContextManager[None]:
        return nullcontext()

    def render(self, select: exp.Expr) -> str:
        return select.sql("duckdb", copy=False, comments=False)

    def create(self, name: str, select: str, array_slots: int = 0) -> int:
        with self._array_counters(array_slots):
            return int(self.fetch(f"CREATE TEMP TABLE {identifier(name).sql('duckdb')} AS {select}")[0][0])

    @contextmanager
    def _array_counters(self, slots: int) -> Iterator[None]:
        # Raised for one statement only: small later statements would each fill a huge array.
        bits = (2 * slots).bit_length()
        if not slots or bits <= self._settings[2] or self._settings[3]:
            yield
            return
        try:
            self.fetch(f"SET perfect_ht_threshold = {bits}")
            yield
        finally:
            self.fetch(f"SET perfect_ht_threshold = {int(self._settings[2])}")

    def register(self, name: str, data: Any) -> None:
        with _translated(None):
            self._con.register(name, data)
        self._registered.add(name)

    def drop(self, names: Sequence[str]) -> None:
        for name in names:
            if name in self._registered:
                self._con.unregister(name)
                self._registered.remove(name)
            else:
                self.fetch(f"DROP TABLE IF EXISTS temp.{identifier(name).sql('duckdb')}")

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        with _translated(select):
            return self._con.execute(select).fetchall()

    def columns(self, select: str) -> dict[str, exp.DataType]:
        # A failed DESCRIBE would abort the caller's open transaction; parsing, then binding, does not.
        with _translated(select):
            self._con.extract_statements(select)
            bound = self._con.sql(select)
        types = ("NULL" if str(kind) == '"NULL"' else str(kind) for kind in bound.types)
        built = (exp.DataType.build(kind, dialect="duckdb", udt=True) for kind in types)
        return dict(zip(bound.columns, built, strict=True))

    def relation(self, select: str) -> duckdb.DuckDBPyRelation:
        with _translated(select):
            return self._con.sql(select)

    def pandas(self, select: str) -> "pd.DataFrame":
        with _translated(select):
            return self._con.execute(select).df()

    def arrow(self, select: str) -> Any:
        with _translated(select):
            return self._con.execute(select).to_arrow_table()


@contextmanager
def _translated(sql: str | None) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise EngineError(str(error), sql) from error
