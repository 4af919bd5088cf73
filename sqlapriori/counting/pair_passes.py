"""The passes over the lists that count one level's pairs, each within the memory budget."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from sqlglot import exp

from sqlapriori.candidates.tidsets import WORD
from sqlapriori.counting.lanes import Lanes
from sqlapriori.counting.search import Search
from sqlapriori.templates import Rows, Table, column, literal, query, select_tree

WORTH_AN_ARRAY = 1.0
"""Pairs per counter from which filling and reading an array costs less than hashing."""
WORTH_A_PASS = 2_000_000
"""Pairs from which an array repays a pass of its own over the lists."""


class Shape(NamedTuple):
    """See sql/pair_lists/shape.sql."""

    n_rows: int
    entries: int
    pairs: int
    candidates: int
    min_count: int
    commonest: int
    first_id: int
    last_id: int
    widest: int
    dense_from: int
    sparse_pairs: int
    masked_bits: int

    @property
    def partners(self) -> float:
        """How many others a member shares its list with, on average."""
        return 2 * self.pairs / max(self.entries, 1)

    @classmethod
    def of(cls, search: Search, rows: Rows, members: Rows) -> "Shape":
        shape = query("pair_lists/shape", rows=rows, members=members, worth_an_array=WORTH_AN_ARRAY)
        return cls(*search.workspace.fetch_row(shape))


@dataclass(frozen=True)
class PairPasses:
    """Each gives (a, b, n) rows, by the members' ids. The fields are those of `PairLists`."""

    search: Search
    members: Rows
    rows: Rows
    shape: Shape
    last_listed: int

    def listed(self) -> Iterator[Table]:
        """Common members in arrays, a range at a time, and the others in hash tables of bounded size."""
        shape, plan, engine = self.shape, self.search.plan, self.search.workspace.engine
        slots = plan.slot_budget(engine)
        first = shape.first_id
        if sifted := self._suspects():
            suspects, last_rare = sifted
            entries = self.search.workspace.fetch_row(query("pair_lists/entries", suspects=suspects))[0]
            if (
                entries < suspects.rows * shape.min_count + shape.entries // 8
            ):  # else it sifted out too little
                chosen = select_tree(query("pair_lists/suspected", suspects=suspects), engine.dialect)
                yield from self._hashed(first, last_rare, entries * shape.partners, chosen)
                first = last_rare + 1
        low = max(first, shape.dense_from)
        if engine.is_distributed or (shape.sparse_pairs and shape.pairs - shape.sparse_pairs < WORTH_A_PASS):
            low = shape.last_id + 1
        if low > first:
            yield from self._hashed(
                first, low - 1, shape.pairs if low > shape.last_id else shape.sparse_pairs, exp.true()
            )
        while low <= shape.last_id:
            high = min(shape.last_id, low + max(slots // self._span(low), 1) - 1)
            yield self._count_range(low, high, exp.true(), in_array=self._span(low) <= slots)
            low = high + 1

    def _suspects(self) -> tuple[Table, int] | None:
        """If rare members would take several passes: those that may be in a frequent pair, and the last."""
        shape, workspace = self.shape, self.search.workspace
        budget = self.search.plan.slot_budget(workspace.engine)
        if workspace.engine.is_distributed or shape.pairs < 4 * budget:
            return None
        # By chance alone, the buckets of a member this rare stay at about half the threshold.
        most = int(shape.min_count * WORD / (2 * shape.partners))
        last_rare = workspace.fetch_row(query("pair_lists/rare", members=self.members, most=most))[0]
        if (last_rare - shape.first_id) * shape.widest < 3 * budget:
            return None
        lanes = Lanes(2**WORD - 1, most)
        suspects = query(
            "pair_lists/suspects",
            rows=self.rows,
            low=shape.first_id,
            high=last_rare,
            min_count=shape.min_count,
            lane=lanes.count,
            **lanes.summing("marks", workspace.engine.dialect),
        )
        return workspace.table("suspects", suspects), last_rare

    def _hashed(self, low: int, high: int, pairs: float, chosen: exp.Expr) -> Iterator[Table]:
        budget = self.search.plan.row_budget(self.search.workspace.engine)
        parts = min(ceil(min(pairs, self.shape.candidates) / budget), high + 1 - low) or 1
        for part in range(parts):
            in_part = exp.and_(chosen, (column("a") % parts).eq(part)) if parts > 1 else chosen
            yield self._count_range(low, high, in_part, in_array=False)

    def _span(self, low: int) -> int:
        return min(self.shape.widest, self.shape.last_id - low) + 1

    def _count_range(self, low: int, high: int, in_part: exp.Expr, *, in_array: bool) -> Table:
        span = self._span(low)
        slots = (high - low + 1) * span
        pairs = query(
            "pair_lists/pairs",
            rows=self.rows,
            low=low,
            high=high,
            in_part=in_part,
            # The lists may still hold members that were dropped, also beyond the span.
            in_span=exp.true() if span > self.last_listed - low else column("b") - column("a") < span,
            span=span,
            stride=exp.cast(literal(span - 1), exp.DType.INT if slots < 2**30 else exp.DType.BIGINT),
            slots=slots,
            min_count=self.shape.min_count,
        )
        return self.search.workspace.table("pairs", pairs, array_slots=slots if in_array else 0)

    def masked(self) -> Rows:
        """The pairs of a listed member and one that only the masks hold."""
        shape, workspace = self.shape, self.search.workspace
        lanes = Lanes(shape.masked_bits, shape.commonest)
        summing = lanes.summing("mask", workspace.engine.dialect)
        sums = workspace.table(
            "lanes", query("pair_lists/lanes", rows=self.rows, masked_bits=lanes.bits, **summing)
        )
        return query(
            "pair_lists/masked_pairs", lanes=sums, members=self.members, lowest=lanes.lowest, lane=lanes.count
        )
