"""CARMA (Hidber, 1999), by batches: one pass keeps a superset with bounds, a second counts it exactly."""

from dataclasses import dataclass, replace

from sqlapriori.algorithms import vertical
from sqlapriori.algorithms.settings import PairSettings, check_counts, read_settings
from sqlapriori.baskets import Baskets
from sqlapriori.candidates import steps
from sqlapriori.candidates.count import count_itemsets
from sqlapriori.candidates.local import LocalJob, part_of
from sqlapriori.candidates.search import Search, record_sizes
from sqlapriori.job import Job
from sqlapriori.templates import Rows, Table, query, union_all

_BATCHES = 4
_SOUND_THRESHOLD = 50
"""Under this in a batch, chance alone makes many sets look frequent."""


@dataclass(frozen=True)
class Settings(PairSettings):
    batches: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_counts(self, batches=1, seed=0)


def mine(job: Job) -> Rows:
    settings = read_settings(Settings, job.options)
    search = Search(job, settings.pairs, settings.seed)
    threshold = search.extent.lowest_count
    # A batch's threshold stays above 1, at which every subset of every basket would be listed.
    batches = max(1, min(settings.batches or min(_BATCHES, threshold // _SOUND_THRESHOLD), threshold - 1))
    job.stats.update(batches=batches, lattice_sizes=[])

    lattice = None
    for batch in range(batches):
        search.report(f"Mining batch {batch + 1} of {batches}", batch / (batches + 1))
        baskets = part_of(job, search.horizontal.buffer(batch, batches))
        allowance = query("carma/shares", groups=search.groups, batch=batch, batches=batches)
        lattice = absorb(job, lattice, baskets, allowance, settings.pairs)
        job.stats["lattice_sizes"].append(lattice.rows)
    assert lattice is not None

    search.report("Counting on all baskets", batches / (batches + 1))
    return count_exactly(job, lattice, replace(job.baskets, horizontal=search.horizontal.scan()))


def absorb(
    job: Job,
    lattice: Table | None,
    batch: Baskets,
    allowance: Rows,
    pairs: str = "auto",
    room: int | None = None,
) -> Table:
    """The lattice (grp, items, n, missed) after one more batch, whose `items` are all that occur in it.

    `allowance` says how often a set outside the lattice may have occurred, before and after the batch.
    A batch with more frequent sets than `room` is refused.
    """
    workspace = job.workspace
    thresholds = query("carma/thresholds", allowance=allowance)
    local = LocalJob.of(job, batch, thresholds, part="One batch", fix="use fewer and larger batches")
    local.room = room
    found = vertical.explore(local, pairs).answer()
    for size, level in local.levels.items():
        if level.removed:
            job.record_removed(size, level.removed)
    entries: Rows = query("carma/inserted", counts=found, allowance=allowance)
    if lattice is not None:
        others = count_itemsets(workspace, batch, query("carma/unseen", lattice=lattice, found=found))
        entries = union_all([lattice, entries, query("carma/inserted", counts=others, allowance=allowance)])
    return workspace.table("lattice", query("carma/update", entries=entries, allowance=allowance))


def count_exactly(job: Job, lattice: Rows, baskets: Baskets) -> Table:
    """The second pass: the frequent sets of the lattice, with their counts in all baskets."""
    counted = count_itemsets(job.workspace, baskets, lattice)
    record_sizes(job, counted, "items", "trie")
    return job.workspace.table("itemsets", steps.frequent_among(counted, baskets.groups))
