"""Apriori (Agrawal and Srikant, 1994): join, prune, and count with one scan per level."""

from dataclasses import dataclass
from math import ceil

from sqlapriori.algorithms.settings import PairSettings, check_counts, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.count import MEMORY_SHARE
from sqlapriori.candidates.hash_tree import FANOUT, LEAF_SIZE, HashTree
from sqlapriori.candidates.search import Candidates, Search
from sqlapriori.errors import UsageError
from sqlapriori.job import Job
from sqlapriori.options import check_choice
from sqlapriori.templates import Rows, Table, query, union_all

_BYTES_PER_ITEM = 64  # of a candidate, in its index and its counter
_WIDEST_FANOUT = 2**30


@dataclass(frozen=True)
class Settings(PairSettings):
    index: str = "trie"
    fanout: int = FANOUT
    leaf_size: int = LEAF_SIZE
    batch_size: int | None = None
    """The most candidates to count in one scan. By default, as many as fit in memory."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("index", self.index, ("trie", "hash_tree"))
        check_counts(self, fanout=2, leaf_size=1, batch_size=1)
        if self.fanout > _WIDEST_FANOUT:
            raise UsageError(f"fanout must be at most {_WIDEST_FANOUT:,}, not {self.fanout:,}.")


def mine(job: Job) -> Rows:
    settings = read_settings(Settings, job.options)
    search = Search(job, settings.pairs)
    for candidates in search.levels():
        search.accept(candidates, count(search, candidates, settings), settings.index.replace("_", " "))
    return search.answer()


def count(search: Search, candidates: Candidates, settings: Settings) -> Rows:
    """Count in one scan, or in one for each batch of the candidates that fits in memory."""
    workspace = search.workspace
    fitting = workspace.engine.memory * MEMORY_SHARE / (_BYTES_PER_ITEM * candidates.size)
    batches = ceil(candidates.number / (settings.batch_size or fitting))
    if not candidates.listed:
        return search.count_in_one_scan(candidates)
    if batches == 1:
        return _scan(search, candidates.rows, candidates.size, settings)
    counted: list[Table] = []
    for batch in range(batches):
        some = query("levels/batch", candidates=candidates.rows, batch=batch, batches=batches)
        counted.append(workspace.table("counted", _scan(search, some, candidates.size, settings)))
        counted = steps.gathered(workspace, counted)
    return union_all(counted)


def _scan(search: Search, candidates: Rows, size: int, settings: Settings) -> Rows:
    baskets = search.horizontal.scan()
    if settings.index == "trie":
        return search.trie.count(candidates, baskets)
    tree = HashTree(search.workspace, settings.fanout, settings.leaf_size)
    return steps.count_hits(candidates, tree.hits(candidates, size, baskets))
