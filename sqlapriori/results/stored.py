"""A result's rows in the engine: their lifetime, their order, and how to derive others from them."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from sqlglot import exp

from sqlapriori.errors import EngineError, UsageError
from sqlapriori.filters.expressions import check_condition, check_expression, parse_expression
from sqlapriori.results.run import Run
from sqlapriori.results.summary import Summary, summarise
from sqlapriori.results.text import LABEL_COLUMNS
from sqlapriori.templates import Rows, Table, column, named, query
from sqlapriori.workspace import Workspace

Order = tuple[tuple[str, bool], ...]
"""Columns to sort by, each with whether the highest comes first."""


@dataclass(frozen=True)
class _Contents:
    """All that keeps a result's tables alive."""

    workspace: Workspace
    run: Run
    rows: Rows
    length: int


class Stored:
    """What subclasses, displays and writers build on.

    `rows` has the public `columns`, and `_grp`, the number of each row's group in `run.groups`. Other
    columns whose names start with an underscore are carried along, and never shown or saved. A subclass
    keeps no table in an attribute of its own, or `close` could not free it.
    """

    _noun: ClassVar[str]
    _order: Order
    """The stable order, stated by each subclass. With `_grp`, which is added last, it leaves no ties."""

    _saved_attributes: ClassVar[tuple[str, ...]] = ()
    """A subclass's attributes that `save` keeps and `load` restores. They hold what JSON can."""

    def __init__(
        self, workspace: Workspace, run: Run, rows: Rows, columns: Sequence[str], length: int
    ) -> None:
        self._contents: _Contents | None = _Contents(workspace, run, rows, length)
        self._columns = tuple(columns)
        self._history: tuple[str, ...] = ()
        self._identity = object()

    def __len__(self) -> int:
        return self._open.length

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free this result's tables. Results that were derived from it live on."""
        if self._contents is not None:
            workspace, self._contents = self._workspace, None
            workspace.engine.pinned.pop(self._identity, None)
            # A closed connection has no tables left, and an aborted one drops them at its next call.
            with suppress(EngineError), workspace.engine.call():
                workspace.collect_garbage()

    @property
    def _open(self) -> _Contents:
        if self._contents is None:
            raise UsageError(
                f"This {type(self).__name__} is closed and its tables are gone. "
                "Use it before close() or inside its `with` block, or keep it with save()."
            )
        return self._contents

    @property
    def _workspace(self) -> Workspace:
        return self._open.workspace

    @property
    def _run(self) -> Run:
        return self._open.run

    @property
    def _rows(self) -> Rows:
        return self._open.rows

    @property
    def _public(self) -> Rows:
        return query("common/project", columns=[column(name) for name in self._columns], source=self._rows)

    @property
    def _ordered(self) -> Rows:
        return self._in_order()

    def _in_order(self, columns: Sequence[exp.Expr] = (), rows: Rows | None = None) -> Rows:
        """The public columns, or others, of this result's rows or of a copy of them."""
        chosen = list(columns or map(column, self._columns))
        order = sort_keys(self._order, "source")
        return query("results/ordered", columns=chosen, source=rows or self._rows, order=order)

    @property
    def _shown_columns(self) -> list[str]:
        """The columns of `_head(labelled=True)`."""
        return [name for name in self._columns if name not in self._label_columns.values()]

    @property
    def _label_columns(self) -> dict[str, str]:
        own = self._columns[len(self._run.group_names) :]
        return {items: labels for items, labels in LABEL_COLUMNS.items() if items in own and labels in own}

    def _head(self, n: int, *, labelled: bool = False) -> list[dict[str, Any]]:
        """The first rows as plain values. With `labelled`, names stand in the columns of their items."""
        names = self._shown_columns if labelled else self._columns
        sources = self._label_columns if labelled else {}
        with self._step() as workspace:
            types = workspace.columns(self._public) if self._run.group_names else {}
            columns = [plain_column(sources.get(name, name), types.get(name)) for name in names]
            order = sort_keys(self._order, "source")
            first = query("results/first", columns=columns, source=self._rows, order=order, n=n)
            return [dict(zip(names, row, strict=True)) for row in workspace.peek(first)]

    def _summary(self) -> Summary:
        with self._step() as workspace:
            weak = (
                self._noun == "rule" and workspace.peek(query("results/weak_rules", rules=self._rows))[0][0]
            )
            why_empty = None if len(self) else self._why_empty()
            own = {"noun": self._noun, "length": len(self), "weak_rules": int(weak), "why_empty": why_empty}
            return summarise(workspace, self._run, **own)

    def _why_empty(self) -> str:
        if not self._run.n_baskets:
            return "There are no baskets: the source is empty, or no row passes where and basket_having."
        if self._history:
            return f"No {self._noun} is left after: {'; '.join(self._history)}."
        return self._nothing_found()

    def _nothing_found(self) -> str:
        """Why the search found nothing, with the best support or confidence there was."""
        return f"No {self._noun} reaches the thresholds."

    @contextmanager
    def _step(self) -> Iterator[Workspace]:
        """The scope of a public call that only reads this result."""
        with self._workspace.step():
            yield self._workspace

    @contextmanager
    def _deriving(self, *, user_database: bool = True) -> Iterator[Workspace]:
        """The scope of a public call that makes a new result, and the workspace to make it in."""
        workspace = self._workspace.branch()
        with workspace.step(user_database=user_database):
            yield workspace

    def _derived(
        self,
        workspace: Workspace,
        rows: Table,
        step: str,
        *,
        columns: Sequence[str] | None = None,
        order: Order | None = None,
        run: Run | None = None,
    ) -> Self:
        """A result like this one with other rows. `step` tells readers how they were chosen."""
        derived = copy.copy(self)
        derived._contents = replace(
            self._open, workspace=workspace, run=run or self._run, rows=rows, length=rows.rows
        )
        derived._columns = self._columns if columns is None else tuple(columns)
        derived._order = order or self._order
        derived._history = (*self._history, step)
        derived._identity = object()
        return derived

    def _ranked(self, by: str | None, ascending: bool = False) -> tuple[Rows, Order]:
        """The rows, and their order by a column or a SQL expression, or else the result's own."""
        order = tuple(key for key in self._order if key[0] != "_grp")
        if by is None:
            return self._rows, ((order[0][0], order[0][1] != ascending), *order[1:])
        if by in self._columns:
            return self._rows, ((by, not ascending), *order)
        key = f"_key_{len(self._history)}"
        value = self._expression("by", by)
        of_one_row = exp.Is(this=value.copy(), expression=exp.Null())
        check_condition(self._workspace, "by", of_one_row, self._public)
        keyed = [exp.Star(), named(value, key)]
        return query("common/project", columns=keyed, source=self._rows), ((key, not ascending), *order)

    def _expression(self, argument: str, text: str, params: Mapping[str, Any] | None = None) -> exp.Expr:
        """The user's SQL over this result's columns, checked."""
        expression = parse_expression(argument, text, self._workspace.engine.dialect, params)
        check_expression(self._workspace, argument, expression, self._public)
        return expression


def plain_column(name: str, kind: exp.DataType | None) -> exp.Expr:
    # Shown as local time: DuckDB 1.5 needs pytz to hand over a time with its zone.
    zoned = kind is not None and kind.is_type(exp.DType.TIMESTAMPTZ)
    return exp.cast(column(name), exp.DType.TIMESTAMPNTZ) if zoned else column(name)


def sort_keys(order: Order, table: str | None = None) -> list[exp.Expr]:
    """The terms of an ORDER BY over a result's rows."""
    keys = (*order, ("_grp", False))
    return [
        exp.Ordered(this=column(name, table), desc=highest_first, nulls_first=False)
        for name, highest_first in keys
    ]


def group_columns(run: Run, table: str | None = None) -> list[exp.Expr]:
    """The keys in `run.groups` under the user's names."""
    return [named(column(f"by_{place}", table), name) for place, name in enumerate(run.group_names)]
