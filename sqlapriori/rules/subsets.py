"""The counts of the two sides of a rule, looked up by key and counted when they are missing."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlapriori.baskets import Baskets
from sqlapriori.rules.keys import Keys, check_unique
from sqlapriori.templates import Rows, Table, column, query, union_all
from sqlapriori.workspace import Workspace

Counter = Callable[[Table], Rows]
"""Gives (grp, items, n) for a table of (grp, items), or raises if it cannot count."""


@dataclass(frozen=True)
class Counts:
    """Where the counts of subsets come from."""

    known: Rows
    """(grp, items, n), each itemset once, its items sorted."""
    count_missing: Counter | None = None
    """`None` promises that `known` holds every subset."""
    baskets: Baskets | None = None
    """Where counting is dear, they help to foresee a hopeless search."""


class Subsets:
    """`rows` is (key, grp, items, n), with no key twice."""

    def __init__(self, workspace: Workspace, keys: Keys, counts: Counts) -> None:
        self.keys = keys
        self._workspace = workspace
        self.counts = counts
        self._parts: list[Rows] = []
        self._add(counts.known)

    @property
    def rows(self) -> Rows:
        return union_all(self._parts)

    def require(self, wanted: Rows) -> None:
        """See that these (grp, items) are among the rows."""
        if self.counts.count_missing is not None:
            # Compared as lists: a missing set might have the key of one that is present.
            missing = self._workspace.table(
                "missing", query("rules/missing", wanted=wanted, subsets=self.rows)
            )
            if missing.rows:
                self._add(self.counts.count_missing(missing))

    def require_difference(self, pairs: Rows, larger: str, smaller: str) -> None:
        """Require each set in the column `larger` without that in `smaller`. Both are keys in `rows`."""
        keys = {"larger": column(larger), "smaller": column(smaller)}
        self.require(query("rules/difference", pairs=pairs, subsets=self.rows, **keys))

    def _add(self, counted: Rows) -> None:
        self._parts.append(self._workspace.table("subsets", self.keys.keyed(counted)))
        check_unique(self._workspace, self.rows)
