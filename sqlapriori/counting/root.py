"""The first level: the frequent items, and the choice of how to count their pairs."""

from dataclasses import dataclass, field

from sqlapriori.counting.bitmaps import Bitmaps
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.pair_lists import PairLists, Shape
from sqlapriori.templates import column, named, query


@dataclass
class Root(ListedLevel):
    """One class per group, whose prefix is empty."""

    name: str = field(default="items", init=False)

    lists = PairLists
    symbol = "item"
    """The column of `Baskets.items` that itemsets are made of."""

    def count(self, size: int) -> Tally:
        baskets = self.search.job.baskets
        self.level = query(
            "auto/first", items=baskets.items, groups=baskets.groups, symbol=column(self.symbol)
        )
        return Tally(0, baskets.items.rows)

    def successors(self, size: int) -> list[Method]:
        search, baskets, members = self.search, self.search.job.baskets, self.level
        packed = baskets.packed
        assert packed is not None
        search.refuse_if_hopeless(members, ["class"], size, baskets.items.rows**2 // 20)
        if search.plan.method == "bitmaps":
            columns = [named(column("grp"), "class"), column("mask"), column("ranks")]
            rows = query("common/project", columns=columns, source=packed.rows)
            return [
                Bitmaps.of_classes(
                    search, rows, members, packed.listed + packed.masked, packed.n_rows, all_lead=True
                )
            ]
        following: list[Method] = []
        if packed.masked >= self.lists.least:
            rest = search.workspace.table("rest", query("masks/root", packed=packed.rows, members=members))
            offset = search.add_bases(members, baskets.groups.rows, self.lists.least)
            widest = packed.masked // baskets.groups.rows
            candidates = packed.masked * max(widest - 1, 1) // 2
            following.append(self.lists.masks.of_classes(search, rest, members, offset, candidates, widest))
        if packed.listed and (shape := Shape.of(search, packed.rows, members)).candidates is not None:
            following.append(self.lists(search, packed.rows, members, shape))
        return following
