"""Direct hashing and pruning (Park, Chen and Yu, 1995): each scan hashes the next level and trims baskets."""

from dataclasses import dataclass

from sqlapriori.algorithms.settings import check_counts, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.pairs import array_fits
from sqlapriori.candidates.search import Search
from sqlapriori.job import Job
from sqlapriori.templates import Query, Rows, Table, column, query

_BUCKETS_PER_LINE = 2
_MOST_BUCKETS = 2**22
_MOST_HASHED_PER_LINE = 4


@dataclass(frozen=True)
class Settings:
    buckets: int | None = None
    """The size of the hash table. By default it grows with the data."""

    def __post_init__(self) -> None:
        check_counts(self, buckets=1)


def mine(job: Job) -> Rows:
    workspace, search = job.workspace, Search(job, "candidates")
    suited = min(_MOST_BUCKETS, _BUCKETS_PER_LINE * search.extent.n_lines + 1)
    hashes = _HashTable(search, read_settings(Settings, job.options).buckets or suited)
    job.stats.update(buckets=hashes.buckets, items_trimmed=0)

    baskets: Rows = search.horizontal.table
    lines = search.extent.n_lines
    for candidates in search.levels(narrow=hashes.narrow):
        size = candidates.size
        if size > 2:
            baskets = workspace.table("trimmed", baskets)
            before, (lines,) = lines, workspace.fetch_row(query("dhp/lines", baskets=baskets))
            job.stats["items_trimmed"] += before - lines
        search.horizontal.count_pass()
        hits = workspace.table("hits", search.trie.hits(candidates.rows, size, baskets))
        search.accept(candidates, steps.count_hits(candidates.rows, hits), "trie")
        hashes.fill(hits, size)
        if size > 1:
            baskets = query("dhp/trim", hits=hits, candidates=candidates.rows, size=size)
    return search.answer()


class _HashTable:
    """The buckets that reach a threshold, for the level after the one that was counted last."""

    def __init__(self, search: Search, buckets: int) -> None:
        self._search = search
        self.buckets = buckets
        self._counts: Table | None = None

    def fill(self, hits: Table, size: int) -> None:
        search = self._search
        self._counts = None
        # On dense data a basket holds so many candidates that hashing costs more than counting.
        too_many = hits.rows > _MOST_HASHED_PER_LINE * search.extent.n_lines
        if too_many or not search.job.goes_to(size + 1):
            return
        counts = query(
            "dhp/buckets",
            hits=hits,
            candidates=search.frequent[-1],
            bucket=self._bucket("b"),
            at_least=search.extent.lowest_count,
        )
        in_array = self.buckets <= hits.rows * _BUCKETS_PER_LINE and array_fits(
            search.workspace, self.buckets
        )
        self._counts = search.workspace.table("buckets", counts, array_slots=self.buckets if in_array else 0)

    def narrow(self, candidates: Rows) -> Rows:
        if self._counts is None:
            return candidates
        groups = self._search.groups
        return query(
            "dhp/filter", candidates=candidates, counts=self._counts, bucket=self._bucket("a"), groups=groups
        )

    def _bucket(self, last: str) -> Query:
        return query("dhp/bucket", prefix=column("signature", "a"), r=column("r", last), buckets=self.buckets)
