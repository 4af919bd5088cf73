"""The settings of `auto`, and the budgets and costs by which it chooses."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from sqlapriori.encode import Packing
from sqlapriori.engines.base import Engine
from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.options import check_choice, check_count

METHODS = ("pair_lists", "masks", "bitmaps")
WORD = 63


@dataclass(frozen=True)
class Plan:
    """`algorithm_options` for `auto`. None of them changes the answer."""

    method: str | None = None
    """Use this method wherever it can count, whatever it costs."""
    width: int = WORD
    """Bits in a mask."""
    batch_rows: int | None = None
    """The most rows that one step may build. By default it follows from the engine's memory."""

    @classmethod
    def from_options(cls, given: Mapping[str, Any] | None) -> "Plan":
        names = [setting.name for setting in fields(cls)]
        for name in given or {}:
            if name not in names:
                raise UsageError(f"algorithm='auto' has no option {name!r}. {did_you_mean(str(name), names)}")
        plan = cls(**(given or {}))
        if plan.method is not None:
            check_choice("method", plan.method, METHODS)
        if check_count("width", plan.width) > WORD:
            raise UsageError(f"width must be at most {WORD}, not {plan.width}.")
        if plan.batch_rows is not None:
            check_count("batch_rows", plan.batch_rows)
        return plan

    @property
    def bits(self) -> int:
        return 0 if self.method == "pair_lists" else int(self.width)

    @property
    def packing(self) -> Packing:
        if self.method == "masks":
            return Packing(self.bits)
        return Packing(self.bits, dense_run=0.75, worth_a_run=2e6)

    def row_budget(self, engine: Engine) -> int:
        """Rows that a hash table may hold. More memory than this needs would not make it faster."""
        if self.batch_rows is not None:
            return int(self.batch_rows)
        return engine.threads * min(1_500_000, engine.memory // (400 * engine.threads))

    def slot_budget(self, engine: Engine) -> int:
        """Counters in one array. Each thread has its own, outside of the engine's memory limit."""
        affordable = max(engine.memory // (200 * engine.threads), 2)
        return min(2**21, 1 << affordable.bit_length() - 1, self.batch_rows or 2**21) - 1
