"""Candidates of several sizes at once, for the algorithms that count more than a level in a scan."""

from sqlapriori.candidates import steps
from sqlapriori.candidates.search import Search, record_sizes
from sqlapriori.templates import Rows, Table, query, union_all


class Border:
    """Hands out every candidate once: the sets not tried before whose subsets all look frequent."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._tried: list[Table] = []
        self._admitted: list[Table] = []

    def beyond(self, promising: Rows) -> Table:
        """New candidates over rows with `grp` and `ranks`. Pairs are among them only if they are listed."""
        search, max_size = self._search, self._search.job.max_size
        smallest = 1 if search.pairs.lists_candidates else 2
        generators = steps.of_sizes(promising, smallest, None if max_size is None else max_size - 1)
        parents = search.workspace.table("promising", steps.numbered(generators, ("grp", "ranks")))
        joined: Rows = steps.join(parents)
        if self._tried:
            joined = steps.without(joined, union_all(self._tried))
        untried = search.workspace.table("joined", joined)
        new = search.workspace.table("candidates", steps.numbered(steps.prune(untried, parents)))
        if not new.rows:
            return new
        admitted = self._admit(new)
        self._tried = steps.gathered(search.workspace, [*self._tried, new])
        if search.job.options.keep_tables is not None:
            self._admitted = steps.gathered(search.workspace, [*self._admitted, admitted])
        return admitted

    def _admit(self, candidates: Table) -> Table:
        search = self._search
        if not search.job.prunes:
            return candidates
        levels = (
            search.admit(size, search.workspace.table("level", steps.of_sizes(candidates, size, size)))
            for (size,) in search.workspace.fetch(query("levels/sizes", itemsets=candidates))
        )
        return search.workspace.table("admitted", union_all(levels))

    def check_room(self, counted: Rows, item_counts: Rows) -> None:
        """Refuse a run whose counts so far, which may be unfinished, make too many sets frequent.

        `item_counts` (r, n) is over the baskets in which the pairs were counted, or over more.
        """
        search = self._search
        if search.job.options.max_results is None or search.job.prunes:
            return
        frequent = steps.frequent_among(counted, search.groups)
        search.job.check_room(search.workspace.count(frequent), 1)
        pairs = query("levels/pairs", itemsets=frequent)
        search.refuse_if_hopeless(2, pairs, search.singles_with(item_counts))

    def answer(self, counted: Rows, method: str) -> Table:
        """Record exactly counted rows of all sizes, and give the frequent ones as an algorithm does."""
        search = self._search
        listed = steps.project(counted, "grp", "ranks", "n")
        pairs: list[Rows] = []
        if self.counts_unlisted_pairs:
            pairs.append(self._accept_pairs(steps.of_sizes(listed, 2, 2)))
            listed = steps.project(
                union_all([steps.of_sizes(listed, 1, 1), steps.of_sizes(listed, 3)]), "grp", "ranks", "n"
            )
        record_sizes(search.job, listed, "ranks", method)
        self.keep_candidates()
        return search.answer(union_all([steps.frequent_among(listed, search.groups), *pairs]))

    @property
    def counts_unlisted_pairs(self) -> bool:
        search = self._search
        return not search.pairs.lists_candidates and search.job.goes_to(2) and search.extent.n_pairs > 0

    def _accept_pairs(self, counted: Rows) -> Rows:
        search = self._search
        frequent = steps.numbered(steps.frequent_among(counted, search.groups), ("grp", "ranks", "n"))
        pairs = search.workspace.table("frequent", frequent)
        admitted = search.admit(2, pairs)
        number = search.extent.n_pairs - (pairs.rows - admitted.rows)
        search.job.record(2, candidates=number, frequent=admitted.rows, method=search.pairs.name)
        return steps.project(admitted, "grp", "ranks", "n")

    def keep_candidates(self) -> None:
        search = self._search
        if self._admitted:
            candidates = union_all(self._admitted)
            for (size,) in search.workspace.fetch(query("levels/sizes", itemsets=candidates)):
                search.keep(f"pruned_{size}", steps.of_sizes(candidates, size, size))
