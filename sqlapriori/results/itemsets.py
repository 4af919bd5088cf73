"""Frequent itemsets."""

from collections.abc import Sequence
from types import EllipsisType
from typing import Any

from sqlapriori.errors import UsageError
from sqlapriori.options import Options, as_list
from sqlapriori.results.base import Result
from sqlapriori.results.rules import Rules, find_rules
from sqlapriori.results.run import Run
from sqlapriori.results.stored import Order, group_columns
from sqlapriori.results.summary import commonest_items, counted, percent
from sqlapriori.rules.details import with_details
from sqlapriori.rules.holders import basket_ids
from sqlapriori.rules.measures import Wanted
from sqlapriori.rules.options import RuleOptions
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace

_FILTERS = ("item_where", "having", "containing", "prune")


class Itemsets(Result):
    """The itemsets that `mine` found, with the columns `items`, `size`, `count` and `support`."""

    _noun = "itemset"
    _order: Order = (("count", True), ("size", False), ("items", False))

    def rules(
        self,
        min_confidence: float = 0.5,
        *,
        min_lift: float | None = None,
        max_antecedent: int | None = None,
        max_consequent: int | None = None,
        antecedent: Sequence[Any] | None = None,
        consequent: Sequence[Any] | None = None,
        across: str | None = None,
        measures: Wanted = (),
        max_results: int | EllipsisType | None = ...,
    ) -> Rules:
        """Every way to split these itemsets into two sides that passes the thresholds.

        `antecedent` and `consequent` list the items that may stand on that side. `across` names a column
        of `item_info` of which the sides share no value. `measures` names more columns, or maps a name to
        SQL. `max_results` defaults to that of `mine`.
        """
        options = RuleOptions(
            min_confidence=min_confidence,
            min_lift=min_lift,
            max_antecedent=max_antecedent,
            max_consequent=max_consequent,
            antecedent=antecedent,
            consequent=consequent,
            across=across,
            max_results=self._run.options.max_results if max_results is ... else max_results,
        )
        with self._deriving() as workspace:
            return find_rules(workspace, self._run, self._counted, options, measures)

    def baskets(self, items: Any) -> list[Any]:
        """The ids of the baskets that hold all these frequent items, in order. With `by`, (*group, id)."""
        run = self._run
        with self._step() as workspace:
            return basket_ids(workspace, run.baskets, run.labels, len(run.group_names), as_list(items))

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


def check_group_names(names: Sequence[str], options: Options) -> None:
    """Groups' columns stand beside those of the itemsets and of `.groups`, and SQL ignores letter case."""
    taken = {"items", "size", "count", "support", "n_baskets", "min_count", "_grp"}
    taken |= {name for name, given in (("labels", options.label), ("value", options.value)) if given}
    for name in names:
        if name.casefold() in taken:
            raise UsageError(
                f"by cannot add a column {name!r}: the result has one of its own. "
                f"Give it another name, as in by={ {f'{name}_group': name}!r}."
            )


def finish_itemsets(workspace: Workspace, run: Run, found: Rows, length: int) -> Itemsets:
    """Give `length` stored (grp, items, n) rows their public columns, without copying them."""
    labels, value = ["labels"] * (run.labels is not None), ["value"] * (run.values is not None)
    rows = query(
        "results/itemsets",
        found=with_details(workspace, run, found),
        groups=run.groups,
        by=group_columns(run, "groups"),
        details=[column(name, "found") for name in (*labels, *value)],
    )
    columns = [*run.group_names, "items", *labels, "size", "count", "support", *value]
    return Itemsets(workspace, run, rows, columns, length)
