"""Keeps a search for rules within `max_results`, and refuses a hopeless one before it starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from sqlapriori.errors import TooManyResults
from sqlapriori.options import MAX_RESULTS
from sqlapriori.rules.bounds import ITEMSETS_PROBED, fewest_rules
from sqlapriori.rules.subsets import Subsets
from sqlapriori.templates import Rows
from sqlapriori.workspace import Workspace


def most_splits(sizes: Mapping[int, int], most_moved: int) -> int:
    """In how many ways itemsets, counted by size, can give up 1 to `most_moved` items and keep some."""
    return sum(
        itemsets * comb(size, moved)
        for size, itemsets in sizes.items()
        for moved in range(1, min(most_moved, size - 1) + 1)
    )


@dataclass
class Room:
    """How many more rules there may be."""

    max_results: int | None
    sizes: Mapping[int, int]
    most_moved: int
    filtered: bool
    """Whether a level holds candidates that may not become rules."""
    found: int = 0
    short_rules_fit: bool = False

    def __post_init__(self) -> None:
        self.short_rules_fit = self.max_results is None or most_splits(self.sizes, 1) <= self.max_results

    @property
    def for_level(self) -> int | None:
        """The most rows that the next level may have, or `None` if it cannot be too large."""
        if self.max_results is None:
            return None
        limit = max(self.max_results, MAX_RESULTS) if self.filtered else self.max_results
        if most_splits(self.sizes, self.most_moved) <= limit:
            return None
        return limit if self.filtered else limit - self.found

    def check_level(self, candidates: int) -> None:
        limit = self.for_level
        if limit is not None and candidates > limit:
            raise self._too_many(f"{limit:,} candidate rules of one size" if self.filtered else None)

    def add(self, rules: int) -> None:
        self.found += rules
        if self.max_results is not None and self.found > self.max_results:
            raise self._too_many()

    def refuse_hopeless(
        self, workspace: Workspace, subsets: Subsets, wholes: Rows, confidence: float
    ) -> None:
        """Refuse at once where the largest itemsets alone are sure to give too many."""
        limit = self.for_level
        if limit is None or most_splits({max(self.sizes): ITEMSETS_PROBED}, self.most_moved) <= limit:
            return
        fewest = fewest_rules(workspace, subsets, wholes, confidence)
        levels = [fewest[moved] for moved in range(1, self.most_moved + 1)]
        self.check_level(max(levels) if self.filtered else sum(levels))

    def _too_many(self, what: str | None = None) -> TooManyResults:
        if self.most_moved == 1:
            fix = "Raise min_confidence"
        elif self.short_rules_fit:
            fix = "Set max_consequent=1, raise min_confidence"
        else:
            fix = "Raise min_confidence and set max_consequent=1"
        return TooManyResults(
            f"There are more than {what or f'max_results={self.max_results:,} rules'}. "
            f"{fix}, mine with a higher min_support or a max_size, or raise max_results."
        )
