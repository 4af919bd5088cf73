"""Pair lists: each basket's list is unnested twice, so only the pairs that occur are counted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import ClassVar, NamedTuple

from sqlglot import exp

from sqlapriori.candidates.tidsets import WORD
from sqlapriori.counting.bitmaps import Costs, bitmaps_for
from sqlapriori.counting.lanes import Lanes
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.masks import Masks
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.search import Search
from sqlapriori.hopeless import CHECK_FROM, refuse_if_hopeless
from sqlapriori.templates import Rows, Table, column, literal, lookup, query, select_tree, union_all

WORTH_AN_ARRAY = 1.0
"""Pairs per counter from which filling and reading an array costs less than hashing."""
WORTH_A_PASS = 2_000_000
"""Pairs from which an array repays a pass of its own over the lists."""
WORTH_AN_ESTIMATE = 100_000
"""Candidates in masks from which bitmaps are considered in their place."""
LIKELY_UNMERGED = 0.5
"""The share of a class's rows that is left when equal masks are merged, before that is known."""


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


@dataclass
class PairLists(ListedLevel):
    """Classes of any width. This extends their listed members; `Masks` extends the others.

    At first `level` holds the members, with an `id`, a `bit` and whether they are `listed`.
    """

    rows: Rows
    """(tid, mask, ranks): the lists hold members' ids, which tell the class."""
    shape: Shape
    last_listed: int
    """No list holds a higher id."""
    name: str = field(default="pair_lists", init=False)

    least = 2
    """The fewest members of a class that is worth following."""
    masks: ClassVar[type[Masks]] = Masks

    def __post_init__(self) -> None:
        self.rows = union_all(
            self.search.for_each_thread(self.rows, "tid", self.shape.n_rows, self.shape.pairs)
        )

    def count(self, size: int) -> Tally:
        pairs, found = list[Rows](), 0
        for counted in self._listed_pairs():
            pairs.append(counted)
            found += counted.rows
            if found > CHECK_FROM:
                self._check_room(pairs, size)
        if self.shape.masked_bits:
            pairs.append(self._masked_pairs())
        frequent = query("pair_lists/frequent", pairs=union_all(pairs), members=self.level)
        return self._store(frequent, self.shape.candidates)

    def _check_room(self, pairs: list[Rows], size: int) -> None:
        """Refuse a hopeless run on the pairs so far, since all of them could take long."""
        job = self.search.job
        frequent = query("pair_lists/frequent", pairs=union_all(pairs), members=self.level)
        held = job.found + job.workspace.count(frequent)
        if self.search.lists_everything and not job.leaders:
            refuse_if_hopeless(job, query("auto/members", level=frequent), size, held)
        job.check_room(held, size)

    def _listed_pairs(self) -> Iterator[Table]:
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
        last_rare = workspace.fetch_row(query("pair_lists/rare", members=self.level, most=most))[0]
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

    def _masked_pairs(self) -> Rows:
        shape, workspace = self.shape, self.search.workspace
        lanes = Lanes(shape.masked_bits, shape.commonest)
        summing = lanes.summing("mask", workspace.engine.dialect)
        sums = workspace.table(
            "lanes", query("pair_lists/lanes", rows=self.rows, masked_bits=lanes.bits, **summing)
        )
        return query(
            "pair_lists/masked_pairs", lanes=sums, members=self.level, lowest=lanes.lowest, lane=lanes.count
        )

    def successors(self, size: int) -> list[Method]:
        search, workspace = self.search, self.search.workspace
        routed = query("pair_lists/members", level=self.level, least=self.least, every_bit=search.every_bit)
        members = workspace.table("members", routed)
        if not members.rows:
            return []
        n_new, n_listed, candidates, widest = workspace.fetch_row(query("pair_lists/routes", members=members))
        classes = query("pair_lists/classes", members=members, least=self.least)
        newcomers: Rows = query("pair_lists/no_newcomers")
        if n_new:
            new = query("pair_lists/new_members", members=members)
            newcomers = workspace.table(
                "newcomers",
                query(
                    "pair_lists/newcomers",
                    rows=self.rows,
                    new=lookup(new),
                    ranks=query("pair_lists/still_listed") if n_listed else exp.null(),
                    classes=lookup(query("pair_lists/heads", new=new)),
                ),
            )
        if candidates >= WORTH_AN_ESTIMATE and (bitmaps := self._for_all_classes(members, newcomers)):
            return [bitmaps]
        following: list[Method] = []
        if widest >= self.least:
            offset = search.add_bases(members, self.shape.last_id + 1, self.least)
            masks = query(
                "pair_lists/masks",
                rows=self.rows,
                classes=lookup(classes),
                newcomers=newcomers,
                offset=offset,
                least=self.least,
            )
            rest = workspace.table("rest", masks)
            following.append(self.masks.of_classes(search, rest, members, offset, candidates, widest))
        if n_listed:
            rows = query("pair_lists/rows", newcomers=newcomers)
            following.append(self._for_wide_classes(rows, members))
        return following

    def _for_all_classes(self, members: Table, newcomers: Rows) -> Method | None:
        classes = lookup(query("pair_lists/classes", members=members, least=1))
        rows = query("pair_lists/inheriting", rows=self.rows, classes=classes)
        if isinstance(newcomers, Table):
            rows = query("pair_lists/with_newcomers", inheriting=rows, newcomers=newcomers)
        return self._bitmaps(rows, members, members.rows + 1, narrow_too=True)

    def _for_wide_classes(self, rows: Rows, members: Table) -> Method:
        wide = query("bitmaps/wide", members=members)
        return self._bitmaps(rows, wide, members.rows + 1, narrow_too=False) or type(self)(
            self.search, members, rows, Shape.of(self.search, rows, members), members.rows
        )

    def _bitmaps(self, rows: Rows, members: Rows, n_ids: int, *, narrow_too: bool) -> Method | None:
        search = self.search
        if search.plan.method is not None or search.job.options.needs_supersets:
            return None
        costs = Costs.of(search, members)
        if not costs.favour_bitmaps(LIKELY_UNMERGED if narrow_too else 1.0):
            return None
        return bitmaps_for(search, rows, members, n_ids, costs.longest, all_lead=narrow_too)
