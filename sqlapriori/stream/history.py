"""The lines of a stream's batches, kept in the engine for the exact second pass."""

from dataclasses import dataclass, replace

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.sources import Lines
from sqlapriori.sources.source import is_number
from sqlapriori.templates import Rows, Table, column, named, query, union_all
from sqlapriori.workspace import Workspace

_MOST_TABLES = 32


@dataclass(frozen=True)
class _Part:
    table: Table
    has_items: bool
    """If not, the type of its column `item` says nothing."""


@dataclass(frozen=True)
class History:
    """Adding gives a new one, so that a batch which fails leaves no trace."""

    form: Lines | None = None
    """The first batch, for what its columns mean."""
    item_type: exp.DataType | None = None
    mined: tuple[_Part, ...] = ()
    waiting: tuple[_Part, ...] = ()
    n_baskets: int = 0
    n_waiting: int = 0

    def with_batch(self, workspace: Workspace, lines: Lines, *, has_ids: bool) -> "History":
        tid = column("tid") if has_ids else query("stream/renumbered", earlier=self.n_baskets)
        table = workspace.table(
            "batch", query("stream/batch", lines=lines.rows, tid=tid, others=_others(lines, column("item")))
        )
        n_baskets, n_items = workspace.fetch_row(query("stream/figures", lines=table))
        if not table.rows:
            return self
        self._check_ids(workspace, table, has_ids)
        grown = replace(
            self,
            form=self.form or replace(lines, rows=query("stream/no_lines")),
            item_type=self._agreed_type(workspace.columns(table)["item"]) if n_items else self.item_type,
            n_baskets=self.n_baskets + n_baskets,
            n_waiting=self.n_waiting + n_baskets,
        )
        return replace(grown, waiting=grown._few(workspace, (*self.waiting, _Part(table, n_items > 0))))

    def all_mined(self, workspace: Workspace) -> "History":
        return replace(self, mined=self._few(workspace, self.mined + self.waiting), waiting=(), n_waiting=0)

    @property
    def all_lines(self) -> Lines:
        return self._lines(self.mined + self.waiting)

    @property
    def waiting_lines(self) -> Lines:
        return self._lines(self.waiting)

    def _lines(self, parts: tuple[_Part, ...]) -> Lines:
        form = self.form or Lines(query("stream/no_lines"))
        return replace(form, rows=union_all(self._typed(part, form) for part in parts)) if parts else form

    def _typed(self, part: _Part, form: Lines) -> Rows:
        if part.has_items or self.item_type is None:
            return part.table
        item = named(exp.Cast(this=exp.Null(), to=self.item_type.copy()), "item")
        return query("stream/batch", lines=part.table, tid=column("tid"), others=_others(form, item))

    def _few(self, workspace: Workspace, parts: tuple[_Part, ...]) -> tuple[_Part, ...]:
        """Merges the smaller half of many tables, so that statements stay short."""
        if len(parts) <= _MOST_TABLES:
            return parts
        by_size = tuple(sorted(parts, key=lambda part: part.table.rows))
        small, large = by_size[: _MOST_TABLES // 2], by_size[_MOST_TABLES // 2 :]
        merged = workspace.table("batches", self._lines(small).rows)
        return (_Part(merged, self.item_type is not None), *large)

    def _agreed_type(self, kind: exp.DataType) -> exp.DataType:
        known = self.item_type or kind
        if kind != known and not (is_number(kind) and is_number(known)):
            raise DataError(
                f"This batch's items are {kind.sql('duckdb')}, but the earlier ones were "
                f"{known.sql('duckdb')}. Give all batches the same type of item."
            )
        return known

    def _check_ids(self, workspace: Workspace, table: Table, has_ids: bool) -> None:
        if not has_ids or self.form is None:
            return
        repeated = workspace.fetch(query("stream/repeated", earlier=self.all_lines.rows, lines=table))
        if repeated:
            raise DataError(
                f"Basket {repeated[0][0]!r} was in an earlier batch too. Each batch must hold whole baskets: "
                "cut the batches between baskets. If the ids start again in each batch, pass reused_ids=True."
            )


def _others(lines: Lines, item: exp.Expr) -> list[exp.Expr]:
    return [item, *[column("label")] * lines.has_label, *[column("value")] * lines.has_value]
