"""One run's temporary tables, their lifetimes, and the trace of the SQL that ran."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from sqlglot import exp

from sqlapriori.engines.base import Engine
from sqlapriori.errors import SqlaprioriError
from sqlapriori.rendering import TABLE_PREFIX, rendered
from sqlapriori.templates import Rows, Table, explanation, query

_NUMBERS = count(1)
# Dropping takes a statement, so small tables wait for a few others.
_WORTH_A_SWEEP, _ROWS_A_TABLE = 100_000, 5000


@dataclass(frozen=True)
class Statement:
    """A SELECT that ran, and the table that it filled, if any."""

    explanation: str
    select: str
    table: str | None = None


class Workspace:
    """Runs queries on an engine.

    A table is dropped once Python no longer refers to it, so a loop frees the previous level by
    rebinding a name. A `Query` keeps the tables that it reads alive; a sqlglot node does not.
    """

    def __init__(self, engine: Engine, trace: list[Statement] | None = None) -> None:
        self.engine = engine
        self.trace = trace or []
        self.copies: dict[str, str | None] = {}
        """The temporary files that were read, each with its original if DuckDB can read that too."""
        self._rows_made = 0
        self._steps: list[list[str]] = []

    def branch(self) -> "Workspace":
        """A workspace for a derived result, whose trace continues this one's."""
        derived = Workspace(self.engine, list(self.trace))
        derived.copies = dict(self.copies)
        return derived

    @contextmanager
    def step(self, *, user_database: bool = False) -> Iterator[None]:
        """The scope of one public call: an error or Ctrl-C drops every table made in it."""
        made: list[str] = []
        with self.engine.call():
            self._steps.append(made)
            try:
                with self.engine.user_database() if user_database else nullcontext():
                    yield
                self.collect_garbage()
            except BaseException:
                self.engine.garbage.extend(made)
                with suppress(SqlaprioriError):  # the first error is the one to report
                    self.collect_garbage()
                raise
            finally:
                self._steps.pop()

    def table(self, purpose: str, rows: Rows, *, array_slots: int = 0) -> Table:
        """Store the rows. `purpose` is a word for readers of the trace."""
        if self._rows_made >= _WORTH_A_SWEEP:
            self.collect_garbage()
        table = self._new_table(purpose)
        table.rows = self.engine.create(table.name, self._traced(rows, table.name), array_slots)
        self._rows_made += table.rows + _ROWS_A_TABLE
        return table

    def register(self, purpose: str, data: Any) -> Table:
        """A frame or relation as a table, without a copy. Its `rows` is not counted."""
        table = self._new_table(purpose)
        self.engine.register(table.name, data)
        return table

    def fetch(self, rows: Rows) -> list[tuple[Any, ...]]:
        """Figures for Python to decide on or to show. Never the data itself."""
        return self.engine.fetch(self._traced(rows))

    def peek(self, rows: Rows) -> list[tuple[Any, ...]]:
        """Like `fetch`, for a display: it leaves no mark in the trace."""
        return self.engine.fetch(self.render(rows))

    def fetch_row(self, rows: Rows) -> tuple[Any, ...]:
        return self.fetch(rows)[0]

    def count(self, rows: Rows) -> int:
        """Of a table that was stored, or of a query, which is run."""
        return rows.rows if isinstance(rows, Table) else self.fetch_row(query("common/count", source=rows))[0]

    def columns(self, rows: Rows) -> dict[str, exp.DataType]:
        return self.engine.columns(self.render(rows))

    def render(self, rows: Rows) -> str:
        return rendered(rows, self.engine)

    def collect_garbage(self) -> None:
        garbage, self._rows_made = self.engine.garbage, 0
        if names := list(garbage):
            self.engine.drop(names)
            del garbage[: len(names)]

    def _new_table(self, purpose: str) -> Table:
        table = Table(f"{TABLE_PREFIX}_{next(_NUMBERS)}_{purpose}")
        # A finalizer may fire in the middle of a statement, so it only queues the name.
        weakref.finalize(table, self.engine.garbage.append, table.name).atexit = False
        for made in self._steps:
            made.append(table.name)
        return table

    def _traced(self, rows: Rows, table: str | None = None) -> str:
        select = self.render(rows)
        self.trace.append(Statement(explanation(rows), select, table))
        return select
