"""What the methods share whose levels hold each itemset as a list and a last item."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, named, query

_KEYS = [named(column("class"), "major"), named(column("r"), "minor")]
_SIBLINGS = 10  # a guess that only decides when to look for a hopeless run


@dataclass
class ListedLevel:
    search: Search
    level: Rows
    """(class, r, grp, stem, item, n, min_count, whole), where `whole` is the count of the prefix."""

    def shares(self) -> Sequence[Method]:
        return []

    def _store(self, frequent: Rows, candidates: int) -> Tally:
        self.level = level = self.search.workspace.table("level", frequent)
        return Tally(candidates, level.rows, level.rows * _SIBLINGS)

    @property
    def itemsets(self) -> Rows:
        return query("auto/itemsets", level=self.level, keys=_KEYS)

    @property
    def members(self) -> Rows:
        return query("auto/members", level=self.level)

    def keep(self, kept: Rows) -> None:
        self.level = self.search.workspace.table("level", query("auto/keep", level=self.level, kept=kept))

    def raise_to(self, bars: Rows) -> Tally:
        return self._store(query("auto/raised", level=self.level, bars=bars), 0)

    def harvest(self) -> None:
        self.search.add_itemsets(self.itemsets, self.level.rows if isinstance(self.level, Table) else 0)
