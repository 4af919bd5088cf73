"""Chooses good rules that do not repeat each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlglot import exp

from sqlapriori.rules.measures import formula, widened
from sqlapriori.templates import Rows, Table, column, literal, query, union_all
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.run import Run

CLOSE = 0.3
"""From this correlation (phi) on, two items count as variants of one thing."""


def diverse(
    workspace: Workspace,
    rules: Rows,
    run: Run,
    *,
    n: int,
    columns: Sequence[exp.Expr],
    order: Sequence[exp.Expr],
    per_group: bool,
) -> Table:
    """Take the best rule, drop those that have one of its items or a variant of one, and repeat."""
    ranked = workspace.table(
        "ranked", query("diversity/ranked", rules=rules, columns=list(columns), order=list(order))
    )
    scope = column("_grp") if per_group else literal(0)
    variants = _variants(workspace, ranked, run, scope)
    still_open = _compared(workspace, ranked, scope)
    chosen: list[Rows] = []
    while True:
        best = workspace.table("best", query("diversity/best", open=still_open))
        chosen.append(best)
        if len(chosen) >= n or not best.rows:
            break
        covered = query("diversity/covered", members=still_open, best=best, variants=variants)
        still_open = workspace.table("open", query("diversity/unlike", open=still_open, covered=covered))
    kept = query("diversity/chosen", rules=ranked, chosen=union_all(chosen), columns=list(columns))
    return workspace.table("diverse", kept if n else query("rules/limit", source=kept, most=0))


def _variants(workspace: Workspace, rules: Table, run: Run, scope: exp.Expr) -> Table:
    revealed = query("diversity/itemsets", rules=rules)
    pairs = query(
        "diversity/variants",
        itemsets=workspace.table("itemsets", union_all([revealed, run.known]) if run.known else revealed),
        groups=run.groups,
        scope=scope,
        counts=widened(run.n_baskets),
        phi=formula("phi", workspace.engine.dialect),
        close=CLOSE,
    )
    return workspace.table("variants", pairs)


def _compared(workspace: Workspace, ranked: Table, scope: exp.Expr) -> Rows:
    """(place, scope, item): the items by which rules can repeat each other."""
    members = query("diversity/members", rules=ranked, scope=scope)
    if workspace.fetch_row(query("diversity/on_both_sides", members=members))[0]:
        return members
    # Class rules all have their few consequents in common, so only antecedents can tell them apart.
    return query("common/filter", source=members, condition=column("is_left"))
