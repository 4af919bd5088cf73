"""The settings of `auto`, and the budgets and costs by which it chooses."""

from dataclasses import dataclass

from sqlapriori.algorithms.settings import check_counts
from sqlapriori.candidates.tidsets import WORD
from sqlapriori.encode import Packing
from sqlapriori.engines.base import Engine
from sqlapriori.errors import UsageError
from sqlapriori.options import check_choice

METHODS = ("pair_lists", "masks", "bitmaps")
_UNBOUNDED = 2**62


@dataclass(frozen=True)
class Plan:
    """`algorithm_options` for `auto`. None of them changes the answer."""

    method: str | None = None
    """Use this method wherever it can count, whatever it costs."""
    width: int = WORD
    """Bits in a mask."""
    batch_rows: int | None = None
    """The most rows that one step may build. By default it follows from the engine's memory."""

    def __post_init__(self) -> None:
        if self.method is not None:
            check_choice("method", self.method, METHODS)
        check_counts(self, width=1, batch_rows=1)
        if self.width > WORD:
            raise UsageError(f"width must be at most {WORD}, not {self.width}.")

    @property
    def bits(self) -> int:
        return 0 if self.method == "pair_lists" else self.width

    @property
    def packing(self) -> Packing:
        if self.method == "masks":
            return Packing(self.bits)
        return Packing(self.bits, dense_run=0.25, worth_a_run=2e6)

    def row_budget(self, engine: Engine) -> int:
        """Rows that a hash table may hold. More memory than this needs would not make it faster."""
        if self.batch_rows is not None:
            return self.batch_rows
        if engine.is_distributed:
            return _UNBOUNDED
        return engine.threads * min(1_500_000, engine.memory // (400 * engine.threads))

    def slot_budget(self, engine: Engine) -> int:
        """Counters in one array. Each thread has its own, outside of the engine's memory limit."""
        if engine.is_distributed and self.batch_rows is None:
            return _UNBOUNDED
        affordable = max(engine.memory // (200 * engine.threads), 2)
        return min(2**21, 1 << affordable.bit_length() - 1, self.batch_rows or 2**21) - 1
