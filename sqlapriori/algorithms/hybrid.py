"""AprioriHybrid (Agrawal and Srikant, 1994): Apriori until AprioriTid's table would fit, then AprioriTid."""

from dataclasses import dataclass
from math import ceil

from sqlapriori.algorithms import apriori
from sqlapriori.algorithms.settings import check_counts, read_settings
from sqlapriori.candidates.count import MEMORY_SHARE
from sqlapriori.candidates.occurrences import Occurrences
from sqlapriori.candidates.search import Search
from sqlapriori.job import Job
from sqlapriori.templates import Rows, query

_BYTES_PER_ENTRY = 16
_MOST_PARTS = 16


@dataclass(frozen=True)
class Settings(apriori.Settings):
    budget: int | None = None
    """The most entries that AprioriTid's table may have. By default, as many as fit in memory."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_counts(self, budget=0)


def mine(job: Job) -> Rows:
    settings = read_settings(Settings, job.options)
    fitting = int(job.workspace.engine.memory * MEMORY_SHARE / _BYTES_PER_ENTRY)
    budget = fitting if settings.budget is None else settings.budget
    estimates: dict[int, int] = {}
    job.stats.update(switch_level=None, estimated_entries=estimates)
    search = Search(job, settings.pairs)
    levels = search.levels()

    before = 0
    for candidates in levels:
        counted = job.workspace.table("counted", apriori.count(search, candidates, settings))
        search.accept(candidates, counted, settings.index.replace("_", " "))
        (estimates[candidates.size],) = job.workspace.fetch_row(
            query("occurrences/estimate", counted=counted)
        )
        if candidates.listed and candidates.number < before and estimates[candidates.size] <= budget:
            break
        before = candidates.number

    occurrences = None
    for candidates in levels:
        if occurrences is None:
            job.stats["switch_level"] = candidates.size
            parts = min(_MOST_PARTS, ceil(max(estimates.values()) / fitting))
            occurrences = Occurrences(search, candidates, parts)
        else:
            occurrences.extend(candidates)
        search.accept(candidates, occurrences.count(candidates), "aprioritid")
    return search.answer()
