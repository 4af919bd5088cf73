"""Gives a pandas column one type that an engine can scan."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

from sqlglot import exp

if TYPE_CHECKING:
    import pandas as pd


def rough_type(series: "pd.Series[Any]") -> exp.DType:
    if series.dtype.kind == "b":
        return exp.DType.BOOLEAN
    is_list = str(series.dtype).startswith(("list<", "large_list<")) or (
        series.dtype == object and _holds_lists(series)
    )
    return exp.DType.ARRAY if is_list else exp.DType.TEXT


def _holds_lists(series: "pd.Series[Any]") -> bool:
    first = series.first_valid_index()
    return first is not None and is_basket(series[first]) and not isinstance(series[first], Mapping)


def is_basket(cell: Any) -> bool:
    return isinstance(cell, Iterable) and not isinstance(cell, str | bytes | bytearray)


def scannable(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """The column with one type throughout. DuckDB would choose a type from a sample of its values."""
    import pandas as pd

    kind = series.dtype
    if isinstance(kind, pd.SparseDtype):
        return scannable(pd.Series(series.to_numpy()))
    if isinstance(kind, pd.CategoricalDtype):
        return scannable(
            pd.Series(
                scannable(pd.Series(kind.categories))
                .convert_dtypes()
                .array.take(series.cat.codes.to_numpy(), allow_fill=True)
            )
        )
    if isinstance(kind, pd.PeriodDtype | pd.IntervalDtype):
        return series.astype("string")
    if not pd.api.types.is_object_dtype(kind):
        return series
    if _holds_lists(series):
        return _scannable_lists(series)
    found = pd.api.types.infer_dtype(series.dropna())
    if found in ("integer", "integer-na") and max(abs(series.dropna())) >= 2**63:
        found = "string"
    plain = {
        "integer": "Int64",
        "boolean": "boolean",
        "floating": "Float64",
        "mixed-integer-float": "Float64",
    }
    if found in plain:
        return series.astype(pd.api.types.pandas_dtype(plain[found]))
    # Codes such as 536365 and 'C536379' share a column in frames read from a spreadsheet.
    is_mixed = found.startswith("mixed") and not isinstance(series.dropna().iloc[0], dict)
    return series.astype("string") if is_mixed or found in ("string", "empty") else series


def _scannable_lists(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """Sets, tuples and arrays as lists of one type, without their NaN padding."""
    import numpy as np
    import pandas as pd

    cells = [cell if is_basket(cell) else [cell] for cell in series]
    items, sizes = flattened(cells)
    ends = np.cumsum([0, *sizes])
    if find_spec("pyarrow"):
        import pyarrow as pa

        values = (
            pa.chunked_array(pa.array(items)).combine_chunks() if len(items) else pa.array([], pa.string())
        )
        return pd.Series(pd.arrays.ArrowExtensionArray(pa.LargeListArray.from_arrays(ends, values)))
    listed = items.astype(object).where(items.notna(), None).tolist()
    return pd.Series([listed[start:end] for start, end in pairwise(ends)], dtype=object)


def flattened(baskets: Sequence[Any]) -> tuple["pd.Series[Any]", list[int]]:
    import pandas as pd

    items = pd.Series(list(chain.from_iterable(baskets)), dtype=object)
    if _holds_lists(items):  # pairs such as ('colour', 'red')
        items = items.astype("string")
    return scannable(items), list(map(len, baskets))
