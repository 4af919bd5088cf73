"""Which baskets hold which itemsets."""

from sqlapriori.baskets import Baskets
from sqlapriori.templates import Rows, query
from sqlapriori.workspace import Workspace


def holders(workspace: Workspace, baskets: Baskets, itemsets: Rows) -> Rows:
    """(key, tid) for each (key, grp, items) row and each basket of its group that holds it. Not stored."""
    sets = workspace.table("sets", query("details/signed_sets", itemsets=itemsets, items=baskets.items))
    return query("details/holders", horizontal=baskets.horizontal, sets=sets)
