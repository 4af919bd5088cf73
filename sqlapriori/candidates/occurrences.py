"""AprioriTid's table, in which each basket is replaced by the candidates that it holds."""

from sqlapriori.candidates.search import Candidates, Search
from sqlapriori.templates import Query, Rows, Table, column, literal, query, union_all


class Occurrences:
    """Rows of (t, prefix, ranks, weight): that many baskets hold `prefix` with each of `ranks`.

    Baskets that hold the same candidates of a prefix share a row, unless the table is kept for a reader.
    """

    def __init__(self, search: Search, candidates: Candidates, parts: int = 1) -> None:
        """Make the table of any level in one scan. In several parts, the levels below it stay small."""
        self._search = search
        made = [self._from_baskets(search.horizontal.scan(part, parts), candidates) for part in range(parts)]
        self._table = made[0] if parts == 1 else search.workspace.table("occurrences", union_all(made))

    def _from_baskets(self, baskets: Rows, candidates: Candidates) -> Table:
        search = self._search
        owner = literal(0) if search.job.options.keep_tables is None else column("t")
        table = search.workspace.table(
            "occurrences", query("occurrences/first", baskets=baskets, owner=owner)
        )
        for size, frequent in enumerate(search.frequent[1:], 2):
            table = self._extended(table, Candidates(size, frequent, frequent.rows))
        return self._extended(table, candidates) if candidates.size > 1 else table

    def extend(self, candidates: Candidates) -> None:
        """Replace the table by that of the next level."""
        self._table = self._extended(self._table, candidates)

    def _extended(self, table: Table, candidates: Candidates) -> Table:
        search = self._search
        if candidates.listed:
            generators = search.frequent[candidates.size - 2]
            rows = query(
                "occurrences/extend", occurrences=table, frequent=generators, candidates=candidates.rows
            )
        else:
            rows = query("occurrences/all_pairs", occurrences=table)
        return search.workspace.table("occurrences", rows)

    def count(self, candidates: Candidates) -> Query:
        """The counted candidates of the table's level. Also notes the table's size in `stats`."""
        search, size = self._search, candidates.size
        (held,) = search.workspace.fetch_row(query("occurrences/size", occurrences=self._table))
        search.job.stats.setdefault("entries", {})[size] = held
        entries = query("occurrences/entries", occurrences=self._table)
        readable = query(
            "occurrences/readable",
            entries=entries,
            candidates=candidates.rows,
            baskets=search.horizontal.table,
        )
        search.keep(f"aprioritid_{size}", readable, "tid")
        if candidates.listed:
            return query("occurrences/count", candidates=candidates.rows, entries=entries)
        return search.pairs.count(entries, search.frequent[0])
