"""The public members that every result has."""

import copy
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from sqlglot import exp

from sqlapriori.engines import choose_engine
from sqlapriori.errors import EngineError, optional_import
from sqlapriori.filters.expressions import check_condition, parse_expression
from sqlapriori.options import check_count
from sqlapriori.results import export
from sqlapriori.results.record import comment_of
from sqlapriori.results.stored import Stored, group_columns, sort_keys
from sqlapriori.results.text import as_text
from sqlapriori.script import script_of
from sqlapriori.templates import column, query
from sqlapriori.terminal import printable
from sqlapriori.transfer import carried, save_table, saving_into

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Result(Stored):
    """Rows that stay in the engine until they are asked for."""

    def __repr__(self) -> str:
        if self._contents is None:
            return f"<closed {type(self).__name__}>"
        try:
            return as_text(self._summary(), self._shown_columns, self._head(10, labelled=True))
        except EngineError as error:  # debuggers and test runners call this too
            return f"<{type(self).__name__} that cannot be read: {printable(str(error))}>"

    def _repr_html_(self) -> str | None:
        from sqlapriori.display.notebook import as_html

        with suppress(EngineError):  # then `repr` says what is wrong
            return None if self._contents is None else as_html(self)
        return None

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    @property
    def relation(self) -> Any:
        """A DuckDB relation or a Spark DataFrame, in no set order. It is valid until `close()`."""
        with self._step() as workspace:
            workspace.engine.pinned[self._identity] = self._rows
            return workspace.engine.relation(workspace.render(self._public))

    def df(self) -> "pd.DataFrame":
        """All rows as a pandas frame, in a stable order."""
        with self._step() as workspace:
            return workspace.engine.pandas(workspace.render(self._ordered))

    def arrow(self) -> Any:
        """All rows as a `pyarrow.Table`, in a stable order."""
        optional_import("pyarrow", "arrow")
        with self._step() as workspace:
            return workspace.engine.arrow(workspace.render(self._ordered))

    def pl(self) -> Any:
        """All rows as a Polars frame, in a stable order."""
        return optional_import("polars", "polars").from_arrow(self.arrow())

    def where(self, sql: str, params: Mapping[str, Any] | None = None) -> Self:
        """The rows for which a SQL expression is true. `$name` stands for `params["name"]`."""
        with self._deriving() as workspace:
            condition = parse_expression("where", sql, workspace.engine.dialect, params)
            check_condition(workspace, "where", condition, self._public)
            kept = workspace.table("where", query("common/filter", source=self._rows, condition=condition))
            return self._derived(workspace, kept, f"where {sql}")

    def top(
        self, n: int = 10, by: str | None = None, *, ascending: bool = False, per_group: bool = False
    ) -> Self:
        """The n rows with the highest `by`, a column or a SQL expression, in that order.

        The default is the first n in the result's own order. With `per_group`, each group gives n rows.
        """
        n = check_count("n", n, 0)
        with self._deriving() as workspace:
            rows, order = self._ranked(by, ascending)
            step = f"top {n}{f' by {by}' if by else ''}{' per group' if per_group else ''}"
            if per_group:
                best = query("results/first_per_group", source=rows, order=sort_keys(order), n=n)
                order = (("_grp", False), *order)
            else:
                best = query("results/first", columns=exp.Star(), source=rows, order=sort_keys(order), n=n)
            return self._derived(workspace, workspace.table("top", best), step, order=order)

    def plot(self, kind: str | None = None, *, n: int | None = None) -> "Figure":
        """A matplotlib figure of about `n` rows: items, scatter, matrix, network, levels or groups.

        The default is groups after `by`, else network for rules and items for itemsets.
        """
        from sqlapriori.plots import plot

        return plot(self, kind, n)

    def save(self, name: str, replace: bool = False, *, con: Any = None) -> None:
        """Store the rows as an ordinary table, all or nothing. `sqlapriori.load` reopens it.

        It goes into the database that was mined, or else into `con`.
        """
        with self._step() as workspace:
            comment = comment_of(self)
            with saving_into(workspace.engine if con is None else choose_engine(None, con)) as target:
                rows = self._in_order(rows=carried(self._rows, workspace, target))
                save_table(target, name, rows, replace=replace, comment=comment)
                del rows  # so that this step drops the stream, if there is one

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv, .parquet, .json, .xlsx or .html file, whole or not at all."""
        export.write(self, path)

    @property
    def n_baskets(self) -> int:
        """N, over all groups."""
        return self._run.n_baskets

    @property
    def min_count(self) -> int:
        """The threshold in force, in baskets. With groups it is the lowest; `groups` has each."""
        return self._run.min_count

    @property
    def groups(self) -> "pd.DataFrame":
        """A row per group of `by`, with its `n_baskets` and `min_count`."""
        columns = [*group_columns(self._run), column("n_baskets"), column("min_count")]
        listed = query("results/ordered", columns=columns, source=self._run.groups, order=column("grp"))
        with self._step() as workspace:
            return workspace.engine.pandas(workspace.render(listed))

    @property
    def levels(self) -> "pd.DataFrame":
        """A row per itemset size, with a column `removed_by_...` for each filter that pruned."""
        import pandas as pd

        levels = self._run.levels
        filters = list(dict.fromkeys(name for level in levels for name in level.removed))
        types = {"size": "int64", "candidates": "int64", "frequent": "int64", "seconds": "float64"}
        types |= {"method": "str"} | {f"removed_by_{name}": "int64" for name in filters}
        rows = [
            [level.size, level.candidates, level.frequent, level.seconds, ", ".join(level.methods)]
            + [level.removed.get(name, 0) for name in filters]
            for level in levels
        ]
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @property
    def stats(self) -> dict[str, Any]:
        """The algorithm's own figures, always with `scans`."""
        return copy.deepcopy(self._run.stats)

    @property
    def sql(self) -> str:
        """A commented script of the SQL that ran, which gives this result in a plain SQL shell."""
        with self._step() as workspace:
            return script_of(workspace, self._ordered)
