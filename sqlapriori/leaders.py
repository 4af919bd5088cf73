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
    _waiting: list[Rows] = field(default_factory=list, init=False)

    def note(self, members: Rows, size: int) -> None:
        """Take in a level of a run in which every itemset competes, as `Method.members` gives it."""
        if size >= self.goal.min_size:
            self._waiting.append(query("top_k/counted", members=members))

    def foresee(self, members: Rows | None) -> Rows:
        """`bars`, from the levels that were noted and from what these members promise of the next ones."""
        parts, self._waiting = self._waiting, []
        if members is not None:
            parts.append(query("top_k/promised", members=members))
        self._rank([*parts, *([query("top_k/earlier", best=self.best), self._settled] if self.best else [])])
        return self.bars

    def finish(self, itemsets: Rows) -> None:
        """Let all the (grp, items, n) rows of a run compete, in place of what was noted of them."""
        self._waiting = []
        self._rank([self._contenders(itemsets, None), *([self._settled] if self.best else [])])

    def enter(self, itemsets: Rows, size: int) -> Rows:
        """Let a level's (grp, items, n, ...) rows compete, and give those that reach the new threshold."""
        if size >= self.goal.min_size or self.best is None:
            earlier = [query("top_k/earlier", best=self.best)] if self.best else []
            self._rank([self._contenders(itemsets, size), *earlier])
        return self.above(itemsets)

    def above(self, itemsets: Rows) -> Rows:
        return query("top_k/above", itemsets=itemsets, bars=self.bars)

    @property
    def bars(self) -> Rows:
        """(grp, bar) for the groups that have k itemsets."""
        return query("top_k/bars", best=self.best, k=self.goal.k, most=self.goal.most)

    @property
    def _settled(self) -> Rows:
        return query("top_k/settled", bars=self.bars, many=max(self.goal.k, min(self.goal.most + 1, 2**40)))

    def _rank(self, parts: list[Rows]) -> None:
        self.best = self.workspace.table("best", query("top_k/best", parts=union_all(parts), k=self.goal.k))

    def _contenders(self, itemsets: Rows, size: int | None) -> Rows:
        if self.constraints.rejects or size is None:
            columns = [column("grp"), column("items"), column("n")]
            itemsets = self.constraints.accept(query("common/project", columns=columns, source=itemsets))
        # A known size spares decoding the lists.
        length = exp.ArraySize(this=column("items")) if size is None else exp.convert(size)
        return query("top_k/contenders", itemsets=itemsets, large_enough=length >= self.goal.min_size)
