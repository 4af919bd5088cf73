"""Tid bitmaps: the vertical layout, counted with AND and bit_count."""

from dataclasses import dataclass, field
from typing import Self

from sqlapriori.candidates.tidsets import TidSets
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, named, query


@dataclass
class Bitmaps(ListedLevel):
    """Classes of any width. A candidate costs the same whether or not it occurs, so they are pruned first."""

    tidsets: TidSets
    singles: Table
    """The bitmap of each first member."""
    nodes: int
    """How many node numbers are taken."""
    held: Rows | None = None
    """The bitmaps of the level before the members."""
    name: str = field(default="bitmaps", init=False)

    @classmethod
    def of_classes(
        cls, search: Search, rows: Rows, members: Rows, n_ids: int, n_rows: int, *, all_lead: bool
    ) -> Self:
        """From the layout of `PairLists`. Unless `all_lead`, only the listed members are extended."""
        tidsets = TidSets(n_ids, min(16, max(1, -(-n_rows // 63))))
        baskets = query("bitmaps/baskets", rows=rows, members=members)
        wanted = query("common/project", columns=[named(column("id"), "r")], source=members)
        singles = search.workspace.table("bitmaps", tidsets.of_items(baskets, wanted))
        first = cls(search, tidsets, singles, n_ids)
        first.level = query("bitmaps/first", members=members, all_lead=all_lead)
        return first

    def count(self, size: int) -> Tally:
        workspace, tidsets = self.search.workspace, self.tidsets
        candidates = workspace.table("candidates", query("bitmaps/join", level=self.level, offset=self.nodes))
        if self.held is None:
            self.held = self.singles
        else:
            heads = query("bitmaps/heads", level=self.level, candidates=candidates)
            self.held = workspace.table("bitmaps", tidsets.intersect(self.held, heads, self.singles))
        self.nodes += candidates.rows
        frequent = query(
            "bitmaps/frequent",
            counts=tidsets.count(tidsets.intersect(self.held, candidates, self.singles)),
            candidates=candidates,
            level=self.level,
            min_count=self.search.job.baskets.min_count,
        )
        return self._store(frequent, candidates.rows)

    def successors(self, size: int) -> list[Method]:
        return [self]
