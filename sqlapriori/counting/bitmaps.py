"""Tid bitmaps: the vertical layout, counted with AND and bit_count."""

from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from typing import NamedTuple, Self

from sqlapriori.candidates.tidsets import WORD, TidSets
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, lookup, named, query, union_all

SHORT_WORDS = 32
"""A bitmap of up to this many words is one row."""
BLOCK_WORDS = 16
DEEP = 9
"""From itemsets of this size on, masks gain more by merging than bitmaps do by their speed."""

# Nanoseconds, roughly.
_A_WORD, _A_PAIR, _AN_ENTRY = 5, 25, 15
_MORE_STATEMENTS = 100_000_000  # long bitmaps take twice as many a level as masks do


class Costs(NamedTuple):
    """See sql/bitmaps/costs.sql."""

    longest: int
    entries: float
    pairs: float
    words: float
    depth: int

    @classmethod
    def of(cls, search: Search, members: Rows) -> "Costs":
        return cls(*search.workspace.fetch_row(query("bitmaps/costs", members=members)))

    def favour_bitmaps(self, unmerged: float = 1.0) -> bool:
        """`unmerged` is the share of the rows left by merging equal masks, which happens twice for pairs."""
        bitmaps = self.words * _A_WORD + self.entries * _AN_ENTRY
        if self.longest > SHORT_WORDS * WORD:
            bitmaps += _MORE_STATEMENTS
        return bitmaps < self.pairs * unmerged**2 * _A_PAIR and self.depth < DEEP


def bitmaps_for(
    search: Search, rows: Rows, members: Rows, n_ids: int, longest: int, *, all_lead: bool
) -> Method | None:
    """Bitmaps from the layout of `PairLists`. Unless `all_lead`, only the listed members are extended.

    `None` if they are long and their pairs turn out to be so close that a deep lattice must follow.
    """
    workspace, words = search.workspace, ceil(max(longest, 1) / WORD)
    tidsets = TidSets(
        n_ids, words if words <= SHORT_WORDS and search.plan.batch_rows is None else min(words, BLOCK_WORDS)
    )
    masked = lookup(query("bitmaps/masked", members=members))
    lines = query("bitmaps/lines", rows=rows, masked=masked, longest=longest)
    wanted = query("common/project", columns=[named(column("id"), "r")], source=members)
    singles = workspace.table("bitmaps", tidsets.of_items(lines, lookup(wanted)))
    level = query("bitmaps/first", members=members, all_lead=all_lead)
    if words <= SHORT_WORDS and search.plan.batch_rows is None:
        first = query("bitmaps/short_first", level=level, singles=singles, words=tidsets.columns)
        return ShortBitmaps.of(search, workspace.table("level", first), tidsets)
    method = Bitmaps(search, level, tidsets, singles, ceil(words / tidsets.width), n_ids, singles)
    return method if search.plan.method == "bitmaps" or not method.look_deep() else None


@dataclass
class ShortBitmaps(ListedLevel):
    """For few baskets: each row of `level` holds its itemset's bitmap."""

    tidsets: TidSets
    n_rows: int
    candidates: int
    name: str = field(default="bitmaps", init=False)

    @classmethod
    def of(cls, search: Search, level: Rows, tidsets: TidSets) -> Self:
        workspace = search.workspace
        (candidates,) = workspace.fetch_row(query("bitmaps/short_candidates", level=level))
        return cls(search, level, tidsets, workspace.count(level), candidates)

    def shares(self) -> list[Self]:
        parts = ceil(self.candidates / self.search.plan.row_budget(self.search.workspace.engine))
        share = partial(query, "bitmaps/share", level=self.level, names=self.tidsets.columns, parts=parts)
        return [
            replace(self, level=share(part=part), candidates=(self.candidates + part) // parts)
            for part in range(parts if parts > 1 else 0)
        ]

    def count(self, size: int) -> Tally:
        tidsets, level = self.tidsets, self.level
        tails = query(
            "common/project", columns=[*map(column, ("class", "r", "item")), *tidsets.columns], source=level
        )
        joined = partial(
            query,
            "bitmaps/short_next",
            tails=tails,
            words=tidsets.in_both("head", "tail"),
            names=tidsets.columns,
            bits=tidsets.bits,
        )
        heads = self.search.for_each_thread(level, "node", self.n_rows, self.candidates)
        parts = union_all(joined(level=part) for part in heads)
        gathered = query("bitmaps/short_gathered", parts=parts) if len(heads) > 1 else parts
        frequent = query("bitmaps/short_numbered", level=gathered)
        limit = self.search.job.options.max_results
        if limit is not None and self.candidates > limit:  # one more is enough to refuse the run
            frequent = query("bitmaps/at_most", level=frequent, rows=limit + 1)
        return self._store(frequent, self.candidates)

    def successors(self, size: int) -> list[Method]:
        following = self.of(self.search, self.level, self.tidsets)
        return [following] if following.candidates else []


@dataclass
class Bitmaps(ListedLevel):
    """For many baskets. A candidate costs the same whether or not it occurs, so they are pruned first."""

    tidsets: TidSets
    singles: Table
    """The bitmap of each first member."""
    blocks: int
    nodes: int
    """How many node numbers are taken."""
    held: Rows
    """The bitmaps of the last level that was stored."""
    _unstored: list[Table] = field(default_factory=list)
    """(node, parent, r) for each level since: the itemsets that were extended."""
    name: str = field(default="bitmaps", init=False)
    _ahead: Tally | None = None

    def look_deep(self) -> bool:
        """Count the pairs ahead of their turn, and tell whether they prove large itemsets frequent."""
        self._ahead = self.count(2)
        certain = self.search.workspace.fetch(query("auto/certain", members=self.members))
        return any(members >= DEEP for _, members, _, _ in certain)

    def count(self, size: int) -> Tally:
        if (ahead := self._ahead) is not None:
            self._ahead = None
            return ahead
        workspace = self.search.workspace
        candidates = workspace.table("candidates", query("bitmaps/join", level=self.level, offset=self.nodes))
        if self.nodes > self.tidsets.n_ranks:  # the first members are the single items
            heads = query("bitmaps/heads", level=self.level, candidates=candidates)
            self._unstored.append(workspace.table("heads", heads))
        self.nodes += candidates.rows + 1
        frequent = query(
            "bitmaps/frequent",
            counts=self._counts(candidates),
            candidates=candidates,
            level=self.level,
            min_count=self.search.job.baskets.min_count,
        )
        return self._store(frequent, candidates.rows)

    def _counts(self, candidates: Table) -> Rows:
        """(node, n). Bitmaps too large to keep are built anew for each level, some blocks at a time."""
        workspace, tidsets = self.search.workspace, self.tidsets
        largest = max((heads.rows for heads in self._unstored), default=0) * self.blocks * tidsets.row_bytes
        parts = min(ceil(largest / (40 * self.search.plan.row_budget(workspace.engine))), self.blocks)
        if parts <= 1:
            self.held, self._unstored = self._descend(self.held), []
            return tidsets.count(self._extend(self.held, candidates))
        counts: list[Rows] = []
        for part in range(parts):
            some = query("trie/roots", singles=self.held, n_ranks=tidsets.n_ranks, parts=parts, part=part)
            counts.append(tidsets.count(self._extend(self._descend(some), candidates)))
            counts = [workspace.table("counts", query("trie/sums", counts=union_all(counts)))]
        return counts[0]

    def _descend(self, held: Rows) -> Rows:
        for heads in self._unstored:
            held = self.search.workspace.table("bitmaps", self._extend(held, heads))
        return held

    def _extend(self, held: Rows, nodes: Table) -> Rows:
        return self.tidsets.intersect(held, nodes, lookup(self.singles))

    def successors(self, size: int) -> list[Method]:
        return [self]
