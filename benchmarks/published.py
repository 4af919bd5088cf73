"""Checks every count of the FIMI'04 workshop that is in reach, and times it.

That is each "all" row under the default `max_results`, and closed and maximal rows of up to 200,000.
"""

import csv
import sys
from collections.abc import Iterator
from typing import Any

import duckdb
from harness import DATA, print_table, timed
from tables import database

import sqlapriori as sa
from sqlapriori.options import MAX_RESULTS


def check(name: str, kind: str, count: int, expected: int) -> list[Any]:
    with duckdb.connect(database(name), read_only=True) as con:
        seconds, found = timed(lambda: len(sa.mine("baskets", con=con, min_count=count, kind=kind)))
    if found != expected:
        sys.exit(f"{name}, {kind} at {count}: {found:,} itemsets, not {expected:,}")
    return [name, kind, count, found, seconds]


def rows() -> Iterator[list[Any]]:
    with (DATA / "published_counts.csv").open() as file:
        for name, kind, count, expected in list(csv.reader(file))[1:]:
            if int(expected) <= (MAX_RESULTS if kind == "all" else 200_000):
                yield check(name, kind, int(count), int(expected))


if __name__ == "__main__":
    print_table(["data", "kind", "count", "itemsets", "seconds"], rows())
