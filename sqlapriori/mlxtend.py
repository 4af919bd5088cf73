"""mlxtend's `frequent_patterns` functions, with the same arguments and frames, on this package's engine.

Items travel as numbers, so that any hashable value comes back as itself.
"""

import gc
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sqlapriori.api import mine
from sqlapriori.engines.duckdb import DUCKDB, PrivateEngine
from sqlapriori.errors import DataError, TooManyResults, UsageError
from sqlapriori.options import MAX_RESULTS, check_choice, check_count, check_support
from sqlapriori.rules.measures import formula, widened
from sqlapriori.rules.options import RuleOptions
from sqlapriori.rules.search import Found, Search
from sqlapriori.rules.subsets import Counts
from sqlapriori.templates import Rows, Table, column, literal, named, query, union_all
from sqlapriori.workspace import Workspace

__all__ = ["apriori", "association_rules", "fpgrowth", "fpmax"]

_METRICS = [
    *("antecedent support", "consequent support", "support", "confidence", "lift", "representativity"),
    *("leverage", "conviction", "zhangs_metric", "jaccard", "certainty", "kulczynski"),
]
_SIDES = ("antecedent", "consequent")
_MOST_BASKETS = 50_000_000
"""Up to here, a double stands for at most one fraction."""


class MissingSubset(UsageError, KeyError):
    """A rule needs the support of an itemset that the frame lacks. mlxtend raises a KeyError."""

    __str__ = UsageError.__str__


def apriori(
    df: pd.DataFrame,
    min_support: float = 0.5,
    use_colnames: bool = False,
    max_len: int | None = None,
    verbose: int = 0,
    low_memory: bool = False,
    n_jobs: int = 1,
) -> pd.DataFrame:
    """The frequent itemsets of a one-hot frame. `low_memory` and `n_jobs` change nothing."""
    return _frequent(df, min_support, use_colnames, max_len, verbose, "all")


def fpgrowth(
    df: pd.DataFrame,
    min_support: float = 0.5,
    null_values: bool = False,
    use_colnames: bool = False,
    max_len: int | None = None,
    verbose: int = 0,
) -> pd.DataFrame:
    """The same frame as `apriori`, by the same search."""
    _refuse_null_values(null_values)
    return _frequent(df, min_support, use_colnames, max_len, verbose, "all")


def fpmax(
    df: pd.DataFrame,
    min_support: float = 0.5,
    null_values: bool = False,
    use_colnames: bool = False,
    max_len: int | None = None,
    verbose: int = 0,
) -> pd.DataFrame:
    """The maximal frequent itemsets of a one-hot frame."""
    _refuse_null_values(null_values)
    return _frequent(df, min_support, use_colnames, max_len, verbose, "maximal")


def association_rules(
    df: pd.DataFrame,
    num_itemsets: int | None = 1,
    df_orig: pd.DataFrame | None = None,
    null_values: bool = False,
    metric: str = "confidence",
    min_threshold: float = 0.8,
    support_only: bool = False,
    return_metrics: Sequence[str] = _METRICS,
) -> pd.DataFrame:
    """The rules of a frame of `support` and `itemsets`. Only `null_values` would read the next two."""
    _refuse_null_values(null_values)
    metric = "support" if support_only else metric
    for name in (metric, *return_metrics):
        check_choice("metric", name, _METRICS)
    if not isinstance(min_threshold, Real) or math.isnan(min_threshold):
        raise UsageError(f"min_threshold must be a number, not {min_threshold!r}.")
    metrics = ["support"] if support_only else list(return_metrics)

    workspace = Workspace(PrivateEngine())
    with workspace.step(), _within_limit("rules", "min_threshold or min_support"):
        itemsets, names, n_baskets = _coded(workspace, df)
        groups = query("mlxtend/groups", n_baskets=n_baskets)
        counts = _counts(workspace, itemsets, names, n_baskets if support_only else None)
        wholes, options = _narrowed(itemsets, n_baskets, metric, float(min_threshold))
        found = Search(workspace, wholes, counts, groups, n_baskets, options).run()
        measures = [named(formula(name.replace(" ", "_"), DUCKDB), name) for name in {metric, *metrics}]
        measured = query(
            "rules/measured",
            rules=query("mlxtend/counted", rules=found.rules, subsets=found.subsets, itemsets=itemsets),
            groups=groups,
            counts=widened(n_baskets),
            columns=[*map(column, (*_SIDES, "place", "size")), *measures],
        )
        passing = query(
            "mlxtend/passing",
            rules=measured,
            columns=[*map(column, (*_SIDES, *metrics))],
            metric=column(metric),
            threshold=float(min_threshold),
        )
        rules = _with_frozensets(workspace, workspace.table("rules", passing), found, names)

    if rules.empty:
        return pd.DataFrame(columns=["antecedents", "consequents", *return_metrics])
    return rules.reindex(
        columns=list(dict.fromkeys(["antecedents", "consequents", *return_metrics, *metrics]))
    )


def _frequent(
    df: pd.DataFrame, min_support: float, use_colnames: bool, max_len: int | None, verbose: int, kind: str
) -> pd.DataFrame:
    min_support, max_size = check_support(min_support), check_count("max_len", max_len) if max_len else None
    lines = _lines(df)
    settings: dict[str, Any] = {"max_size": max_size, "kind": kind, "progress": bool(verbose) or None}
    with (
        _within_limit("itemsets", "min_support"),
        mine(lines, tid="tid", item="item", min_support=min_support, **settings) as itemsets,
        itemsets._step() as workspace,
    ):
        names = _objects(df.columns if use_colnames else range(df.shape[1]))
        ordered = workspace.table("sorted", query("mlxtend/sorted", itemsets=itemsets._rows))
        support, sets = _frozensets(workspace, ordered, "support", names)
    return pd.DataFrame({"support": support, "itemsets": pd.Series(sets, dtype=object)})


def _lines(df: pd.DataFrame) -> pd.DataFrame:
    """The coordinates of the cells that are set, and a line with no item for each row that has none."""
    if not isinstance(df, pd.DataFrame):
        raise UsageError(f"df must be a one-hot pandas frame, not {type(df).__name__}. sa.mine takes more.")
    kinds = set(df.dtypes)
    if kinds and all(isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 for kind in kinds):
        stored: list[Any] = [cells.array for _, cells in df.items()]
        values = np.concatenate([cells.sp_values for cells in stored])
        tids = np.concatenate([cells.sp_index.indices for cells in stored])
        items = np.repeat(np.arange(len(stored)), [cells.npoints for cells in stored])
        tids, items, values = (array[values != 0] for array in (tids, items, values))
    else:
        plain = len(kinds) == 1 and all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds)
        try:
            matrix = df.to_numpy() if plain else df.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError) as error:
            raise DataError(
                f"df may hold only True, False, 1 and 0 ({error}). sa.mine takes more."
            ) from error
        order: Any = "F" if matrix.flags.f_contiguous else "C"  # as it lies in memory, so without a copy
        tids, items = np.unravel_index(np.flatnonzero(matrix.ravel(order)), matrix.shape, order)
        values = matrix[tids, items]
    if (wrong := np.flatnonzero(values != 1)).size:
        raise DataError(
            f"df may hold only True, False, 1 and 0, and column {df.columns[items[wrong[0]]]!r} has "
            f"{values[wrong[0]]}. Pass df.fillna(0) > 0."
        )
    empty = np.flatnonzero(np.bincount(tids, minlength=len(df)) == 0)
    codes = np.concatenate([items, np.full_like(empty, -1)]).astype(np.int32)
    return pd.DataFrame(
        {"tid": np.concatenate([tids, empty]), "item": pd.arrays.IntegerArray(codes, codes < 0)}
    )


def _coded(workspace: Workspace, df: pd.DataFrame) -> tuple[Table, NDArray[Any], float]:
    """The itemsets as (grp, items, n, place), the item that each number stands for, and N."""
    if not isinstance(df, pd.DataFrame) or not {"support", "itemsets"} <= set(df.columns):
        raise UsageError("df needs the columns 'support' and 'itemsets', as apriori and fpgrowth give.")
    if df.empty:
        raise UsageError("df is empty: it has no itemset. Lower min_support.")
    try:
        if any(issubclass(kind, str) for kind in set(map(type, df["itemsets"]))):
            raise TypeError("an itemset is text")
        supports = dict(zip(map(frozenset, df["itemsets"].tolist()), df["support"].tolist(), strict=True))
        shares = np.array(list(supports.values()), dtype=float)
    except (TypeError, ValueError) as error:
        raise DataError(f"'itemsets' must hold sets of items, and 'support' numbers ({error}).") from error
    if not ((shares > 0) & (shares <= 1)).all():
        raise DataError("Each support must be a share in the range (0, 1]. Divide counts by the baskets.")
    counts, n_baskets = _as_counts(shares)
    codes = {item: code for code, item in enumerate(frozenset().union(*supports))}
    places = np.repeat(np.arange(len(supports)), list(map(len, supports)))
    items = np.fromiter(map(codes.__getitem__, chain.from_iterable(supports)), np.int32, len(places))
    members = workspace.register(
        "members", pd.DataFrame({"place": places, "item": items, "n": counts[places]})
    )
    return workspace.table("itemsets", query("mlxtend/itemsets", members=members)), _objects(codes), n_baskets


def _as_counts(supports: NDArray[np.float64]) -> tuple[NDArray[Any], float]:
    """Supports as whole numbers over their common denominator, which keeps thresholds exact.

    Measures are ratios, so it need not be the true N. Supports that have none stay shares, over 1.0.
    """
    total = 1
    while (off := supports[np.rint(supports * total) / total != supports]).size:
        larger = math.lcm(total, Fraction(off[0]).limit_denominator(_MOST_BASKETS).denominator)
        if not total < larger <= _MOST_BASKETS:
            return supports, 1.0
        total = larger
    return np.rint(supports * total).astype(np.int64), total


def _counts(workspace: Workspace, itemsets: Table, names: NDArray[Any], stand_in: float | None) -> Counts:
    def count_missing(missing: Table) -> Rows:
        if stand_in is not None:
            return query("mlxtend/uncounted", missing=missing, n_baskets=stand_in)
        _, items = workspace.fetch_row(query("rules/limit", source=missing, most=1))
        raise MissingSubset(
            f"df lacks the support of {set(names[items])}, which a rule needs. Pass all the itemsets "
            "that apriori or fpgrowth gave, or support_only=True."
        )

    known = query("common/project", columns=[*map(column, ("grp", "items", "n"))], source=itemsets)
    has_gaps = workspace.fetch_row(query("results/missing_subsets", itemsets=known))[0]
    return Counts(known, count_missing if has_gaps else None)


def _narrowed(itemsets: Table, n_baskets: float, metric: str, threshold: float) -> tuple[Rows, RuleOptions]:
    """As much of the threshold as the search can use. The rules are filtered by it afterwards in any case."""
    floor = max(threshold, 0)
    enough = column("n") >= literal(floor * n_baskets * (1 - 1e-9) if metric == "support" else 0)
    return query("common/filter", source=itemsets, condition=enough), RuleOptions(
        min_confidence=min(floor, 1) if metric == "confidence" else 0,
        min_lift=floor if metric == "lift" else None,
    )


def _with_frozensets(workspace: Workspace, rules: Table, found: Found, names: NDArray[Any]) -> pd.DataFrame:
    keys = (query("common/project", columns=[named(column(side), "key")], source=rules) for side in _SIDES)
    used = workspace.table("used", query("rules/used", subsets=found.subsets, keys=union_all(keys)))
    index, sets = _frozensets(workspace, used, "key", names)
    frame, lookup = workspace.engine.pandas(workspace.render(rules)), pd.Index(index)
    return frame.assign(**{f"{side}s": sets[lookup.get_indexer(pd.Index(frame[side]))] for side in _SIDES})


def _frozensets(workspace: Workspace, sets: Table, beside: str, names: NDArray[Any]) -> tuple[Any, Any]:
    """A column of the table, and its `items` as frozensets of names."""
    sizes = workspace.engine.pandas(
        workspace.render(query("mlxtend/sizes", sets=sets, beside=column(beside)))
    )
    codes = workspace.engine.pandas(workspace.render(query("mlxtend/members", sets=sets)))["item"]
    members = iter(names[codes.to_numpy(np.int32)].tolist())
    collecting = gc.isenabled()
    gc.disable()  # it would walk the growing heap of sets again and again
    try:
        made = [frozenset(islice(members, size)) for size in sizes["size"].tolist()]
    finally:
        if collecting:
            gc.enable()
    return sizes[beside].to_numpy(), _objects(made)


def _objects(values: Any) -> NDArray[Any]:
    return np.fromiter(values, dtype=object, count=len(values))


def _refuse_null_values(null_values: bool) -> None:
    if null_values:
        raise UsageError(
            "null_values=True is not supported: every support here is a share of all the rows. "
            "Drop the rows that have NaN, or fill them with False."
        )


@contextmanager
def _within_limit(what: str, to_raise: str) -> Iterator[None]:
    try:
        yield
    except TooManyResults as error:
        raise TooManyResults(
            f"There are more than {MAX_RESULTS:,} {what} to consider, too many for a frame of frozensets. "
            f"Raise {to_raise}, mine with max_len, or use sa.mine, which keeps results in the database."
        ) from error
