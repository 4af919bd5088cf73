"""What an algorithm is given, and where it reports."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlapriori.baskets import Baskets
from sqlapriori.errors import TooManyResults
from sqlapriori.filters.constraints import Constraints
from sqlapriori.options import Options
from sqlapriori.progress import Report
from sqlapriori.templates import Rows, Table
from sqlapriori.workspace import Workspace


@dataclass
class Level:
    """A row of `.levels`."""

    size: int
    candidates: int = 0
    frequent: int = 0
    seconds: float = 0.0
    methods: list[str] = field(default_factory=list)
    removed: dict[str, int] = field(default_factory=dict)
    """Candidates that each filter removed, by the filter's name."""


@dataclass
class Job:
    """One algorithm's task: list the frequent itemsets of `baskets`, up to `max_size`."""

    workspace: Workspace
    options: Options
    baskets: Baskets
    constraints: Constraints
    report: Report
    max_size: int | None
    """How deep to mine. It is `None` where the kind of result needs larger sets than the user wants."""
    prunes: bool
    """Whether candidates are to pass through `admit`."""
    levels: dict[int, Level] = field(default_factory=dict)
    stats: dict[str, Any] = field(default_factory=lambda: {"scans": 0})
    _last_record: float = field(default_factory=time.perf_counter)

    def goes_to(self, size: int) -> bool:
        return self.max_size is None or size <= self.max_size

    def admit(self, size: int, candidates: Table) -> Table:
        """The candidates that the user's filters let through. They need a sorted list `items`."""
        if not self.prunes:
            return candidates
        admitted, removed = self.constraints.admit(candidates)
        self.record_removed(size, removed)
        return admitted

    def record_removed(self, size: int, removed: Mapping[str, int]) -> None:
        totals = self.levels.setdefault(size, Level(size)).removed
        for name, number in removed.items():
            totals[name] = totals.get(name, 0) + number

    def record(self, size: int, *, candidates: int, frequent: int, method: str) -> None:
        """Add to a level's figures, with the time since the last call, and enforce `max_results`."""
        level, now = self.levels.setdefault(size, Level(size)), time.perf_counter()
        level.candidates += candidates
        level.frequent += frequent
        level.seconds += now - self._last_record
        self._last_record = now
        if method not in level.methods:
            level.methods.append(method)
        self.check_room(self.found, size)

    @property
    def found(self) -> int:
        return sum(level.frequent for level in self.levels.values())

    def check_room(self, itemsets: int, size: int) -> None:
        """Refuse a run that will hold at least this many itemsets once it reaches this size."""
        limit = self.options.max_results
        if limit is not None and itemsets > limit:
            smaller = f"set max_size={size - 1}, " if size > 1 else ""
            raise TooManyResults(
                f"There are more than max_results={limit:,} itemsets. "
                f"Raise min_support or min_count, {smaller}or raise max_results."
            )


Algorithm = Callable[[Job], Rows]
"""Gives (grp, items, n) for every frequent itemset that `admit` allows: a sorted list and a BIGINT."""
