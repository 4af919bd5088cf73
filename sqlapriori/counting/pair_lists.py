"""Pair lists: each basket's list is unnested twice, so only the pairs that occur are counted."""

from dataclasses import dataclass, field
from typing import ClassVar

from sqlglot import exp

from sqlapriori.counting.bitmaps import Costs, bitmaps_for
from sqlapriori.counting.listed import ListedLevel
from sqlapriori.counting.masks import Masks
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.pair_passes import PairPasses, Shape
from sqlapriori.hopeless import CHECK_FROM, refuse_if_hopeless
from sqlapriori.templates import Rows, Table, lookup, query, union_all

WORTH_AN_ESTIMATE = 100_000
"""Candidates in masks from which bitmaps are considered in their place."""
LIKELY_UNMERGED = 0.5
"""The share of a class's rows that is left when equal masks are merged, before that is known."""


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
        passes = PairPasses(self.search, self.level, self.rows, self.shape, self.last_listed)
        pairs, found = list[Rows](), 0
        for counted in passes.listed():
            pairs.append(counted)
            found += counted.rows
            if found > CHECK_FROM:
                self._check_room(pairs, size)
        if self.shape.masked_bits:
            pairs.append(passes.masked())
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
