"""A sample or a batch, as a job of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlapriori.baskets import Baskets
from sqlapriori.candidates.scan import lines_of
from sqlapriori.errors import TooManyResults
from sqlapriori.job import Job
from sqlapriori.templates import Rows, Table, query

_SPARE_FACTOR = 4
_SPARE_ITEMSETS = 1_000_000


def part_of(job: Job, baskets: Table) -> Baskets:
    """Some rows of the horizontal table, with the counts that the items have in them."""
    counts = query("scan/local_items", items=job.baskets.items, lines=lines_of(baskets))
    return Baskets(job.baskets.groups, job.workspace.table("local_items", counts), baskets)


@contextmanager
def local_job(job: Job, baskets: Baskets, thresholds: Rows, part: str, fix: str) -> Iterator[Job]:
    """A job to mine `baskets` at (grp, n_baskets, min_count) thresholds, with figures of its own.

    It may find more than `max_results`, as not all of its sets will be frequent. `part` and `fix` word
    the error for when it finds far more.
    """
    limit = job.options.max_results
    spare = None if limit is None else limit * _SPARE_FACTOR + _SPARE_ITEMSETS
    options = replace(job.options, kind="all", keep_tables=None, max_results=spare)
    local = replace(baskets, groups=job.workspace.table("thresholds", thresholds))
    try:
        yield Job(job.workspace, options, local, job.constraints, _silent, job.max_size, job.prunes)
    except TooManyResults:
        raise TooManyResults(
            f"{part} alone has far more than max_results={limit:,} frequent itemsets. "
            f"Raise the threshold, set max_size, {fix}, or raise max_results."
        ) from None


def _silent(doing: str, finished: float) -> None:
    pass
