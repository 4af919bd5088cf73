"""Association rules."""

from dataclasses import replace
from typing import Any

from sqlapriori.results.base import Order, Result
from sqlapriori.results.record import settings_of
from sqlapriori.results.run import Run
from sqlapriori.rules.induce import induce
from sqlapriori.rules.measures import Measures, Wanted
from sqlapriori.rules.options import RuleOptions
from sqlapriori.rules.table import RuleTable
from sqlapriori.templates import Rows
from sqlapriori.workspace import Workspace


class Rules(Result):
    """Rules `antecedent` → `consequent`, with their counts and measures."""

    _noun = "rule"
    _order: Order = (("leverage", True), ("confidence", True), ("antecedent", False), ("consequent", False))
    _why_none: str | None = None
    _settings: dict[str, Any] | None = None
    """The arguments of `Itemsets.rules`."""
    _saved_attributes = ("_settings", "_why_none")

    def _nothing_found(self) -> str:
        return self._why_none or super()._nothing_found()


def find_rules(
    workspace: Workspace, run: Run, itemsets: Rows, options: RuleOptions, measures: Wanted
) -> Rules:
    """The rules of a run's (grp, items, n) rows."""
    wanted = Measures.parse(measures, workspace.engine.dialect)
    table = RuleTable(workspace, run, wanted, labelled=run.labels is not None, valued=run.values is not None)
    stored, why_none = induce(table, itemsets, options)
    # Rules never count again, so they need not keep the baskets alive.
    item_counts = run.baskets.items if run.baskets else None
    kept = replace(run, known=None, baskets=None, values=None, item_counts=item_counts)
    rules = Rules(workspace, kept, stored, table.columns, stored.rows)
    rules._why_none = why_none
    rules._settings = {"min_confidence": options.min_confidence, **settings_of(options)}
    return rules
