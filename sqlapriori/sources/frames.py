"""Data that Python holds: frames, relations, matrices and plain baskets."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

from sqlapriori.errors import DataError, UsageError, optional_import
from sqlapriori.options import Options, as_list
from sqlapriori.sources.series import flattened, is_basket, rough_type, scannable
from sqlapriori.sources.source import (
    ROW_NUMBER,
    Relation,
    Sheet,
    Source,
    Types,
    distinct_names,
    titles_by_name,
)
from sqlapriori.templates import Rows, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd


def open_object(workspace: Workspace, data: Any, options: Options, argument: str) -> Source:
    if _is(data, "pandas", "Series"):
        return _open_series(workspace, data, options)
    if _is(data, "pandas", "DataFrame"):
        return PandasFrame.of(workspace, data)
    if _is(data, "numpy", "ndarray") and data.ndim == 2 and (data.dtype == bool or options.layout in _WIDE):
        return PandasFrame.of(workspace, optional_import("pandas", "all").DataFrame(data, copy=False))
    if _is(data, "scipy.sparse", "spmatrix") or _is(data, "scipy.sparse", "sparray"):
        frame = optional_import("pandas", "all").DataFrame.sparse.from_spmatrix(data)
        return PandasFrame.of(workspace, frame, layout="onehot")
    if _is(data, "polars", "LazyFrame") or _is(data, "polars", "DataFrame"):
        optional_import("pyarrow", "polars")
        titles = titles_by_name(data.collect_schema().names())
        return PolarsFrame(names=list(titles), titles=titles, workspace=workspace, frame=data)
    if _is(data, "pyarrow", "Table") or _is(data, "pyarrow", "RecordBatch"):
        titles = titles_by_name(data.schema.names)
        source = _registered(
            workspace, sys.modules["pyarrow"].table(data).rename_columns(list(titles)), stable=True
        )
        return replace(source, titles=titles)
    if _is(data, "duckdb", "DuckDBPyRelation") or _is(data, "pyarrow.dataset", "Dataset"):
        return _registered(workspace, data, stable=False)
    if _is(data, "pyspark.sql", "DataFrame"):
        if not workspace.engine.is_distributed:
            raise UsageError(f"{argument} is on Spark, but this run is on DuckDB. Pass its toPandas().")
        table = workspace.register("source", data)
        stable = workspace.engine.is_stored(workspace.render(table))
        return Relation.of(table, workspace.columns(table), stable=stable)
    if _is(data, "polars", "Series"):
        data = data.to_arrow()
    if _is(data, "pyarrow", "Array") or _is(data, "pyarrow", "ChunkedArray"):
        return _registered(workspace, optional_import("pyarrow", "arrow").table({"item": data}), stable=True)
    if hasattr(data, "__arrow_c_stream__"):
        # A stream gives its rows once.
        stream = optional_import("pyarrow", "arrow").RecordBatchReader.from_stream(data)
        stored = workspace.table("stream", workspace.register("stream", stream))
        return Relation.of(stored, workspace.columns(stored), stable=True)
    if isinstance(data, Iterable) and not isinstance(data, bytes | bytearray):
        return _open_baskets(workspace, data, options)
    raise UsageError(
        f"{argument} cannot be {type(data).__name__!r}. Give a file, a table's name with con, a relation, "
        "a pandas, Polars or Arrow table, or a list of baskets."
    )


_WIDE = ("onehot", "table")


def _is(data: Any, module: str, name: str) -> bool:
    """isinstance, without importing a package that the caller has not."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def _registered(workspace: Workspace, data: Any, *, stable: bool) -> Relation:
    table = workspace.register("source", data)
    return Relation.of(table, workspace.columns(table), stable=stable)


@dataclass(kw_only=True)
class PolarsFrame(Source):
    workspace: Workspace
    frame: Any

    def read(self, names: Sequence[str]) -> Sheet:
        polars = sys.modules["polars"]
        chosen = self.frame.lazy().select(polars.nth([self.names.index(name) for name in names]))
        try:
            table = chosen.collect().to_arrow().rename_columns(list(names))
        except polars.exceptions.PolarsError as error:
            raise DataError(f"Polars could not compute the frame: {error}") from error
        return _registered(self.workspace, table, stable=True).sheet


@dataclass(kw_only=True)
class PandasFrame(Source):
    """Only the columns in use reach the engine, so the others may be of any type."""

    workspace: Workspace
    frame: "pd.DataFrame"
    columns: Mapping[str, "pd.Series[Any]"]

    @classmethod
    def of(cls, workspace: Workspace, frame: "pd.DataFrame", layout: str | None = None) -> "PandasFrame":
        header: Any = frame.columns
        while header.nlevels > 1 and header.get_level_values(0).nunique() == 1:  # as unstack leaves it
            header = header.droplevel(0)
        titles = [title if isinstance(title, Integral) else str(title) for title in header]
        levels = [name for name in frame.index.names if name is not None and name not in header]
        names = distinct_names([*map(str, titles), *map(str, levels)])
        return cls(
            names=names,
            layout=layout,
            index=names[len(titles) :],
            ids=names[len(titles) :] if len(levels) == frame.index.nlevels and frame.index.is_unique else (),
            numbers_rows=True,
            titles=dict(zip(names, [*titles, *levels], strict=True)),
            workspace=workspace,
            frame=frame,
            columns={
                name: series
                for name, (_, series) in zip(names, frame.reset_index(drop=True).items(), strict=False)
            },
        )

    def read(self, names: Sequence[str]) -> Sheet:
        import pandas as pd

        chosen = {name: scannable(self._series(name)) for name in names}
        return _registered(
            self.workspace, _for_engine(self.workspace, pd.DataFrame(chosen, copy=False)), stable=True
        ).sheet

    def likely_types(self) -> Types:
        return {name: rough_type(self._series(name)).into_expr() for name in self.names}

    def sparse_cells(self, names: Sequence[str]) -> tuple[Collection[str], Rows | None]:
        import numpy as np
        import pandas as pd

        stored: dict[str, Any] = {}
        for name in names:
            cells: Any = self._series(name).array
            is_sparse = isinstance(cells, pd.arrays.SparseArray) and cells.sp_values.dtype.kind in "biuf"
            if is_sparse and (pd.isna(cells.fill_value) or cells.fill_value <= 0):
                stored[name] = cells
        if not stored:
            return (), None
        rows = np.concatenate([cells.sp_index.indices for cells in stored.values()])
        places = np.repeat(np.arange(len(stored)), [cells.npoints for cells in stored.values()])
        amounts = np.concatenate([cells.sp_values for cells in stored.values()])
        frame = pd.DataFrame({"position": rows, "place": places, "amount": amounts}, copy=False)
        return stored.keys(), query("sources/sparse", cells=self.workspace.register("cells", frame))

    def _series(self, name: str) -> "pd.Series[Any]":
        import pandas as pd

        if name == ROW_NUMBER:
            return pd.Series(pd.RangeIndex(1, len(self.frame) + 1))
        if name in self.columns:
            return self.columns[name]
        return pd.Series(self.frame.index.get_level_values(self.titles[name]))


def _for_engine(workspace: Workspace, frame: "pd.DataFrame") -> Any:
    """DuckDB turns each Arrow-backed string of a pandas frame into a Python object on every scan."""
    kinds = set(frame.dtypes)
    if workspace.engine.dialect.name != "duckdb" or not any(
        getattr(kind, "storage", "") == "pyarrow" for kind in kinds
    ):
        return frame
    import pyarrow as pa

    try:
        return pa.Table.from_pandas(frame, preserve_index=False)
    except pa.ArrowException:
        return frame


def _open_series(workspace: Workspace, series: "pd.Series[Any]", options: Options) -> Source:
    """A basket in each cell, as `groupby(...).agg(list)` gives."""
    name = "item" if series.name is None else series.name
    return PandasFrame.of(workspace, series.to_frame(name), layout="list")


def _open_baskets(workspace: Workspace, data: Iterable[Any], options: Options) -> Source:
    """Any iterable of baskets, or a dict of them by id."""
    import pandas as pd

    given = list(data.values() if isinstance(data, Mapping) else data)
    names = [*as_list(options.tid), *as_list(options.item)] or ["item"]
    has_columns = isinstance(data, Mapping) and all(isinstance(name, str) and name in data for name in names)
    if has_columns or options.layout in (*_WIDE, "long") or (given and isinstance(given[0], Mapping)):
        try:
            return PandasFrame.of(
                workspace,
                pd.DataFrame(dict(zip(data, given, strict=True)) if isinstance(data, Mapping) else given),
            )
        except (ValueError, TypeError) as error:
            raise UsageError(f"The source cannot be read as a table: {error}. Give a frame.") from error
    ids = (
        scannable(pd.Series(list(data), dtype=object))
        if isinstance(data, Mapping)
        else pd.Series(range(1, len(given) + 1))
    )
    if options.sep is not None and all(isinstance(basket, str | None) for basket in given):
        frame = pd.DataFrame({"tid": ids, "item": pd.Series(given, dtype="string")})
        return PandasFrame.of(workspace, frame, layout="list")
    if not set(map(type, given)) <= {list, tuple, set, frozenset}:
        given = [_basket(basket, number) for number, basket in enumerate(given, 1)]
    items, sizes = flattened([basket or [None] for basket in given])
    frame = pd.DataFrame({"tid": ids.repeat(sizes).reset_index(drop=True), "item": items})
    source = PandasFrame.of(workspace, frame, layout="list")
    source.is_exploded = True
    return source


def _basket(basket: Any, number: int) -> list[Any]:
    if basket is None:
        return []
    if not is_basket(basket):
        hint = " To split text into items, give sep." if isinstance(basket, str) else ""
        raise UsageError(
            f"Basket {number} is {basket!r:.60}, not a list of items. Give a list of lists.{hint}"
        )
    return list(basket)
