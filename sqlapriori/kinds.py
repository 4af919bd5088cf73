"""Condensed results: closed, maximal, generator and non-derivable itemsets, over (grp, items, n) rows."""

from sqlapriori.baskets import Baskets
from sqlapriori.templates import Rows, Table, query, union_all
from sqlapriori.workspace import Workspace

SIEVED_KINDS = ("generator", "non_derivable")
"""Every subset of such a set is one too, so a level can be thinned before the next is built."""


class Sieve:
    """Keeps the generators or the non-derivable sets of each level, given in order of size."""

    def __init__(self, workspace: Workspace, baskets: Baskets, kind: str) -> None:
        self._workspace = workspace
        self._kind = kind
        self._previous: Rows = query("kinds/empty_sets", groups=baskets.groups, items=baskets.items)
        self.size = 0
        """Of the last level sifted."""

    def sift(self, size: int, level: Table) -> Table:
        """The rows of all counted sets of this size that are of the kind, with all their columns."""
        if size != self.size + 1:
            raise ValueError(f"level {size} cannot be sifted after level {self.size}")
        select = self._generators if self._kind == "generator" else self._non_derivable
        self._previous, self.size = self._workspace.table(self._kind, select(size, level)), size
        return self._workspace.table("sifted", query("kinds/survivors", counted=level, kept=self._previous))

    def sift_all(self, itemsets: Rows) -> Rows:
        """The same for a table of all sizes."""
        stored = self._workspace.table("frequent", itemsets)
        kept: list[Table] = []
        while not kept or kept[-1].rows:
            size = len(kept) + 1
            level = self._workspace.table("level", query("kinds/of_size", itemsets=stored, size=size))
            kept.append(self.sift(size, level))
        return union_all(kept)

    def _generators(self, size: int, level: Table) -> Rows:
        subsets = query("kinds/subsets", itemsets=level)
        return query("kinds/generators", subsets=subsets, previous=self._previous, size=size)

    def _non_derivable(self, size: int, level: Table) -> Rows:
        # 2**size cells a set stay few: no non-derivable set has more than log2(N) + 1 items.
        sets = query("kinds/first_cell", itemsets=level)
        for place in range(1, size + 1):
            sets = query("kinds/more_cells", sets=sets, previous=self._previous, place=place)
        return query("kinds/non_derivable", sets=sets)


def without_absorbed(kind: str, frequent: Rows) -> Rows:
    """The closed or the maximal sets among all frequent sets."""
    return query(f"kinds/{kind}", itemsets=frequent, subsets=query("kinds/subsets", itemsets=frequent))
