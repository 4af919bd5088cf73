"""A sample or a batch, as a job of its own."""

from dataclasses import dataclass, replace

from sqlapriori.baskets import Baskets
from sqlapriori.candidates.scan import lines_of
from sqlapriori.errors import TooManyResults
from sqlapriori.job import Job
from sqlapriori.progress import silent
from sqlapriori.templates import Rows, Table, query

_SPARE_FACTOR = 4
_SPARE_ITEMSETS = 1_000_000


def part_of(job: Job, baskets: Table) -> Baskets:
    """Some rows of the horizontal table, with the counts that the items have in them."""
    counts = query("scan/local_items", items=job.baskets.items, lines=lines_of(baskets))
    return Baskets(job.baskets.groups, job.workspace.table("local_items", counts), baskets)


@dataclass
class LocalJob(Job):
    """Mines part of the baskets at thresholds of its own, and keeps its figures to itself."""

    part: str = ""
    fix: str = ""
    """These two word the error for too many itemsets."""
    room: int | None = None
    """A limit of the caller's own, besides the one that follows from `max_results`."""

    @classmethod
    def of(cls, job: Job, baskets: Baskets, thresholds: Rows, *, part: str, fix: str) -> "LocalJob":
        """`thresholds` has (grp, n_baskets, min_count)."""
        options = replace(job.options, kind="all", keep_tables=None)
        local = replace(baskets, groups=job.workspace.table("thresholds", thresholds))
        return cls(
            job.workspace,
            options,
            local,
            job.constraints,
            silent,
            job.max_size,
            job.prunes,
            part=part,
            fix=fix,
        )

    def check_room(self, itemsets: int, size: int, group: int | None = None) -> None:
        """Not all that is frequent here will be in the result, so there is room to spare."""
        if self.room is not None and itemsets > self.room:
            raise TooManyResults(f"{self.part} alone has more than {self.room:,} frequent itemsets.")
        limit = self.options.max_results
        if limit is not None and itemsets > limit * _SPARE_FACTOR + _SPARE_ITEMSETS:
            raise TooManyResults(
                f"{self.part} alone has far more than max_results={limit:,} frequent itemsets. "
                f"Raise the threshold, set max_size, {self.fix}, or raise max_results."
            )
