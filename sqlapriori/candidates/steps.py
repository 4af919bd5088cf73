"""Join, prune and the small steps around them, as queries that have not run yet.

A table of candidates has the columns (id, prefix, r, grp, ranks): `ranks` is sorted, `r` is its last member
and `prefix` the id of the itemset before it. A counted one also has `n`.
"""

from collections.abc import Sequence

from sqlapriori.templates import Query, Rows, Table, column, query, union_all
from sqlapriori.workspace import Workspace

CANDIDATE_COLUMNS = ("prefix", "r", "grp", "ranks")
_ANY_SIZE = 2**31 - 1
_MOST_PARTS = 32


def join(frequent: Rows) -> Query:
    """The unions of two (id, grp, ranks) rows, of any size, that differ in their last item only."""
    return query("levels/join", frequent=frequent)


def prune(joined: Rows, frequent: Rows) -> Query:
    return query("levels/prune", joined=joined, frequent=frequent)


def numbered(rows: Rows, columns: Sequence[str] = CANDIDATE_COLUMNS) -> Query:
    return query("levels/numbered", rows=rows, columns=[column(name) for name in columns])


def project(rows: Rows, *columns: str) -> Query:
    return query("common/project", source=rows, columns=[column(name) for name in columns])


def of_sizes(itemsets: Rows, smallest: int, largest: int | None = None) -> Query:
    top = _ANY_SIZE if largest is None else largest
    return query("levels/sized", itemsets=itemsets, smallest=smallest, largest=top)


def without(itemsets: Rows, listed: Rows) -> Query:
    return query("levels/unlisted", itemsets=itemsets, listed=listed)


def with_counts(candidates: Rows, counts: Rows, *, by_ranks: bool = False) -> Query:
    """`counts` has (node, n) with a candidate's id as the node, or else (ranks, n)."""
    key, own_key = ("ranks", "ranks") if by_ranks else ("node", "id")
    same = column(key, "counts").eq(column(own_key, "candidates"))
    return query("levels/with_counts", candidates=candidates, counts=counts, same=same)


def frequent_among(counted: Rows, groups: Rows) -> Query:
    return query("levels/frequent", counted=counted, groups=groups)


def decode(itemsets: Rows, items: Rows, *columns: str) -> Query:
    """These columns, and the sorted `items` that `ranks` stands for."""
    lookup = query("levels/by_rank", items=items)
    return query(
        "levels/decode", itemsets=itemsets, lookup=lookup, columns=[column(name) for name in columns]
    )


def count_hits(candidates: Rows, hits: Rows) -> Query:
    """The candidates with their counts, from a row (t, id) for each basket that holds one."""
    return with_counts(candidates, query("levels/hits", hits=hits))


def gathered(workspace: Workspace, tables: list[Table]) -> list[Table]:
    """The same rows in few enough tables for one statement to unite."""
    return tables if len(tables) <= _MOST_PARTS else [workspace.table("gathered", union_all(tables))]
