"""Times the making, choosing and applying of rules: python benchmarks/rules.py [part ...]"""

import sys
from collections.abc import Iterator
from contextlib import suppress

import duckdb
from harness import DATA, load_baskets, print_table, timed

import sqlapriori as sa

Row = tuple[str, int, float]


def chess(con: duckdb.DuckDBPyConnection) -> sa.Itemsets:
    load_baskets(con, "chess")
    return sa.mine("baskets", con=con, tid="tid", item="item", min_count=2200)


def making() -> Iterator[Row]:
    from mlxtend.frequent_patterns import association_rules

    itemsets = chess(duckdb.connect())
    frame = itemsets.df().assign(itemsets=lambda frame: frame["items"].map(frozenset))
    confidence = 0.95501  # no rule lies on it, where mlxtend's rounding would drop some
    ours, rules = timed(lambda: itemsets.rules(confidence), 2)
    yield "chess: `rules()`", len(rules), ours
    theirs, other = timed(lambda: association_rules(frame, itemsets.n_baskets, min_threshold=confidence))
    assert (
        len(other) == len(rules)
        and abs(other["lift"].mean() - rules.relation.mean("lift").fetchall()[0][0]) < 1e-9
    )
    yield f"the same by mlxtend's `association_rules` ({theirs / ours:.0f}x)", len(other), theirs


def choosing() -> Iterator[Row]:
    rules = chess(duckdb.connect()).rules(0.95501)
    for name in ("non_redundant", "significant", "diverse"):
        seconds, chosen = timed(getattr(rules, name))
        yield f"`{name}()` of {len(rules):,} chess rules", len(chosen), seconds


def applying() -> Iterator[Row]:
    con = duckdb.connect()
    sa.datasets.synthetic(1_000_000, con=con).create("baskets")
    itemsets = sa.mine("baskets", con=con, tid="tid", item="item", min_support=0.0007)
    rules = itemsets.rules(0.2).top(10_000, by="count")
    for name in ("recommend", "evaluate"):
        seconds, answer = timed(lambda name=name: getattr(rules, name)("baskets"))
        yield f"`{name}()`: {len(rules):,} rules, 1,000,000 synthetic baskets", len(answer), seconds
    basket = rules.top(1).df()["antecedent"][0]
    seconds, answer = timed(lambda: rules.recommend(basket), 3)
    yield "`recommend()`: the same rules, one basket", len(answer), seconds


def answering() -> Iterator[Row]:
    def ten_rules() -> sa.Rules:
        itemsets = sa.mine(
            DATA / "benchmark" / "online_retail.csv.gz",
            tid="InvoiceNo",
            item="StockCode",
            label="Description",
            value="Quantity * UnitPrice",
            where="Quantity > 0",
        )
        return itemsets.rules().diverse(10)

    seconds, rules = timed(ten_rules, 2)
    yield (
        "Online Retail: from the gzipped CSV to `diverse(10)`, with `label` and `value`",
        len(rules),
        seconds,
    )


def refusing() -> Iterator[Row]:
    itemsets = sa.mine([range(30)] * 2, min_count=2, kind="closed")

    def hopeless() -> None:
        with suppress(sa.TooManyResults):
            itemsets.rules()

    yield "one closed set of 30 items: `TooManyResults`", 0, timed(hopeless)[0]
    seconds, rules = timed(lambda: itemsets.rules(max_consequent=1))
    yield "the same with `max_consequent=1`", len(rules), seconds


PARTS = {part.__name__: part for part in (making, choosing, applying, answering, refusing)}

if __name__ == "__main__":
    print_table(("task", "rows", "seconds"), (row for name in sys.argv[1:] or PARTS for row in PARTS[name]()))
