"""How well `auto` chooses: against each method forced by hand, and what `top_k` and `by` cost.

python benchmarks/choices.py [methods] [features]
"""

import sys
from collections.abc import Iterator
from typing import Any

import duckdb
from harness import print_table, timed
from tables import database

import sqlapriori as sa
from sqlapriori.counting.plan import METHODS

# A forced method is left out where it would take minutes.
SHAPES = {
    "few_long": (38, ("pair_lists", "masks", "bitmaps")),
    "dense_tall": (20_000, ("pair_lists", "masks", "bitmaps")),
    "dense_wide": (1000, ("pair_lists", "masks", "bitmaps")),
    "dense_narrow": (100_000, ("pair_lists", "masks", "bitmaps")),
    "flat": (40, ("pair_lists", "masks", "bitmaps")),
    "clusters": (60, ("pair_lists", "masks")),
    "million_items": (50, ("pair_lists", "masks")),
    "heavy_skew": (200, ("pair_lists", "masks", "bitmaps")),
}


def mined(name: str, source: str = "baskets", **arguments: Any) -> tuple[float, tuple[Any, ...], int]:
    """The seconds, a checksum of the answer, and the threshold."""
    with duckdb.connect(database(name), read_only=True) as con:
        seconds, found = timed(lambda: sa.mine(source, con=con, tid="tid", item="item", **arguments))
        if seconds < 1:
            seconds, found = timed(lambda: sa.mine(source, con=con, tid="tid", item="item", **arguments), 2)
        return (
            seconds,
            found.relation.aggregate("count(*), bit_xor(hash(items, count))").fetchall()[0],
            found.min_count,
        )


def methods() -> Iterator[list[Any]]:
    for name, (count, feasible) in SHAPES.items():
        chosen, answer, _ = mined(name, min_count=count)
        forced = {
            method: mined(name, min_count=count, algorithm_options={"method": method}) for method in feasible
        }
        if any(other != answer for _, other, _ in forced.values()):
            sys.exit(f"The methods disagree on {name}")
        cells = [forced[method][0] if method in forced else "" for method in METHODS]
        yield [
            f"{name} @ {count}",
            answer[0],
            chosen,
            *cells,
            chosen / min(run[0] for run in forced.values()),
        ]


def features() -> Iterator[list[Any]]:
    for name, k in (
        ("groceries", 1000),
        ("retail", 10_000),
        ("chess", 10_000),
        ("chess", 100_000),
        ("mushroom", 10_000),
        ("adult", 10_000),
        ("BMS-WebView-1", 100_000),
        ("movielens", 100_000),
        ("shop_3M", 100),
        ("shop", 5000),
    ):
        seconds, answer, count = mined(name, top_k=k)
        plain, expected, _ = mined(name, min_count=count)
        if answer != expected:
            sys.exit(f"top_k disagrees with its threshold on {name}")
        yield [f"{name}, top_k={k:,}", answer[0], seconds, plain, seconds / plain]
    seconds, answer, _ = mined("shop", by={"store": "tid % 1000"}, min_support=0.03)
    _, _, count = mined("shop", top_k=answer[0])
    plain, _, _ = mined("shop", min_count=count)
    yield ["shop in 1,000 groups", answer[0], seconds, plain, seconds / plain]


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["methods", "features"]
    if "methods" in wanted:
        print_table(["shape @ count", "itemsets", "auto", *METHODS, "auto / best"], methods())
    if "features" in wanted:
        print_table(["run", "itemsets", "seconds", "plain run with as many", "ratio"], features())
