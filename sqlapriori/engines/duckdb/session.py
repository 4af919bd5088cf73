"""Statements on one connection, which is left as it was found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import duckdb

from sqlapriori.engines.duckdb.dialect import DUCKDB
from sqlapriori.engines.duckdb.failures import explained
from sqlapriori.engines.duckdb.interrupts import T, interruptibly, is_interrupt
from sqlapriori.errors import EngineError
from sqlapriori.templates import Rows, query, select_tree


class Settings(NamedTuple):
    memory_limit: str
    threads: int
    array_bits: int
    locked: bool
    reaches_files: bool
    has_odd_defaults: bool
    in_transaction: bool


@dataclass
class Belongings:
    """What this package has on one connection. It does not refer to the connection, and dies with it."""

    lock: RLock = field(default_factory=RLock)
    garbage: list[str] = field(default_factory=list)
    pinned: dict[object, Rows] = field(default_factory=dict)
    registered: set[str] = field(default_factory=set)
    dropped_in_transaction: list[str] = field(default_factory=list)
    """A rollback brings these tables back, so they are dropped again once the transaction is over."""


_BELONGINGS: WeakKeyDictionary[Any, Belongings] = WeakKeyDictionary()


class Session:
    """Runs statements to their end, and raises only this package's errors and `KeyboardInterrupt`."""

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self.con = con
        self.belongings = _BELONGINGS.setdefault(con, Belongings())
        self.made_in_call: set[str] = set()
        self._settings: Settings | None = None
        self._calls = 0

    @contextmanager
    def call(self) -> Iterator[None]:
        """Keep other threads off the connection, and read its settings afresh."""
        with self.belongings.lock:
            if not self._calls:
                self._settings = None
                self.made_in_call.clear()
            self._calls += 1
            try:
                yield
            finally:
                self._calls -= 1

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            [(*values, transaction)] = self.run(catalog_query("settings"))
            in_transaction = self.run(catalog_query("transaction")) == [(transaction,)]
            self._settings = Settings._make([*values, in_transaction])
            if not in_transaction:
                self.belongings.garbage += self.belongings.dropped_in_transaction
                self.belongings.dropped_in_transaction.clear()
        return self._settings

    def run(self, *statements: str) -> list[tuple[Any, ...]]:
        """The rows of the last statement. All are read, so that the connection keeps no open result."""
        script = ";\n".join(statements)
        return self.perform(script, lambda: self.con.execute(script).fetchall())

    def perform(self, sql: str, statement: Callable[[], T]) -> T:
        """Make a call to DuckDB that may take long."""
        with self.guarded(sql):
            can_interrupt = isinstance(self.con, duckdb.DuckDBPyConnection)
            return interruptibly(statement, self.con.interrupt) if can_interrupt else statement()

    def bind(self, select: str) -> duckdb.DuckDBPyRelation:
        """Check a SELECT without running it. Unlike a failed statement, this aborts no transaction."""
        with self.guarded(select):
            self.con.extract_statements(select)
            return self.con.sql(select)

    def checked(self, select: str) -> str:
        """A SELECT that is about to run, once it is sure that a wrong name costs no transaction."""
        if self.settings.in_transaction:
            self.bind(select)
        return select

    @contextmanager
    def guarded(self, sql: str | None) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            raise explained(error, sql, aborted=self._is_aborted()) from error
        except RuntimeError as error:
            if is_interrupt(error):
                raise KeyboardInterrupt from None
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing: the caller's transaction if one is open, else one of our own."""
        if self.settings.in_transaction:
            yield
            return
        try:
            self.run("BEGIN")
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(EngineError):  # a failed COMMIT has rolled back already
                self.run("ROLLBACK")
            raise

    @contextmanager
    def changed(self, name: str, before: int, value: int) -> Iterator[None]:
        """Change a setting for this connection alone, and put it back."""
        try:
            self.run(f"SET SESSION {name} = {value:d}")
            yield
            self._restore(name, before)
        except BaseException:
            with suppress(EngineError):
                self._restore(name, before)
            raise

    def _restore(self, name: str, value: int) -> None:
        # RESET alone would lose a value that the caller had set; SET alone would hide the global one.
        if self.run(f"RESET SESSION {name}", catalog_query("setting", name=name)) != [(value,)]:
            self.run(f"SET SESSION {name} = {value:d}")

    def _is_aborted(self) -> bool:
        if self._settings is None or not self._settings.in_transaction:
            return False
        try:
            self.con.execute(catalog_query("transaction")).fetchall()
        except duckdb.Error as error:
            return "transaction is aborted" in str(error)
        return False


@lru_cache
def catalog_query(file: str, /, **values: str | None) -> str:
    """The text of `sql/engine/<file>.sql`."""
    return select_tree(query(f"engine/{file}", **values), DUCKDB).sql("duckdb", copy=False, comments=False)
