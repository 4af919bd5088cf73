"""Frequent itemsets."""

from sqlapriori.results.base import Order, Result, group_columns
from sqlapriori.results.run import Run
from sqlapriori.results.summary import commonest_items, counted, percent
from sqlapriori.templates import Rows, query
from sqlapriori.workspace import Workspace

_FILTERS = ("item_where", "having", "containing", "prune")


class Itemsets(Result):
    """The itemsets that `mine` found, with the columns `items`, `size`, `count` and `support`."""

    _noun = "itemset"
    _order: Order = (("count", True), ("size", False), ("items", False))

    @property
    def _counted(self) -> Rows:
        """(grp, items, n)"""
        return query("results/counted", itemsets=self._rows)

    def _nothing_found(self) -> str:
        run, options = self._run, self._run.options
        commonest = commonest_items(self._workspace, run)
        if not commonest:
            return "No basket has an item. Check item and the filters."
        name, baskets = commonest[0]
        support = percent(baskets / run.n_baskets)
        best = f"The best support is {support}: {name}, in {counted(baskets, 'basket')}."
        limits = [f"min_size={options.min_size}"] if options.min_size > 1 else []
        limits += [f"kind={options.kind!r}"] if options.kind != "all" else []
        limits += [argument for argument in _FILTERS if getattr(options, argument) is not None]
        if baskets < run.min_count or not limits:
            return f"No itemset reaches the threshold. {best} Lower min_support or min_count."
        return (
            f"No frequent itemset passes {' and '.join(limits)}. {best} Relax that, or lower the threshold."
        )


def finish_itemsets(workspace: Workspace, run: Run, found: Rows, length: int) -> Itemsets:
    """Give `length` stored (grp, items, n) rows their public columns, without copying them."""
    rows = query("results/itemsets", found=found, groups=run.groups, by=group_columns(run, "groups"))
    return Itemsets(workspace, run, rows, [*run.group_names, "items", "size", "count", "support"], length)
