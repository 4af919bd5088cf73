"""Times the classic algorithms beside mlxtend's and efficient-apriori's Apriori, from one DuckDB table.

python benchmarks/algorithms.py [--cases mushroom:2000 ...] [--miners vertical mlxtend ...]
python benchmarks/algorithms.py --large sampling stream
"""

import argparse
from collections.abc import Iterator
from typing import Any

import duckdb
from harness import load_baskets, print_table, timed

import sqlapriori as sa
from sqlapriori.options import ALGORITHMS

Counts = dict[frozenset[int], int]

CASES = ("T10I4D100K:300", "retail:177", "chess:2500")
PEERS = ("mlxtend", "efficient-apriori")
LARGE_BASKETS, LARGE_SUPPORT, BATCHES = 3_000_000, 0.001, 30


def counts_of(itemsets: sa.Itemsets) -> Counts:
    frame = itemsets.df()
    return dict(zip(map(frozenset, frame["items"]), frame["count"], strict=True))


def run_peer(con: duckdb.DuckDBPyConnection, name: str, min_count: int) -> Counts:
    baskets = [items for (items,) in con.execute("SELECT list(item) FROM baskets GROUP BY tid").fetchall()]
    support = (min_count - 0.5) / len(baskets)
    if name == "efficient-apriori":
        from efficient_apriori import itemsets_from_transactions

        levels, _ = itemsets_from_transactions(baskets, support, max_length=100)
        return {frozenset(items): n for level in levels.values() for items, n in level.items()}

    import pandas as pd
    from mlxtend.frequent_patterns import apriori
    from mlxtend.preprocessing import TransactionEncoder

    encoder = TransactionEncoder().fit(baskets)
    onehot = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    # Its default tests all of a level's candidates at once, which on sparse data needs tens of gigabytes.
    found = apriori(onehot, support, use_colnames=True, low_memory=onehot.shape[1] > 200)
    return dict(zip(found["itemsets"], (found["support"] * len(baskets)).round().astype(int), strict=True))


def compare(cases: list[str], miners: list[str]) -> Iterator[list[Any]]:
    tables = {}
    for case in cases:
        name, count = case.split(":")
        load_baskets(con := duckdb.connect(), name)
        tables[case] = con, int(count), counts_of(sa.mine("baskets", con=con, min_count=int(count)))
    yield ["itemsets", *(len(expected) for _, _, expected in tables.values())]
    for miner in miners:
        yield [miner, *(cell(miner, *tables[case]) for case in cases)]


def cell(miner: str, con: duckdb.DuckDBPyConnection, min_count: int, expected: Counts) -> str:
    if miner in PEERS:
        seconds, counts = timed(lambda: run_peer(con, miner, min_count))
        assert counts == expected, miner
        return f"{seconds:.2f}"
    seconds, found = timed(lambda: sa.mine("baskets", con=con, min_count=min_count, algorithm=miner))
    assert counts_of(found) == expected, miner
    return f"{seconds:.2f} ({found.stats['scans']})"


def with_large_table(con: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    sa.datasets.synthetic(baskets=LARGE_BASKETS, con=con).to_table("baskets")
    return con


def large(con: duckdb.DuckDBPyConnection, miners: list[str]) -> Iterator[list[Any]]:
    expected = counts_of(sa.mine("baskets", con=con, min_support=LARGE_SUPPORT))

    def stream() -> sa.Itemsets:
        batches, size = sa.Stream(min_support=LARGE_SUPPORT, con=con), LARGE_BASKETS // BATCHES
        for first in range(1, LARGE_BASKETS + 1, size):
            batches.add(f"SELECT * FROM baskets WHERE tid >= {first} AND tid < {first + size}")
        return batches.finish()

    def sampling() -> sa.Itemsets:
        return sa.mine("baskets", con=con, min_support=LARGE_SUPPORT, algorithm="sampling")

    for miner in miners:
        seconds, found = timed({"stream": stream, "sampling": sampling}[miner])
        assert counts_of(found) == expected, miner
        yield [miner, len(found), seconds, found.stats["scans"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", default=CASES, help="a public data set and a minimum count")
    parser.add_argument("--miners", nargs="+", default=[*ALGORITHMS, *PEERS], choices=[*ALGORITHMS, *PEERS])
    parser.add_argument("--large", nargs="+", choices=["sampling", "stream"], help="on 30 million rows")
    given = parser.parse_args()
    if given.large:
        print_table(
            ["miner", "itemsets", "seconds", "scans"], large(with_large_table(duckdb.connect()), given.large)
        )
    else:
        print_table(["seconds (scans)", *given.cases], compare(given.cases, given.miners))
