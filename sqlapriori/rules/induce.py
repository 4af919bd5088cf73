"""From a run's itemsets to the table of their rules."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from sqlapriori.candidates import count_itemsets
from sqlapriori.errors import UsageError
from sqlapriori.rules.details import worth
from sqlapriori.rules.options import RuleOptions
from sqlapriori.rules.search import Found, Search
from sqlapriori.rules.sides import Sides
from sqlapriori.rules.subsets import Counts
from sqlapriori.rules.table import LABELS, SIDES, RuleTable
from sqlapriori.templates import Rows, Table, column, named, query, union_all
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.run import Run


def induce(table: RuleTable, itemsets: Rows, options: RuleOptions) -> tuple[Table, str | None]:
    """The rules of these (grp, items, n) rows, and if there are none, why."""
    workspace, run = table.workspace, table.run
    table.check(itemsets)
    sides = Sides.build(workspace, run, itemsets, options) if options.restricts_sides else None
    counts = _counts(workspace, run, itemsets)
    found = Search(workspace, itemsets, counts, run.groups, run.n_baskets, options, sides).run()
    rules = found.spelled()
    if run.labels is not None:
        named_sides = query("details/labelled", itemsets=_used(workspace, found, *SIDES), labels=run.labels)
        labels = [named(column("labels", side), name) for side, name in zip(SIDES, LABELS, strict=True)]
        rules = found.spelled(workspace.table("labelled", named_sides), labels)
    if run.values is not None:
        wholes = _used(workspace, found, "whole")
        rules = query("details/valued_rules", rules=rules, worth=worth(workspace, run, wholes))
    return table.store(rules), found.why_empty


def _counts(workspace: Workspace, run: Run, itemsets: Rows) -> Counts:
    known = run.known or itemsets
    if run.known_is_complete:
        return Counts(known)
    if run.baskets is None:
        return Counts(known, _cannot_count)
    return Counts(known, partial(count_itemsets, workspace, run.baskets), run.baskets)


def _cannot_count(missing: Table) -> Rows:
    raise UsageError(
        "Rules need the count of every subset of an itemset, and the saved table lacks some: it was "
        "filtered, or is not of kind='all'. Mine again and save the rules, or save all itemsets."
    )


def _used(workspace: Workspace, found: Found, *roles: str) -> Table:
    keys = (
        query("common/project", columns=[named(column(role), "key")], source=found.rules) for role in roles
    )
    return workspace.table("used", query("rules/used", subsets=found.subsets, keys=union_all(keys)))
