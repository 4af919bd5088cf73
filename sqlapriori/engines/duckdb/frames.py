"""A relation's rows as a pandas frame."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import duckdb

from sqlapriori.engines.duckdb.dialect import quoted

if TYPE_CHECKING:
    import pandas as pd

# DuckDB's quick conversion keeps these members; it turns an ENUM into its code and a HUGEINT into a float.
_KEPT_BY_NUMPY = {"varchar", "boolean", "tinyint", "smallint", "integer", "bigint", "double"}


def as_pandas(
    relation: duckdb.DuckDBPyRelation, perform: Callable[[Callable[[], Any]], Any]
) -> "pd.DataFrame":
    """Lists come as Python lists: NumPy arrays have no truth value, and `==` on them is by element."""
    import pandas as pd

    with _collector_paused():
        frame: pd.DataFrame = perform(relation.df)
        for name, kind in zip(relation.columns, relation.types, strict=True):
            if kind.id != "list":
                continue
            if dict(kind.children)["child"].id in _KEPT_BY_NUMPY:  # type: ignore[union-attr]
                lists = [None if cell is pd.NA else cell.tolist() for cell in frame[name].to_numpy()]
            else:
                lists = [row[0] for row in perform(relation.project(quoted(name)).fetchall)]
            frame[name] = pd.Series(lists, dtype=object)
    return frame


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Millions of new lists would set off Python's cycle collector again and again, for nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
