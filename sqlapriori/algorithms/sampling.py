"""Sampling (Toivonen, 1996): mine a sample, then count its sets and their negative border on all data."""

from dataclasses import dataclass
from math import ceil, isfinite
from numbers import Real

from sqlapriori.algorithms import vertical
from sqlapriori.algorithms.settings import PairSettings, check_counts, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.border import Border
from sqlapriori.candidates.local import LocalJob, part_of
from sqlapriori.candidates.pairs import pairs_in
from sqlapriori.candidates.search import Search
from sqlapriori.errors import UsageError
from sqlapriori.job import Job
from sqlapriori.templates import Rows, Table, query, union_all

_SMALLEST_SAMPLE = 10_000
_EXPECTED_COUNT = 200
"""Of a barely frequent set in the default sample. Its threshold is then lowered by about a quarter."""


@dataclass(frozen=True)
class Settings(PairSettings):
    sample_size: int | None = None
    margin: float = 4.0
    """By how many standard deviations the sample's threshold is lowered."""
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_counts(self, sample_size=1, seed=0)
        margin = self.margin
        if isinstance(margin, bool) or not isinstance(margin, Real) or not isfinite(margin) or margin < 0:
            raise UsageError(f"margin must be a number of standard deviations, 0 or more, not {margin!r}.")


def mine(job: Job) -> Rows:
    settings = read_settings(Settings, job.options)
    workspace, search = job.workspace, Search(job, settings.pairs, settings.seed)
    border = Border(search)
    search.report("Mining a sample", 0)
    in_sample = _mine_sample(search, settings)

    search.report("Counting on all baskets", 0.5)
    baskets = search.horizontal.buffer() if border.counts_unlisted_pairs else search.horizontal.scan()
    parts = [search.trie.count(union_all([search.singles, border.beyond(in_sample)]), baskets)]
    if border.counts_unlisted_pairs:
        parts.append(search.pairs.count(pairs_in(baskets), search.singles))
    counted = workspace.table("counted", union_all(parts))

    # A frequent set of the border was missed, and its supersets may be frequent too.
    while (more := border.beyond(steps.frequent_among(counted, search.groups))).rows:
        counts = search.trie.count(more, search.horizontal.scan())
        counted = workspace.table("counted", union_all([counted, counts]))
        border.check_room(counted, job.baskets.items)
    missed = steps.without(steps.frequent_among(counted, search.groups), in_sample)
    job.stats["misses"] = workspace.count(missed)
    return border.answer(counted, "trie")


def _mine_sample(search: Search, settings: Settings) -> Table:
    job, n_baskets = search.job, search.horizontal.table.rows
    suited = max(_SMALLEST_SAMPLE, ceil(n_baskets * _EXPECTED_COUNT / search.extent.lowest_count))
    sample = search.horizontal.sample(settings.sample_size or suited)
    share = sample.rows / max(n_baskets, 1)
    thresholds = query(
        "sampling/thresholds", groups=search.groups, share=share, margin=float(settings.margin)
    )
    baskets = part_of(job, sample)
    local = LocalJob.of(job, baskets, thresholds, part="The sample", fix="take a larger sample_size")
    found = job.workspace.table("in_sample", vertical.explore(local, settings.pairs).found)
    job.stats.update(sample_size=sample.rows, sample_itemsets=found.rows)
    return found
