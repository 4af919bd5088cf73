"""The first level: the frequent items, and the choice of how to count their pairs."""

from dataclasses import dataclass, field
from typing import ClassVar

from sqlapriori.baskets import Packed
from sqlapriori.counting.bitmaps import Bitmaps
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.pair_lists import PairLists, Shape
from sqlapriori.templates import column, named, query


@dataclass
class Root(ListedLevel):
    """One class per group, whose prefix is empty."""

    name: str = field(default="items", init=False)

    lists: ClassVar[type[PairLists]] = PairLists

    def count(self, size: int) -> Tally:
        baskets = self.search.job.baskets
        self.level = query("auto/first", items=baskets.items, groups=baskets.groups)
        return Tally(0, baskets.items.rows, baskets.items.rows**2 // (2 * max(baskets.groups.rows, 1)))

    def successors(self, size: int) -> list[Method]:
        if self.search.plan.method != "bitmaps":
            return self._masks_and_lists()
        packed = self._packed
        columns = [named(column("grp"), "class"), column("mask"), column("ranks")]
        rows = query("common/project", columns=columns, source=packed.rows)
        n_ids = packed.listed + packed.masked
        return [Bitmaps.of_classes(self.search, rows, self.level, n_ids, packed.n_rows, all_lead=True)]

    @property
    def _packed(self) -> Packed:
        packed = self.search.job.baskets.packed
        assert packed is not None
        return packed

    def _masks_and_lists(self) -> list[Method]:
        search, packed, members, lists = self.search, self._packed, self.level, self.lists
        groups = search.job.baskets.groups.rows
        following: list[Method] = []
        if packed.masked >= lists.least:
            rest = search.workspace.table("rest", query("masks/root", packed=packed.rows, members=members))
            offset = search.add_bases(members, groups, lists.least)
            widest = packed.masked // groups
            candidates = packed.masked * max(widest - 1, 1) // 2
            following.append(lists.masks.of_classes(search, rest, members, offset, candidates, widest))
        if packed.listed and (shape := Shape.of(search, packed.rows, members)).candidates is not None:
            following.append(lists(search, packed.rows, members, shape))
        return following
