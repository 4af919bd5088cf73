"""Drops the rules that a shorter one makes needless."""

from sqlapriori.rules.keys import Keys, check_unique, with_unique_keys
from sqlapriori.templates import Rows, Table, column, query
from sqlapriori.workspace import Workspace


def non_redundant(workspace: Workspace, rules: Rows) -> Table:
    """The rules more confident than all with the same consequent and a part of their antecedent."""
    return with_unique_keys(lambda keys: _non_redundant(workspace, rules, keys))


def _non_redundant(workspace: Workspace, rules: Rows, keys: Keys) -> Table:
    sides = workspace.table("sides", keys.keyed(query("redundancy/sides", rules=rules)))
    check_unique(workspace, sides)
    ends = {side: keys.key(side, "_grp") for side in ("antecedent", "consequent")}
    keyed = workspace.table("keyed", query("redundancy/keyed", rules=rules, **ends))
    steps = workspace.table("steps", query("redundancy/shorter", members=keys.members(sides), sides=sides))
    improving = workspace.table("improving", query("redundancy/improving", keyed=keyed, steps=steps))
    # Whatever beats a rule is itself unbeaten, or beaten by such a one. So only these few need comparing.
    items = query("redundancy/items", sides=sides)
    sets = workspace.table("sets", query("details/signed_sets", itemsets=sides, items=items))
    has_all = query("details/has_all", many=column("ranks", "longer"), few=column("ranks", "shorter"))
    beaten = query("redundancy/beaten", rules=improving, sets=sets, has_all=has_all)
    kept = query("redundancy/kept", rules=rules, improving=improving, beaten=beaten, **ends)
    return workspace.table("non_redundant", kept)
