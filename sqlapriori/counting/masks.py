"""Merged masks: AprioriTid's table as (prefix, mask of the extensions present, weight)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil, comb
from typing import Self

from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, named, query, union_all

_KEYS = (named(column("base", "nodes"), "major"), named(column("chosen"), "minor"))


@dataclass
class Masks:
    """Classes of at most one word's width. Their descendants keep the same bits.

    An itemset is a `base`, the class in which its bits got their meaning, and a mask within it.
    """

    search: Search
    rest: Rows
    """(base, prefix, mask, weight)"""
    level: Rows
    """(base, prefix, bit, n, min_count, perfect, later): the members."""
    candidates: int
    reach: int
    """At most how many rows the next level's masks have."""
    leads: Rows | None = None
    """The members to extend, if not all."""
    name: str = field(default="masks", init=False)
    _counted: Table = field(init=False, repr=False)

    folder = "masks"
    """Where in sql/ the queries on these tables are."""

    @classmethod
    def of_classes(
        cls, search: Search, rest: Table, members: Rows, offset: int, candidates: int, widest: int
    ) -> Self:
        level = query("masks/first", members=members, offset=offset)
        return cls(search, rest, level, candidates, rest.rows * widest)

    @classmethod
    def merged(cls, several: Sequence["Masks"]) -> Self:
        return cls(
            several[0].search,
            union_all(query(f"{cls.folder}/rest", rest=each.rest) for each in several),
            union_all(query(f"{cls.folder}/leads", level=each.level) for each in several),
            sum(each.candidates for each in several),
            sum(each.reach for each in several),
        )

    def shares(self) -> list[Self]:
        workspace = self.search.workspace
        budget = self.search.plan.row_budget(workspace.engine)
        if self.reach <= budget or self.leads is not None:
            return []
        reach = min(self.reach, workspace.fetch_row(query("masks/reach", rest=self.rest))[0])
        parts = min(ceil(reach / (2 * budget)), self.candidates)  # most rows merge with another
        if parts <= 1:
            return []
        return [
            replace(
                self,
                leads=query("masks/share", level=self.level, parts=parts, part=part),
                candidates=(self.candidates + part) // parts,
            )
            for part in range(parts)
        ]

    def count(self, size: int) -> Tally:
        self.rest = self.search.workspace.table(
            "rest", query("masks/project", rest=self.rest, level=self.leads or self.level)
        )
        count = query("masks/count", rest=self.rest, level=self.level, skip_perfect=self.search.skips_perfect)
        return self._store(count, self.candidates)

    def raise_to(self, bars: Rows) -> Tally:
        return self._store(query("masks/raised", level=self.level, bases=self.search.bases, bars=bars), 0)

    def _store(self, frequent: Rows, candidates: int) -> Tally:
        workspace = self.search.workspace
        self.level = self._counted = workspace.table("level", frequent)
        self.leads, self.candidates, self.reach = None, 0, 0
        larger: Counter[int] = Counter()
        tally = workspace.fetch(query("masks/tally", level=self.level)) if self._counted.rows else []
        for perfect, nodes, next_candidates, reach in tally:
            self.candidates += next_candidates
            self.reach += reach
            larger.update({more: nodes * comb(perfect, more) for more in range(1, perfect + 1)})
        return Tally(candidates, self._counted.rows, self.candidates, larger)

    @property
    def itemsets(self) -> Rows:
        return self.search.decoded(query("masks/nodes", level=self.level), *_KEYS)

    @property
    def members(self) -> Rows:
        search = self.search
        return query("masks/members", level=self.level, bases=search.bases, skip_perfect=search.skips_perfect)

    def keep(self, kept: Rows) -> None:
        self.level = self.search.workspace.table("level", query("masks/keep", level=self.level, kept=kept))

    def harvest(self) -> None:
        self.search.add_nodes(query("masks/nodes", level=self.level), self._counted.rows)

    def successors(self, size: int) -> list[Method]:
        return [self] if self.candidates else []
