"""Frequent itemsets."""

from sqlapriori.results.base import Result
from sqlapriori.results.run import Run
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace


class Itemsets(Result):
    """The itemsets that `mine` found."""


def finish_itemsets(workspace: Workspace, run: Run, found: Rows, length: int) -> Itemsets:
    """Give `length` stored (grp, items, n) rows their public columns, without copying them."""
    by = [named(column(f"by_{place}", "groups"), name) for place, name in enumerate(run.group_names)]
    rows = query("results/itemsets", found=found, groups=run.groups, by=by)
    return Itemsets(workspace, run, rows, [*run.group_names, "items", "size", "count", "support"], length)
