"""The first level: the frequent items, and the choice of how to count their pairs."""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from sqlapriori.baskets import Packed
from sqlapriori.counting.bitmaps import Costs, bitmaps_for
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.pair_lists import PairLists
from sqlapriori.counting.pair_passes import Shape
from sqlapriori.counting.search import Search
from sqlapriori.templates import Table, column, named, query

SPARSE = 0.04
"""A share of the baskets an item. Below it bitmaps are too empty to be worth even an estimate."""


@dataclass
class Root(ListedLevel):
    """One class per group, whose prefix is empty."""

    name: str = field(default="items", init=False)

    lists: ClassVar[type[PairLists]] = PairLists

    @classmethod
    def of(cls, search: Search) -> Self:
        baskets = search.job.baskets
        return cls(search, query("auto/first", items=baskets.items, groups=baskets.groups))

    def count(self, size: int) -> Tally:
        baskets = self.search.job.baskets
        return Tally(0, baskets.items.rows, baskets.items.rows**2 // (2 * max(baskets.groups.rows, 1)))

    def successors(self, size: int) -> list[Method]:
        search, members, lists = self.search, self.level, self.lists
        baskets = search.job.baskets
        packed, groups = baskets.packed, baskets.groups.rows
        assert packed is not None
        if not (members if isinstance(members, Table) else baskets.items).rows:
            return []
        rest = None
        if packed.masked >= lists.least:
            rest = search.workspace.table("rest", query("masks/root", packed=packed.rows, members=members))
        if bitmaps := self._bitmaps(packed, rest.rows / packed.n_rows if rest and not packed.listed else 1):
            return [bitmaps]
        following: list[Method] = []
        if rest is not None:
            offset = search.add_bases(members, groups, lists.least)
            widest = packed.masked // groups
            candidates = packed.masked * max(widest - 1, 1) // 2
            following.append(lists.masks.of_classes(search, rest, members, offset, candidates, widest))
        if packed.listed and (shape := Shape.of(search, packed.rows, members)).candidates is not None:
            last_listed = packed.listed - 1 + (packed.masked if baskets.groups.rows > 1 else 0)
            following.append(lists(search, members, packed.rows, shape, last_listed))
        return following

    def _bitmaps(self, packed: Packed, unmerged: float) -> Method | None:
        search, n_ids = self.search, packed.listed + packed.masked
        forced = search.plan.method == "bitmaps"
        density = packed.entries * search.job.baskets.groups.rows / (n_ids * max(packed.n_rows, 1))
        if search.job.options.needs_supersets or not (
            forced or (not search.plan.method and density > SPARSE)
        ):
            return None
        costs = Costs.of(search, self.level)
        if not forced and not costs.favour_bitmaps(unmerged):
            return None
        columns = [named(column("grp"), "class"), column("tid"), column("mask"), column("ranks")]
        rows = query("common/project", columns=columns, source=packed.rows)
        return bitmaps_for(search, rows, self.level, n_ids, costs.longest, all_lead=True)
