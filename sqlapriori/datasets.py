"""Invented data to try the miner on."""

from numbers import Real
from typing import TYPE_CHECKING, Any, overload

import duckdb

from sqlapriori.errors import EngineError, UsageError
from sqlapriori.options import check_count
from sqlapriori.templates import Dialect, Query, query, select_tree

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["demo", "synthetic"]

_LARGEST_INTEGER = 2**31 - 2


@overload
def demo(*, con: None = None) -> "pd.DataFrame": ...
@overload
def demo(*, con: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyRelation: ...
def demo(*, con: duckdb.DuckDBPyConnection | None = None) -> Any:
    """A year of order lines from a small invented shop, the same on every call.

    The columns are order_id, ordered_at, store, customer_id, code, product, category, quantity and
    price. Like real sales it has returns (a negative quantity), a POSTAGE line and a few wholesale
    orders. Gives a pandas frame, or with `con` a lazy relation on that connection.
    """
    shop = query("datasets/demo", products=query("datasets/products"), habits=query("datasets/habits"))
    return _deliver(shop, con)


def synthetic(
    baskets: int = 100_000,
    *,
    items: int = 50_000,
    bundles: int = 20_000,
    bundle_share: float = 0.6,
    loose_items: int = 8,
    seed: int = 0,
    con: duckdb.DuckDBPyConnection | None = None,
) -> Any:
    """Rows (tid, item) of any number of baskets, ordered by tid and without repeats.

    A basket draws about `loose_items` of the `items`, whose popularity follows Zipf's law. A
    `bundle_share` of the baskets also hold most of one of the `bundles`, each of 2 to 5 items.
    Gives a pandas frame, or with `con` a lazy relation on that connection.
    """
    sizes = {"baskets": baskets, "items": items, "bundles": bundles, "loose_items": loose_items}
    for name, size in sizes.items():
        sizes[name] = check_count(name, size, minimum=0 if name in ("baskets", "bundles") else 1)
        if size > _LARGEST_INTEGER:
            raise UsageError(f"{name} must be at most {_LARGEST_INTEGER:,}, not {size!r}.")
    if not isinstance(bundle_share, Real) or not 0 <= bundle_share <= 1:
        raise UsageError(f"bundle_share must be a share from 0 to 1, not {bundle_share!r}.")
    rows = query(
        "datasets/synthetic",
        **sizes,
        bundle_share=float(bundle_share) if bundles else 0,
        seed=check_count("seed", seed, minimum=0),
    )
    return _deliver(rows, con)


def _deliver(rows: Query, con: duckdb.DuckDBPyConnection | None) -> Any:
    if not isinstance(con, duckdb.DuckDBPyConnection | None):
        raise UsageError(f"con must be a DuckDB connection, or None for a pandas frame, not {con!r}.")
    select = select_tree(rows, Dialect("duckdb")).sql("duckdb", copy=False, comments=False)
    try:
        if con is not None:
            return con.sql(select)
        with duckdb.connect() as private:
            return private.sql(select).df()
    except duckdb.Error as error:
        raise EngineError(str(error), select) from error
