"""The entry point: check the arguments, choose the engine, run."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlapriori.algorithms import check_algorithm_options
from sqlapriori.engines import choose_engine
from sqlapriori.filters.constraints import Constraints
from sqlapriori.filters.expressions import parse_filters
from sqlapriori.keeping import check_prefix
from sqlapriori.options import MAX_RESULTS, Bins, Names, Options
from sqlapriori.pipeline import mine_lines
from sqlapriori.progress import Report, progress_bar
from sqlapriori.results import Itemsets
from sqlapriori.sources import open_lines
from sqlapriori.sources.on_spark import refuse_files
from sqlapriori.workspace import Workspace


def mine(
    source: Any,
    *,
    con: Any = None,
    tid: Names | None = None,
    item: Names | None = None,
    label: str | None = None,
    layout: str | None = None,
    sep: str | None = None,
    columns: Names | None = None,
    exclude: Names | None = None,
    bins: Bins | None = None,
    encoding: str | None = None,
    na_values: Names | None = None,
    csv_options: Mapping[str, Any] | None = None,
    min_support: float | None = None,
    min_count: int | None = None,
    top_k: int | None = None,
    min_size: int = 1,
    max_size: int | None = None,
    kind: str = "all",
    algorithm: str = "auto",
    algorithm_options: Mapping[str, Any] | None = None,
    by: Names | Mapping[str, str] | None = None,
    taxonomy: Any = None,
    level: str | None = None,
    value: str | None = None,
    max_results: int | None = MAX_RESULTS,
    progress: bool | None = None,
    keep_tables: str | None = None,
    where: str | None = None,
    basket_having: str | None = None,
    item_info: Any = None,
    item_where: str | None = None,
    having: str | None = None,
    containing: Sequence[Any] | None = None,
    prune: str | None = None,
    params: Mapping[str, Any] | None = None,
) -> Itemsets:
    """Find the frequent itemsets of `source`, inside the database.

    `source` is a table, view or SELECT in `con` (a DuckDB connection or file, or a SparkSession), a data
    file, a frame, or an iterable of baskets. `tid` says which basket a row is in and `item` what it holds;
    `layout` is for data that has no row per (basket, item).

    Give `min_support` (a share of the baskets), `min_count` or `top_k`, or none to have a threshold found.
    `where`, `basket_having`, `item_where`, `having` and `prune` are SQL conditions on rows, baskets, items,
    itemsets and candidates. docs/reference.md lists every argument.

        itemsets = mine("lines", con="shop.duckdb", tid="order_id", item="product", min_support=0.01)
        itemsets.rules(min_confidence=0.3).top(10, by="lift")
    """
    options = Options(**{name: given for name, given in locals().items() if name not in ("source", "con")})
    check_algorithm_options(options)
    workspace = Workspace(choose_engine(source, con))
    if workspace.engine.is_distributed:
        refuse_files(source, options)
    parse_filters(options, workspace.engine.dialect)
    with workspace.step(user_database=True), progress_bar(progress) as report:
        return _mine(workspace, source, options, report, has_con=con is not None)


def _mine(workspace: Workspace, source: Any, options: Options, report: Report, *, has_con: bool) -> Itemsets:
    # A frame of its own, so that the source's tables are let go before the step ends.
    if options.keep_tables is not None:
        check_prefix(workspace.engine, options.keep_tables)
    lines = open_lines(workspace, source, options, has_con=has_con)
    constraints = Constraints.build(workspace, lines, options, has_con=has_con)
    return mine_lines(workspace, constraints, options, report)
