"""Level 2 has by far the most candidates, so its pairs can be counted without being listed."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlapriori.candidates.tidsets import WIDE, WORD
from sqlapriori.errors import UsageError
from sqlapriori.templates import Query, Rows, query
from sqlapriori.workspace import Workspace

PAIR_METHODS = ("auto", "array", "occurring", "candidates")
_SLOT_BYTES = 50  # for each thread; DuckDB's array is outside its memory limit
_ARRAY_SHARE = 0.5
_SLOTS_PER_LINE = 4  # an emptier array costs more to set up than it saves


class Extent(NamedTuple):
    """The frequent items, in figures."""

    first_rank: int
    last_rank: int
    n_lines: int
    n_pairs: int
    lowest_count: int

    @property
    def slots(self) -> int:
        span = self.last_rank - self.first_rank + 1
        return max(1, span * (span - 1) // 2)


@dataclass(frozen=True)
class PairCounter:
    workspace: Workspace
    extent: Extent
    method: str

    @classmethod
    def choose(cls, workspace: Workspace, extent: Extent, n_baskets: int, wanted: str) -> "PairCounter":
        fits = array_fits(workspace, extent.slots)
        if wanted == "array" and not fits:
            raise UsageError(
                f"A triangular array of {extent.slots:,} pairs does not fit in the engine's memory. "
                "Use algorithm_options={'pairs': 'occurring'}, or raise the threshold."
            )
        if wanted != "auto":
            return cls(workspace, extent, wanted)
        blocks = n_baskets // (WORD * WIDE) + 1
        fewest_occurring = extent.n_lines**2 / (2 * max(n_baskets, 1))
        if extent.n_pairs * blocks <= fewest_occurring / 4:
            return cls(workspace, extent, "candidates")
        dense_enough = extent.slots <= _SLOTS_PER_LINE * extent.n_lines
        return cls(workspace, extent, "array" if fits and dense_enough else "occurring")

    @property
    def name(self) -> str:
        return "triangular array" if self.method == "array" else "occurring pairs"

    @property
    def lists_candidates(self) -> bool:
        """Whether pairs are joined and counted like the candidates of any other level."""
        return self.method == "candidates"

    def count(self, pairs: Rows, singles: Rows, at_least: int | None = None) -> Query:
        """Counted candidates from (a, b, weight) rows. By default, only those that may be frequent."""
        first_rank, slots = self.extent.first_rank, self.extent.slots
        floor = self.extent.lowest_count if at_least is None else at_least
        counts = self.workspace.table(
            "pairs",
            query("pairs/count", pairs=pairs, first_rank=first_rank, slots=slots, at_least=floor),
            array_slots=slots if self.method == "array" else 0,
        )
        return query("pairs/itemsets", counts=counts, singles=singles, first_rank=first_rank)


def pairs_in(baskets: Rows) -> Query:
    return query("pairs/in_baskets", baskets=baskets)


def array_fits(workspace: Workspace, slots: int) -> bool:
    engine = workspace.engine
    return slots < 2**30 and _SLOT_BYTES * slots * engine.threads <= _ARRAY_SHARE * engine.memory
