"""Agrawal and Srikant's hash tree, held as tables. Baskets descend it one by one."""

from dataclasses import dataclass

from sqlglot import exp

from sqlapriori.templates import Query, Rows, query
from sqlapriori.workspace import Workspace

FANOUT = 1024
LEAF_SIZE = 4


@dataclass(frozen=True)
class HashTree:
    workspace: Workspace
    fanout: int = FANOUT
    leaf_size: int = LEAF_SIZE

    def hits(self, candidates: Rows, size: int, baskets: Rows) -> Query:
        """(t, id) for each basket and each candidate of this size that it holds."""
        workspace, fanout = self.workspace, self.fanout
        placed = query("hash_tree/root", candidates=candidates)
        deepest = 62 // fanout.bit_length()  # a node's number spells out its path
        for depth in range(1, min(size, deepest) + 1):
            placed = query(
                "hash_tree/split", leaves=placed, depth=depth, fanout=fanout, leaf_size=self.leaf_size
            )
        leaves = workspace.table("leaves", placed)
        tree = workspace.table("hash_tree", query("hash_tree/nodes", leaves=leaves))
        (height,) = workspace.fetch_row(query("hash_tree/height", leaves=leaves))

        reached = query("hash_tree/enter", baskets=baskets, size=size, fanout=fanout)
        for depth in range(1, height + 1):
            reached = query(
                "hash_tree/descend", reached=reached, tree=tree, fanout=fanout, still_needed=size - depth
            )
        holds: Query | exp.Expr = exp.true()
        for place in range(1, size + 1):
            holds = query("hash_tree/holds", earlier=holds, place=place)
        return query("hash_tree/hits", reached=reached, leaves=leaves, holds=holds)
