"""A relation's rows as a pandas frame."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import duckdb

from sqlapriori.engines.duckdb.dialect import quoted

if TYPE_CHECKING:
    import pandas as pd

Perform = Callable[[Callable[[], Any]], Any]

# Types that the quick conversions keep. In a list they turn an ENUM into its code, a HUGEINT into a float.
_PLAIN = {"varchar", "boolean", "tinyint", "smallint", "integer", "bigint", "double"}


def as_pandas(relation: duckdb.DuckDBPyRelation, perform: Perform) -> "pd.DataFrame":
    """Lists come as Python lists: NumPy arrays have no truth value, and `==` on them is by element."""
    import pandas as pd

    types = dict(zip(relation.columns, relation.types, strict=True))
    lists = [name for name, kind in types.items() if kind.id == "list"]
    unusual = [name for name, kind in types.items() if _member(kind).id not in _PLAIN]
    with _collector_paused():
        frame = _through_arrow(relation, perform) if lists and not unusual else None
        if frame is None:
            frame = perform(relation.df)
        for name in lists:
            if name in unusual:
                cells = [row[0] for row in perform(relation.project(quoted(name)).fetchall)]
            else:
                cells = [None if cell is pd.NA else cell.tolist() for cell in frame[name].to_numpy()]
            frame[name] = pd.Series(cells, dtype=object)
    return frame


def _through_arrow(relation: duckdb.DuckDBPyRelation, perform: Perform) -> "pd.DataFrame | None":
    """The same frame sooner, and far smaller: equal items share one Python string."""
    if sys.modules.get("pyarrow") is None:  # pandas has imported it if it is installed
        return None
    table = perform(relation.to_arrow_table)
    chunks = [chunk for column in table.columns for chunk in column.chunks]
    members = [chunk.values for chunk in chunks if hasattr(chunk, "values")]
    # With a NULL, or with no row, the two libraries choose different dtypes.
    if not table.num_rows or any(array.null_count for array in (*chunks, *members)):
        return None
    frame: pd.DataFrame = table.to_pandas()
    return frame


def _member(kind: Any) -> Any:
    return dict(kind.children)["child"] if kind.id == "list" else kind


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
