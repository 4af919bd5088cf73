"""The miners in the race. Each goes from the DuckDB table baskets(tid, item) to its own finished result.

A contestant returns a function that lists that result as (items, count) pairs, which is not timed.
"""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import duckdb

Listing = Callable[[], Iterable[tuple[Iterable[Any], int]]]


def sqlapriori(con: duckdb.DuckDBPyConnection, min_count: int, kind: str) -> Listing:
    import sqlapriori as sa

    found = sa.mine("baskets", con=con, tid="tid", item="item", min_count=min_count, kind=kind)
    return lambda: found.relation.select("items", "count").fetchall()


def pyfim(con: duckdb.DuckDBPyConnection, min_count: int, kind: str) -> Listing:
    import fim

    baskets = [items for (items,) in con.sql("SELECT list(item) FROM baskets GROUP BY tid").fetchall()]
    target = {"all": "s", "closed": "c", "maximal": "m"}[kind]
    found = fim.fpgrowth(baskets, target=target, supp=-min_count, report="a")
    return lambda: found


def rusket(con: duckdb.DuckDBPyConnection, min_count: int, kind: str) -> Listing:
    import rusket

    matrix, names = _matrix(con)
    found = rusket.fpgrowth(matrix, min_support=_share(min_count, matrix), use_colnames=False)
    return lambda: _from_frame(found, names, matrix.shape[0])


def mlxtend(con: duckdb.DuckDBPyConnection, min_count: int, kind: str) -> Listing:
    import pandas as pd
    from mlxtend.frequent_patterns import fpgrowth

    matrix, names = _matrix(con)
    frame = pd.DataFrame.sparse.from_spmatrix(matrix.astype(bool))
    if matrix.shape[0] * matrix.shape[1] < 2e8:  # its dense path is the faster one, where that fits
        frame = pd.DataFrame(matrix.astype(bool).toarray())
    found = fpgrowth(frame, min_support=_share(min_count, matrix))
    return lambda: _from_frame(found, names, matrix.shape[0])


def _matrix(con: duckdb.DuckDBPyConnection) -> tuple[Any, Any]:
    """A CSR matrix with a row per basket, and the item of each column. Integers serve as they are."""
    import numpy as np
    import pandas as pd
    from scipy.sparse import csr_matrix

    lines = con.sql("SELECT tid, item FROM baskets").fetchnumpy()
    tids, items = lines["tid"], lines["item"]
    rows = tids - tids.min() if tids.dtype.kind == "i" else pd.factorize(tids)[0]
    columns, names = (items, range(items.max() + 1)) if items.dtype.kind == "i" else pd.factorize(items)
    matrix = csr_matrix((np.ones(len(rows), dtype=np.uint8), (rows, columns)))
    return matrix, names


def _share(min_count: int, matrix: Any) -> float:
    # Half a basket lower, so that a peer's rounding cannot lose the sets that sit on the threshold.
    return (min_count - 0.5) / matrix.shape[0]


def _from_frame(found: Any, names: Any, n_baskets: int) -> Iterable[tuple[Iterable[Any], int]]:
    for support, columns in zip(found["support"], found["itemsets"], strict=True):
        yield [names[int(place)] for place in columns], round(support * n_baskets)


warnings.simplefilter("ignore")
CONTESTANTS = {each.__name__: each for each in (sqlapriori, rusket, pyfim, mlxtend)}
IMPORTS = {
    "sqlapriori": ["sqlapriori.api", "sqlapriori.algorithms.auto", "sqlglot.dialects.duckdb"],
    "rusket": ["rusket", "pandas", "pyarrow", "scipy.sparse"],
    "pyfim": ["fim"],
    "mlxtend": ["mlxtend.frequent_patterns", "scipy.sparse"],
}
