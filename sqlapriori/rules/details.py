"""`label` and `value`: the names of items, and what itemsets and rules are worth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sqlglot import exp

from sqlapriori.baskets import Baskets
from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.filters.constraints import Constraints
from sqlapriori.rules.holders import holders
from sqlapriori.sources import Lines
from sqlapriori.templates import Rows, Table, column, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.run import Run


def item_labels(workspace: Workspace, constraints: Constraints) -> Table | None:
    """(item, label), from the source's own column or else from that of `item_info`."""
    wanted = constraints.options.label
    if wanted is None:
        return None
    if constraints.lines.has_label:
        source, label = constraints.lines.rows, column("label")
    else:
        label = info_column(workspace, constraints.item_info, "label", wanted)
        assert constraints.item_info is not None
        source = constraints.item_info
    return workspace.table("labels", query("details/commonest_label", source=source, label=label))


def info_column(workspace: Workspace, item_info: Table | None, argument: str, name: str) -> exp.Column:
    """The column of `item_info` that an argument names."""
    if item_info is None:
        raise UsageError(
            f"{argument}={name!r} needs a column of item_info, and there is none. Pass item_info to mine."
        )
    names = {found.casefold(): found for found in workspace.columns(item_info)}
    if name.casefold() not in names:
        hint = did_you_mean(name, names.values())
        raise UsageError(f"In {argument}: item_info has no column {name!r}. {hint}")
    return column(names[name.casefold()])


def line_values(workspace: Workspace, lines: Lines, baskets: Baskets) -> Table | None:
    """(grp, tid, item, value), kept so that rules can be valued after the source has changed."""
    if not lines.has_value:
        return None
    same = same_group("lines", "groups", len(lines.group_names))
    return workspace.table(
        "values",
        query(
            "details/line_values",
            lines=lines.rows,
            groups=baskets.groups,
            items=baskets.items,
            same_group=same,
        ),
    )


def same_group(one: str, other: str, keys: int) -> exp.Expr:
    """Whether two tables' `by_0`, `by_1`, ... agree. NULL is a group."""
    names = [f"by_{place}" for place in range(keys)]
    return exp.and_(
        exp.true(),
        *(exp.NullSafeEQ(this=column(name, one), expression=column(name, other)) for name in names),
    )


def worth(workspace: Workspace, run: Run, itemsets: Rows) -> Rows:
    """(key, value, parts) for those (key, grp, items) rows that occur."""
    assert run.baskets is not None
    held = holders(workspace, run.baskets, query("details/larger", itemsets=itemsets))
    return query("details/worth", holders=held, itemsets=itemsets, line_values=run.values)


def with_details(workspace: Workspace, run: Run, found: Rows) -> Rows:
    """The (grp, items, n) rows, with `labels` and `value` if the run has them."""
    if run.labels is None and run.values is None:
        return found
    keyed = workspace.table("numbered", query("details/numbered", itemsets=found))
    detailed: Rows = keyed
    if run.labels is not None:
        detailed = query("details/labelled", itemsets=keyed, labels=run.labels)
    if run.values is not None:
        detailed = query("details/valued", itemsets=detailed, worth=worth(workspace, run, keyed))
    return workspace.table("detailed", detailed)
