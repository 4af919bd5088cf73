"""The horizontal table, and the count of passes over it."""

from fractions import Fraction

from sqlapriori.job import Job
from sqlapriori.templates import Query, Rows, Table, column, named, query


class Horizontal:
    """(t, grp, tid, ranks): the baskets, numbered, with the sorted ranks of their frequent items."""

    def __init__(self, job: Job, singles: Table, seed: int | None = None) -> None:
        """With a `seed` the baskets are in a random order."""
        self._job = job
        self._passes = Fraction(0)
        wanted = query("common/project", columns=[column("r"), named(column("r"), "item")], source=singles)
        lookup = query("levels/by_rank", items=wanted)
        rows = query("scan/horizontal", horizontal=job.baskets.horizontal, lookup=lookup)
        if seed is not None:
            rows = query("scan/shuffled", horizontal=rows, seed=seed)
        self.table = job.workspace.table("baskets", rows)

    def scan(self, part: int = 0, parts: int = 1) -> Rows:
        """One of some equal ranges, for one statement to read."""
        self.count_pass(Fraction(1, parts))
        if parts == 1:
            return self.table
        return self._range(*(self.table.rows * place // parts for place in (part, part + 1)))

    def buffer(self, part: int = 0, parts: int = 1) -> Table:
        """The same, for several statements to read."""
        return self._job.workspace.table("buffer", self.scan(part, parts))

    def sample(self, size: int) -> Table:
        return self._job.workspace.table("sample", self._range(0, size))

    def count_pass(self, share: Fraction = Fraction(1)) -> None:
        self._passes += share
        whole = self._passes.denominator == 1
        self._job.stats["scans"] = int(self._passes) if whole else float(self._passes)

    def _range(self, start: int, stop: int) -> Query:
        return query("scan/range", baskets=self.table, start=start, stop=stop)


def lines_of(baskets: Rows) -> Query:
    """(t, r) from (t, ranks)."""
    return query("scan/lines", baskets=baskets)
