"""Which baskets hold which itemsets."""

from collections.abc import Sequence
from typing import Any

from sqlapriori.baskets import Baskets
from sqlapriori.errors import UsageError
from sqlapriori.rules.items import as_texts
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace


def holders(workspace: Workspace, baskets: Baskets, itemsets: Rows) -> Rows:
    """(key, tid, ranks) for each (key, grp, items) row and each basket of its group that holds it."""
    sets = workspace.table("sets", query("details/signed_sets", itemsets=itemsets, items=baskets.items))
    has_all = query("details/has_all", many=column("ranks", "basket"), few=column("others", "sets"))
    return query("details/holders", horizontal=baskets.horizontal, sets=sets, has_all=has_all)


def basket_ids(
    workspace: Workspace, baskets: Baskets | None, labels: Rows | None, keys: int, items: Sequence[Any]
) -> list[Any]:
    """The ids of the baskets that hold all the items. With `keys` group columns, (*group, id) tuples."""
    if baskets is None:
        raise UsageError("A saved result does not keep the baskets. Call baskets() on the result of mine().")
    names = as_texts("items", items)
    if not names.this.expressions:
        raise UsageError("Name at least one item, as in baskets(['bread', 'butter']).")
    labels = labels or query("results/no_labels", items=baskets.items)
    chosen = query("details/chosen_items", names=names, items=baskets.items, labels=labels)
    if unknown := workspace.peek(query("details/unknown_names", chosen=chosen)):
        raise UsageError(
            f"{unknown[0][0]!r} is not a frequent item, and only those are kept with their baskets. "
            "Check its spelling, or mine with a lower threshold."
        )
    by = [column(f"by_{place}") for place in range(keys)]
    found = workspace.peek(
        query(
            "details/basket_ids", horizontal=baskets.horizontal, chosen=chosen, groups=baskets.groups, by=by
        )
    )
    return found if keys else [tid for (tid,) in found]
