"""The level loop that the classic algorithms share: generate, let the algorithm count, keep the frequent."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sqlapriori.candidates import steps
from sqlapriori.candidates.count import TrieCounter
from sqlapriori.candidates.pairs import Extent, PairCounter, pairs_in
from sqlapriori.candidates.scan import Horizontal
from sqlapriori.hopeless import refuse_if_hopeless
from sqlapriori.job import Job
from sqlapriori.templates import Rows, Table, column, query, union_all

_LARGE_LEVEL = 20_000


@dataclass(frozen=True)
class Candidates:
    """One level's candidates. Pairs that are counted as they occur are not `listed` in a table."""

    size: int
    rows: Rows
    number: int
    listed: bool = True


class Search:
    """What one run of a classic algorithm works on, and what it has found."""

    def __init__(self, job: Job, pairs: str, seed: int | None = None) -> None:
        self.job, self.workspace = job, job.workspace
        items, self.groups = job.baskets.items, job.baskets.groups
        singles = self.workspace.table("singles", query("levels/singles", items=items, groups=self.groups))
        self.singles = self.admit(1, singles)
        figures = query("levels/extent", items=items, singles=self.singles, groups=self.groups)
        self.extent = Extent(*self.workspace.fetch_row(figures))
        self.refuse_if_hopeless(1, self.counted_singles, query("levels/roots", groups=self.groups))
        self.horizontal = Horizontal(job, self.singles, seed)
        n_baskets = self.horizontal.table.rows
        self.trie = TrieCounter(self.workspace, items, n_baskets, self.extent.last_rank + 1)
        self.pairs = PairCounter.choose(self.workspace, self.extent, n_baskets, pairs)
        self.frequent: list[Table] = []
        """Level k's frequent sets are at place k - 1."""

    @property
    def counted_singles(self) -> Rows:
        """The single items with the counts that they were ranked by."""
        return self.singles_with(self.job.baskets.items)

    def singles_with(self, counts: Rows) -> Rows:
        return steps.with_counts(self.singles, query("levels/item_counts", items=counts))

    def levels(self, narrow: Callable[[Rows], Rows] = lambda pruned: pruned) -> Iterator[Candidates]:
        """Each level's candidates, which the caller counts and passes to `accept` before taking the next.

        `narrow` is the algorithm's own pruning.
        """
        candidates = Candidates(1, self.singles, self.singles.rows)
        while candidates.number:
            self.report(f"Counting itemsets of size {candidates.size}", 1 - 0.75 ** (candidates.size - 1))
            yield candidates
            if self.frequent[-1].rows < 2 or not self.job.goes_to(candidates.size + 1):
                return
            candidates = self._generate(candidates.size + 1, narrow)

    def _generate(self, size: int, narrow: Callable[[Rows], Rows]) -> Candidates:
        previous = self.frequent[-1]
        joined = steps.join(previous)
        if size == 2 and not self.pairs.lists_candidates:
            (number,) = self.workspace.fetch_row(query("pairs/number", singles=previous))
            candidates = Candidates(size, joined, number, listed=False)
        else:
            pruned = narrow(steps.prune(joined, previous) if size > 2 else joined)
            table = self.admit(size, self.workspace.table("candidates", steps.numbered(pruned)))
            candidates = Candidates(size, table, table.rows)
        self.keep(f"joined_{size}", joined)
        self.keep(f"pruned_{size}", candidates.rows)
        return candidates

    def count_in_one_scan(self, candidates: Candidates) -> Rows:
        baskets = self.horizontal.scan()
        if candidates.listed:
            return self.trie.count(candidates.rows, baskets)
        return self.pairs.count(pairs_in(baskets), self.frequent[0])

    def accept(self, candidates: Candidates, counted: Rows, method: str) -> None:
        """Keep the frequent ones of a level's counted candidates."""
        size, number = candidates.size, candidates.number
        frequent = self.workspace.table("frequent", steps.frequent_among(counted, self.groups))
        if not candidates.listed:
            admitted = self.admit(size, frequent)
            number, frequent = number - (frequent.rows - admitted.rows), admitted
            method = self.pairs.name
        if self.job.sieve:
            frequent = self._passing(frequent, lambda level: self.job.sift(size, level), "n")
        self.job.record(size, candidates=number, frequent=frequent.rows, method=method)
        if size == 2 or (size > 2 and frequent.rows > _LARGE_LEVEL):
            self.refuse_if_hopeless(size, frequent, self.frequent[-1])
        self.frequent.append(frequent)

    def admit(self, size: int, candidates: Table) -> Table:
        """The candidates of one size that the user's filters let through."""
        if not self.job.prunes:
            return candidates
        return self._passing(candidates, lambda level: self.job.admit(size, level))

    def _passing(self, itemsets: Table, test: Callable[[Table], Table], *columns: str) -> Table:
        decoded = steps.decode(itemsets, self.job.baskets.items, "id", "grp", *columns)
        passed = test(self.workspace.table("decoded", decoded))
        if passed.rows == itemsets.rows:
            return itemsets
        return self.workspace.table("passed", query("levels/among", itemsets=itemsets, passed=passed))

    def refuse_if_hopeless(self, size: int, frequent: Rows, parents: Rows) -> None:
        """Stop at once when these sets prove that more than `max_results` larger ones are frequent."""
        job = self.job
        thinned = job.prunes or job.sieve is not None
        if job.options.max_results is None or thinned or not job.goes_to(size + 1):
            return
        classes = query("levels/classes", frequent=frequent, parents=parents, groups=self.groups)
        refuse_if_hopeless(job, classes, size, job.found)

    def report(self, doing: str, share: float) -> None:
        """`share` is of the mining, which comes between reading the source and finishing the result."""
        self.job.report(doing, 0.3 + 0.65 * share)

    def keep(self, name: str, itemsets: Rows, *columns: str) -> None:
        self.job.keep(name, steps.decode(itemsets, self.job.baskets.items, "grp", *columns))

    @property
    def found(self) -> Rows:
        """(grp, ranks, n) of all levels."""
        levels: list[Rows] = [*self.frequent] or [self.counted_singles]  # then empty, but of the right type
        return union_all(steps.project(level, "grp", "ranks", "n") for level in levels)

    def answer(self, found: Rows | None = None) -> Table:
        """(grp, items, n), as an algorithm gives it."""
        rows = steps.decode(self.found if found is None else found, self.job.baskets.items, "grp", "n")
        return self.workspace.table("itemsets", steps.project(rows, "grp", "items", "n"))


def record_sizes(job: Job, counted: Rows, key: str, method: str) -> None:
    """Record each size of counted rows, whose itemsets are in the column `key`."""
    tally = query("levels/tally", counted=counted, groups=job.baskets.groups, key=column(key, "counted"))
    for size, candidates, frequent in job.workspace.fetch(tally):
        job.record(size, candidates=candidates, frequent=frequent, method=method)
