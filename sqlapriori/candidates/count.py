"""Counts any table of candidates in one scan: blocks of baskets descend the candidates' prefix trie."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from sqlapriori.baskets import Baskets
from sqlapriori.candidates.scan import lines_of
from sqlapriori.candidates.steps import of_sizes, with_counts
from sqlapriori.candidates.tidsets import TidSets
from sqlapriori.templates import Rows, Table, query, union_all
from sqlapriori.workspace import Workspace

MEMORY_SHARE = 0.2
"""Of the engine's memory, for one working table."""


class Layer(NamedTuple):
    depth: int
    nodes: int
    parents: int
    inner_candidates: int
    reach: float


@dataclass(frozen=True)
class TrieCounter:
    """Counts itemsets that are given as sorted lists of ranks."""

    workspace: Workspace
    items: Table
    """(r, n): the counts only guide the plan."""
    n_baskets: int
    n_ranks: int

    @classmethod
    def over(cls, workspace: Workspace, baskets: Baskets) -> "TrieCounter":
        extent = query("candidates/extent", groups=baskets.groups, items=baskets.items)
        return cls(workspace, baskets.items, *workspace.fetch_row(extent))

    def count(self, candidates: Rows, baskets: Rows) -> Rows:
        """The candidates' rows with a column `n`."""
        return with_counts(candidates, self.totals(candidates, baskets), by_ranks=True)

    def totals(self, candidates: Rows, baskets: Rows) -> Rows:
        """(ranks, n) for each distinct candidate, of any size, over (t, ranks) rows that are read once."""
        workspace = self.workspace
        trie = self._trie(candidates)
        layers = [Layer(*row) for row in workspace.fetch(query("trie/shape", trie=trie, items=self.items))]
        reach = sum(layer.nodes * layer.reach for layer in layers) / max(trie.rows, 1)
        tidsets = TidSets.suited_to(self.n_ranks, self.n_baskets, reach)
        singles = workspace.table("blocks", tidsets.of_items(lines_of(baskets), trie))
        parts = self._parts(tidsets, layers)
        counts: list[Rows] = [tidsets.count(singles)]
        for part in range(parts):
            roots = query("trie/roots", singles=singles, n_ranks=self.n_ranks, parts=parts, part=part)
            counts += self._descend(tidsets, trie, layers, roots, singles)
            if part < parts - 1:
                counts = [workspace.table("counts", query("trie/sums", counts=union_all(counts)))]
        return query("trie/totals", trie=trie, total=query("trie/sums", counts=union_all(counts)))

    def hits(self, candidates: Rows, size: int, baskets: Rows) -> Rows:
        """(t, id) for each basket and each candidate that it holds, all of this size."""
        trie, tidsets = self._trie(candidates), TidSets(self.n_ranks, width=1)
        held = singles = self.workspace.table("blocks", tidsets.of_items(lines_of(baskets), trie))
        for depth in range(2, size + 1):
            nodes = query("trie/layer", trie=trie, depth=depth, has_children=depth < size)
            held = self.workspace.table("reached", tidsets.occupied(tidsets.intersect(held, nodes, singles)))
        return query("trie/hits", reached=held, trie=trie, candidates=candidates, n_ranks=self.n_ranks)

    def _trie(self, candidates: Rows) -> Table:
        prefixes = query("trie/prefixes", candidates=candidates, n_ranks=self.n_ranks)
        return self.workspace.table(
            "trie", query("trie/nodes", prefixes=self.workspace.table("prefixes", prefixes))
        )

    def _parts(self, tidsets: TidSets, layers: list[Layer]) -> int:
        """In how many parts the blocks descend, so that one depth's bitmaps fit in memory."""
        blocks = self.n_baskets // tidsets.block_size + 1
        rows = max((layer.parents * min(layer.reach, blocks) for layer in layers[1:]), default=0)
        budget = self.workspace.engine.memory * MEMORY_SHARE
        return max(1, min(blocks, ceil(rows * tidsets.row_bytes / budget)))

    def _descend(
        self, tidsets: TidSets, trie: Table, layers: list[Layer], held: Rows, singles: Table
    ) -> Iterator[Table]:
        for layer in layers[1:]:
            leaves, parents = (
                tidsets.intersect(
                    held, query("trie/layer", trie=trie, depth=layer.depth, has_children=inner), singles
                )
                for inner in (False, True)
            )
            reached: list[Rows] = [leaves] if layer.nodes > layer.parents else []
            if layer.parents:
                held = self.workspace.table("reached", tidsets.occupied(parents))
                reached += [held] if layer.inner_candidates else []
            if reached:
                yield self.workspace.table("counts", union_all(map(tidsets.count, reached)))


def count_itemsets(workspace: Workspace, baskets: Baskets, itemsets: Rows) -> Table:
    """(grp, items, n) for each distinct (grp, items) row, of any size.

    A set counts 0 when one of its items is not in `baskets.items`. The empty set counts every basket.
    """
    listed = workspace.table("itemsets", query("candidates/distinct", itemsets=itemsets))
    ranked = workspace.table("ranked", query("candidates/ranked", itemsets=listed, items=baskets.items))
    counts = TrieCounter.over(workspace, baskets).totals(
        of_sizes(ranked, 2),
        query("candidates/numbered", horizontal=baskets.horizontal),
    )
    return workspace.table(
        "counted",
        query(
            "candidates/itemset_counts", itemsets=listed, groups=baskets.groups, ranked=ranked, counts=counts
        ),
    )
