"""From lines to baskets of ranks and masks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlglot import exp

from sqlapriori.baskets import Baskets, Packed, Profile
from sqlapriori.batches import basket_batches
from sqlapriori.census import Census, take_census
from sqlapriori.filters.constraints import Constraints
from sqlapriori.options import Options
from sqlapriori.progress import Report, silent
from sqlapriori.templates import Query, Rows, Table, column, literal, query, union_all
from sqlapriori.workspace import Workspace

SAMPLE_MARGIN = 4
"""Standard errors by which the sample's number of baskets is lowered."""


@dataclass(frozen=True)
class Packing:
    """Which items a basket holds as bits. By default none: every item is in its list."""

    width: int = 0
    dense_run: float = 0.0
    """Nine items leave the lists if a basket holds this many of them on average..."""
    worth_a_run: float = 0.0
    """...and that number times the lines is at least this, about the pairs that it saves."""


class _Figures(NamedTuple):
    n_baskets: int
    empty_baskets: int
    median_size: int
    largest_size: int
    has_repeats: bool
    misjudged: bool
    min_count: int
    entries: int
    listed: int
    masked: int


def encode(workspace: Workspace, constraints: Constraints, options: Options) -> tuple[Baskets, Profile]:
    """The baskets at the thresholds of `options`, with every item in the lists."""
    return Encoder(workspace, take_census(workspace, constraints), options, Packing()).encode()


@dataclass(frozen=True)
class Encoder:
    workspace: Workspace
    census: Census
    options: Options
    packing: Packing
    report: Report = silent

    def encode(self, floors: Rows | None = None, *, exact: bool = False) -> tuple[Baskets, Profile]:
        """One pass over the lines. `floors` (grp, lowest) raises the user's thresholds."""
        workspace, census = self.workspace, self.census
        floors = floors or query("encode/no_floors", keys=census.keys)
        codes = self._codes(floors, 1 if exact else census.sample_step)
        batches, parts = basket_batches(workspace, census), list[Rows]()
        for done, batch in enumerate(batches):
            self.report("Reading the baskets", 0.1 + 0.2 * done / len(batches))
            parts.append(self._pack(codes, batch))
        packed = union_all(parts)
        sizes = workspace.table("sizes", query("encode/sizes", packed=packed, codes=codes))
        groups = workspace.table(
            "groups",
            query(
                "encode/groups",
                keys=census.keys,
                sizes=sizes,
                floors=floors,
                threshold=self.threshold,
                by=census.by,
            ),
        )
        figures = _Figures(
            *workspace.fetch_row(query("encode/profile", sizes=sizes, codes=codes, groups=groups))
        )
        if figures.misjudged and not exact:
            return self.encode(floors, exact=True)
        counted = _recounted(codes, packed) if figures.has_repeats else codes
        items = workspace.table("items", query("encode/items", codes=counted, groups=groups))
        stored = Packed(packed, figures.n_baskets, figures.entries, figures.listed, figures.masked)
        baskets = Baskets(groups, items, _horizontal(stored, items), figures.min_count, stored)
        return baskets, Profile(*figures[:4], census.rows_without_tid, self._commonest(items))

    @property
    def threshold(self) -> Query:
        """A group's threshold, as an expression over `n_baskets` and `lowest`."""
        share = self.options.min_support or 0.0
        # In a small group a share would make every subset of a single basket frequent.
        least = 2 if share and self.census.by else 1
        return query("encode/threshold", share=share, min_count=max(least, self.options.min_count or 1))

    def _codes(self, floors: Rows, step: int) -> Table:
        census = self.census
        codes = query(
            "encode/codes",
            keys=census.keys,
            counts=census.counts,
            allowed=census.allowed,
            counts_in_group=census.same_group("counts", "keys"),
            sample=census.sample if step == census.sample_step else census.sampled(step),
            sample_in_group=census.same_group("sample", "keys"),
            every=step,
            margin=SAMPLE_MARGIN if step > 1 else 0,
            floors=floors,
            threshold=self.threshold,
            **vars(self.packing),
        )
        return self.workspace.table("codes", codes)

    def _pack(self, codes: Table, lines: Rows) -> Table:
        census = self.census
        # Plain equality lets DuckDB look integer items up in an array.
        equal = exp.NullSafeEQ if census.has_gaps else exp.EQ
        same_item = equal(this=column("item", "lines"), expression=column("item", "codes"))
        pack = query(
            "encode/pack",
            lines=lines,
            codes=codes,
            same_item=exp.and_(same_item, census.same_group("lines", "codes")),
            distinct_ranks=query("encode/distinct_ranks"),
            grouping=[column("grp", "codes")] if census.by else [],
            group=column("grp") if census.by else literal(0),
        )
        return self.workspace.table("baskets", pack)

    def _commonest(self, items: Table) -> Rows:
        census = self.census
        if items.rows and not census.by:
            return query("encode/commonest", items=items)
        # With nothing frequent the summary states the best support, so no item may be overlooked.
        most = 10 if items.rows else census.counts.rows
        return self.workspace.table(
            "commonest",
            query(
                "encode/baskets_per_item", lines=census.lines, counts=census.counts, by=census.by, most=most
            ),
        )


def holding_any(workspace: Workspace, baskets: Baskets, wanted: Table) -> Baskets:
    """Only the baskets that hold a wanted item, and the items that are frequent in them alone."""
    assert baskets.packed is not None
    holders = workspace.table(
        "holders", query("encode/holders", packed=baskets.packed.rows, items=baskets.items, wanted=wanted)
    )
    counted = _recounted(query("encode/as_codes", items=baskets.items), holders)
    items = workspace.table("items", query("encode/items", codes=counted, groups=baskets.groups))
    packed = replace(
        baskets.packed,
        rows=holders,
        n_rows=holders.rows,
        entries=baskets.packed.entries * holders.rows // max(baskets.packed.n_rows, 1),
    )
    return replace(baskets, items=items, horizontal=_horizontal(packed, items), packed=packed)


def _recounted(codes: Rows, packed: Rows) -> Rows:
    return query("encode/recount", codes=codes, packed=packed, every_bit=query("masks/every_bit", width=63))


def _horizontal(packed: Packed, items: Table) -> Rows:
    return query("encode/horizontal" if packed.masked else "encode/listed", packed=packed.rows, items=items)
