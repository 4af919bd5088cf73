"""Lower bounds on the number of confident rules, by the size of the consequent."""

from collections import Counter
from math import comb

from sqlapriori.baskets import Baskets
from sqlapriori.rules.subsets import Subsets
from sqlapriori.templates import Rows, query
from sqlapriori.workspace import Workspace

ITEMSETS_PROBED = 200


def fewest_rules(workspace: Workspace, subsets: Subsets, wholes: Rows, min_confidence: float) -> Counter[int]:
    """Bounds from the largest of these keyed itemsets."""
    largest = workspace.table("largest", query("rules/largest", wholes=wholes, most=ITEMSETS_PROBED))
    fewest = _from_rare_items(workspace, subsets, largest, min_confidence)
    baskets = subsets.counts.baskets
    if baskets is not None and min_confidence > 0:
        members = subsets.keys.members(query("rules/largest", wholes=largest, most=1))
        fewest |= _from_overlaps(workspace, baskets, members, min_confidence)
    return fewest


def _from_rare_items(
    workspace: Workspace, subsets: Subsets, wholes: Rows, min_confidence: float
) -> Counter[int]:
    """Every superset of a confident antecedent is confident too."""
    members = subsets.keys.members(wholes)
    subsets.require(query("rules/alone", members=members))
    prefixes = workspace.table("prefixes", query("rules/prefixes", members=members, subsets=subsets.rows))
    subsets.require(prefixes)
    spares = query(
        "rules/spare_items", prefixes=prefixes, subsets=subsets.rows, min_confidence=min_confidence
    )
    fewest: Counter[int] = Counter()
    for spare, itemsets in workspace.fetch(spares):
        fewest.update({moved: itemsets * comb(spare, moved) for moved in range(1, spare + 1)})
    return fewest


def _from_overlaps(
    workspace: Workspace, baskets: Baskets, members: Rows, min_confidence: float
) -> Counter[int]:
    """An antecedent fails only if several baskets hold it without the rest, and each holds only so many."""
    overlaps = query("rules/overlaps", horizontal=baskets.horizontal, items=baskets.items, members=members)
    holding = dict(workspace.fetch(overlaps))
    size = max(holding)
    n = holding.pop(size)
    to_fail = max(1, int(n / min_confidence) - n)
    fewest: Counter[int] = Counter()
    for left in range(1, size):
        strays = sum(number * comb(held, left) for held, number in holding.items())
        fewest[size - left] = max(0, comb(size, left) - strays // to_fail)
    return fewest
