"""Closed and maximal itemsets, without listing all frequent ones on the way.

Each class takes its perfect extensions in at once. It does not see the items of other classes, so what it
finds are candidates, and `without_absorbed` drops those that another candidate holds.
"""

from typing import ClassVar, Self

from sqlglot import exp

from sqlapriori.candidates.count import TrieCounter
from sqlapriori.counting.masks import Masks
from sqlapriori.counting.method import Tally
from sqlapriori.counting.pair_lists import PairLists
from sqlapriori.counting.root import Root
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, literal, query


def _maximal(search: Search) -> bool:
    return search.job.options.kind == "maximal"


class CondensedMasks(Masks):
    """`level` has a `closure` and `live` in place of `perfect`; `rest` also has `common`."""

    folder = "condensed"

    @classmethod
    def of_classes(
        cls, search: Search, rest: Table, members: Rows, offset: int, candidates: int, widest: int
    ) -> Self:
        first = super().of_classes(search, rest, members, offset, candidates, widest)
        first.rest = query("condensed/unmerged", rest=rest)
        first._settle(query("condensed/first", rest=rest, level=first.level))
        return first

    def count(self, size: int) -> Tally:
        candidates, leads = self.candidates, self.leads or self.level
        self.rest = self.search.workspace.table(
            "rest", query("condensed/project", rest=self.rest, level=leads)
        )
        live = self._settle(query("condensed/count", rest=self.rest, level=self.level))
        if _maximal(self.search):
            self.search.add_nodes(query("condensed/childless", level=leads, children=self.level), 0)
        return Tally(candidates, live, self.candidates)

    def _settle(self, counted: Rows) -> int:
        """Store a level and add its candidates to the results. Gives how many of its itemsets are live."""
        search, workspace = self.search, self.search.workspace
        level = workspace.table("level", query("condensed/level", counted=counted))
        if _maximal(search) and level.rows:
            level = workspace.table("level", query("condensed/look_ahead", rest=self.rest, level=level))
        self.level, self.leads = level, None
        live, self.candidates, self.reach = workspace.fetch_row(query("condensed/tally", level=level))
        search.add_nodes(
            query("condensed/ends" if _maximal(search) else "condensed/closed", level=level), level.rows
        )
        return int(live)

    def harvest(self) -> None:
        """Counting has done it."""


class CondensedLists(PairLists):
    least = 1
    masks = CondensedMasks

    def count(self, size: int) -> Tally:
        search, members = self.search, self.level
        tally = super().count(size)
        heads = search.workspace.table("heads", query("condensed/heads", members=members, level=self.level))
        ends = query("common/filter", source=heads, condition=column("grows").not_())
        search.add_itemsets(ends if _maximal(search) else heads)
        return self._store(query("condensed/imperfect", level=self.level, heads=heads), tally.candidates)

    def harvest(self) -> None:
        """An itemset is a candidate only with its perfect extensions, which the next level finds."""


class CondensedRoot(Root):
    lists: ClassVar[type[PairLists]] = CondensedLists

    def harvest(self) -> None:
        # No row yet, but even an empty result needs its types.
        self.search.add_itemsets(query("common/filter", source=self.itemsets, condition=exp.false()))


def without_absorbed(search: Search, candidates: Rows) -> Rows:
    """The candidates that are in no larger one; for closed sets, in no larger one with the same count.

    They are counted like any itemsets, with themselves as the baskets.
    """
    workspace, packed = search.workspace, search.job.baskets.packed
    if not _maximal(search) and packed is not None and not packed.listed:
        return candidates  # each group was one class, which saw all of its items
    realm = literal(0) if _maximal(search) else column("n")
    numbered = workspace.table("candidates", query("condensed/numbered", candidates=candidates, realm=realm))
    if not numbered.rows:
        return candidates
    codes = workspace.table("codes", query("condensed/codes", numbered=numbered))
    ranked = workspace.table("ranked", query("condensed/ranked", numbered=numbered, codes=codes))
    smaller = workspace.table("smaller", query("condensed/smaller", ranked=ranked, numbered=numbered))
    holders = TrieCounter(workspace, codes, ranked.rows, codes.rows).totals(smaller, ranked)
    return workspace.table(
        "found", query("condensed/alone", numbered=numbered, smaller=smaller, holders=holders)
    )
