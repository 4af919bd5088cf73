"""The k most frequent itemsets so far, and the threshold that they set."""

from dataclasses import dataclass, field

from sqlglot import exp

from sqlapriori.filters.constraints import Constraints
from sqlapriori.templates import Rows, Table, column, query, union_all
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Goal:
    """How many itemsets each group is to give."""

    k: int
    min_size: int
    """Smaller itemsets do not count."""
    most: int = 2**62
    """A tie that brings the number above this is left out."""


@dataclass
class Leaders:
    workspace: Workspace
    constraints: Constraints
    goal: Goal
    best: Table | None = field(default=None, init=False)
    """(grp, n, sets, down_to): see sql/top_k/best.sql."""

    def enter(self, itemsets: Rows, size: int | None = None) -> Rows:
        """Let (grp, items, n, ...) rows compete, and give those that reach the threshold now in force."""
        if size is None or size >= self.goal.min_size or self.best is None:
            parts = [query("top_k/earlier", best=self.best)] if self.best else []
            best = query(
                "top_k/best", parts=union_all([self._contenders(itemsets, size), *parts]), k=self.goal.k
            )
            self.best = self.workspace.table("best", best)
        return self.above(itemsets)

    def above(self, itemsets: Rows) -> Rows:
        return query("top_k/above", itemsets=itemsets, bars=self.bars)

    @property
    def bars(self) -> Rows:
        """(grp, bar) for the groups that have k itemsets."""
        return query("top_k/bars", best=self.best, k=self.goal.k, most=self.goal.most)

    def _contenders(self, itemsets: Rows, size: int | None) -> Rows:
        if self.constraints.rejects or size is None:
            columns = [column("grp"), column("items"), column("n")]
            itemsets = self.constraints.accept(query("common/project", columns=columns, source=itemsets))
        # A known size spares decoding the lists.
        length = exp.ArraySize(this=column("items")) if size is None else exp.convert(size)
        return query("top_k/contenders", itemsets=itemsets, large_enough=length >= self.goal.min_size)
