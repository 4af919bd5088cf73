"""What it costs to look at, narrow and store results, and whether many runs leave anything behind.

python benchmarks/results.py calls [ITEMS]   every call, on the 2^ITEMS - 1 subsets of one basket
python benchmarks/results.py looks [ITEMS]   only the calls that should be instant
python benchmarks/results.py runs [RUNS]     many runs in one process
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import psutil
from harness import print_table, timed

import sqlapriori as sa

# Basket 0 has every item; the others lack a few, so that the counts differ.
NEARLY_FULL = """
    SELECT basket.range AS tid, 'product ' || item.range AS item
    FROM range(200) AS basket, range({items}) AS item
    WHERE basket.range = 0 OR hash(basket.range, item.range) % 10 > 0"""


def dense_itemsets(con: duckdb.DuckDBPyConnection, items: int) -> sa.Itemsets:
    itemsets = sa.mine(NEARLY_FULL.format(items=items), con=con, tid="tid", item="item", min_count=1)
    assert len(itemsets) == 2**items - 1
    print(f"{len(itemsets):,} itemsets\n")
    return itemsets


def looks(itemsets: sa.Itemsets) -> Iterator[tuple[str, float]]:
    yield "repr", timed(lambda: repr(itemsets))[0]
    yield "top(10)", timed(lambda: itemsets.top(10))[0]
    yield "where, keeping few", timed(lambda: itemsets.where("support > 0.7"))[0]


def stores(
    itemsets: sa.Itemsets, con: duckdb.DuckDBPyConnection, folder: Path
) -> Iterator[tuple[str, float]]:
    import pandas  # noqa: F401  so that its import is not timed

    for name in ("arrow", "df"):
        seconds, frame = timed(getattr(itemsets, name))
        assert len(frame) == len(itemsets)
        del frame
        yield name, seconds
    for suffix in (".parquet", ".csv", ".json"):
        path = folder / f"itemsets{suffix}"
        yield f"write {suffix}", timed(lambda path=path: itemsets.write(path))[0]
        assert len(con.sql(f"FROM '{path}'")) == len(itemsets)
    yield "save", timed(lambda: itemsets.save("itemsets"))[0]
    seconds, loaded = timed(lambda: sa.load("itemsets", con))
    assert repr(loaded) == repr(itemsets)
    yield "load", seconds


def runs(con: duckdb.DuckDBPyConnection, number: int) -> Iterator[tuple[Any, ...]]:
    """Results are forgotten, never closed. Every twentieth run also makes rules on a private instance."""
    con.execute(f"CREATE TABLE lines AS {NEARLY_FULL.format(items=2)}")
    frame, process = con.table("lines").df(), psutil.Process()
    for run in range(1, number + 1):
        assert len(sa.mine("lines", con=con, tid="tid", item="item", min_count=run % 50 + 1)) == 3
        if run % 20 == 0:
            assert len(sa.mine(frame, tid="tid", item="item", min_count=1).rules(0)) == 2
        if run % max(number // 5, 1) == 0:
            [(tables,)] = con.sql("SELECT count(*) FROM duckdb_tables() WHERE temporary").fetchall()
            yield run, tables, process.memory_info().rss >> 20, process.num_threads()


def main(mode: str = "calls", size: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(Path(folder, "results.duckdb")) as con:
        if mode == "runs":
            print_table(["runs", "tables", "resident MB", "threads"], runs(con, int(size or 1000)))
        elif mode == "looks":
            print_table(["call", "seconds"], looks(dense_itemsets(con, int(size or 23))))
        else:
            itemsets = dense_itemsets(con, int(size or 20))
            print_table(["call", "seconds"], [*looks(itemsets), *stores(itemsets, con, Path(folder))])


if __name__ == "__main__":
    main(*sys.argv[1:])
