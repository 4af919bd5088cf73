"""The arguments of `Itemsets.rules` as plain values, checked before any work starts."""

from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any

from sqlapriori.errors import UsageError
from sqlapriori.options import MAX_RESULTS, as_list, check_count


@dataclass(frozen=True, kw_only=True)
class RuleOptions:
    min_confidence: float = 0.5
    min_lift: float | None = None
    max_antecedent: int | None = None
    max_consequent: int | None = None
    antecedent: Any = None
    consequent: Any = None
    across: str | None = None
    max_results: int | None = MAX_RESULTS

    def __post_init__(self) -> None:
        object.__setattr__(self, "min_confidence", check_number("min_confidence", self.min_confidence, 1))
        if self.min_lift is not None:
            object.__setattr__(self, "min_lift", check_number("min_lift", self.min_lift))
        for name in ("max_antecedent", "max_consequent", "max_results"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, check_count(name, getattr(self, name)))
        for name in ("antecedent", "consequent"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, as_list(getattr(self, name)))
        if not isinstance(self.across, str | None):
            raise UsageError(f"across must name one column of item_info, not {self.across!r}.")

    @property
    def restricts_sides(self) -> bool:
        return not (self.antecedent is None and self.consequent is None and self.across is None)


def check_number(name: str, value: Any, highest: float = inf) -> float:
    """A number from 0 to `highest`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= highest:
        allowed = "0 or more" if highest == inf else f"from 0 to {highest:g}"
        raise UsageError(f"{name} must be a number, {allowed}, not {value!r}.")
    return float(value)
