"""What an algorithm is given, and where it reports."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sqlapriori.baskets import Baskets
from sqlapriori.filters.constraints import Constraints
from sqlapriori.kinds import SIEVED_KINDS, Sieve, without_absorbed
from sqlapriori.leaders import Leaders
from sqlapriori.limits import too_many_itemsets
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
    leaders: Leaders | None = None
    """If given, an itemset below the threshold that they set need not be extended."""
    levels: dict[int, Level] = field(default_factory=dict)
    stats: dict[str, Any] = field(default_factory=lambda: {"scans": 0})
    kept: dict[str, Rows] = field(default_factory=dict)
    """What `keep_tables` is to save, by the end of each table's name."""
    in_parts_from: int | None = None
    """The size from which levels are mined a part at a time, so that their totals come late."""
    _last_record: float = field(default_factory=time.perf_counter)

    @property
    def reviews(self) -> bool:
        """Whether each itemset has to be looked at before it is extended."""
        return (
            self.prunes or self.sieve is not None or (self.leaders is not None and self.constraints.rejects)
        )

    def goes_to(self, size: int) -> bool:
        return self.max_size is None or size <= self.max_size

    def admit(self, size: int, candidates: Table) -> Table:
        """The candidates that the user's filters let through. They need a sorted list `items`."""
        if not self.prunes:
            return candidates
        admitted, removed = self.constraints.admit(candidates)
        self.record_removed(size, removed)
        return admitted

    @cached_property
    def sieve(self) -> Sieve | None:
        """There is one for the kinds that are thinned level by level."""
        kind = self.options.kind
        return Sieve(self.workspace, self.baskets, kind) if kind in SIEVED_KINDS else None

    def sift(self, size: int, level: Table) -> Table:
        """The rows that can be of the wanted kind, of all frequent (grp, items, n, ...) of one size.

        An algorithm calls it for every size from 1 up, or never.
        """
        return self.sieve.sift(size, level) if self.sieve else level

    def of_kind(self, known: Rows) -> Rows:
        """The sets of the wanted kind in an algorithm's output, which is complete unless it was sifted."""
        if self.sieve:
            return known if self.sieve.size else self.sieve.sift_all(known)
        return known if self.options.kind == "all" else without_absorbed(self.options.kind, known)

    def keep(self, name: str, rows: Rows) -> None:
        """Offer readable rows with a column `grp` to `keep_tables`. They are read when the run ends."""
        if self.options.keep_tables is not None:
            self.kept[name] = rows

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

    def check_room(self, itemsets: int, size: int, group: int | None = None) -> None:
        """Refuse a run that is sure to hold this many itemsets, and is within the limit below this size."""
        limit = self.options.max_results
        if limit is not None and itemsets > limit:
            size = min(size, self.in_parts_from or size)
            raise too_many_itemsets(
                self.workspace, self.options, self.baskets, self.constraints.lines, size, group
            )


Algorithm = Callable[[Job], Rows]
"""Gives (grp, items, n) for every frequent itemset that `admit` allows: a sorted list and a BIGINT."""
