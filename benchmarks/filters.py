"""Filters that are pushed into the mining, against mining everything and filtering afterwards.

Run: python benchmarks/filters.py [CASE ...]
"""

import sys
from typing import Any

import duckdb
from harness import load_baskets, print_table, timed

import sqlapriori as sa

# Prices run from 1 to 20, with no regard to how common an item is.
PRODUCTS = """CREATE OR REPLACE TABLE products AS
              SELECT item, 1 + item * 7919 % 20 AS price, item * 104729 % 7 AS category
              FROM (SELECT DISTINCT item::BIGINT AS item FROM baskets)"""
DATA = {"chess": 1400, "retail": 6}
HAVING = [
    "max(price) <= 5",
    "sum(price) <= 8",
    "sum(price) <= 20",
    "count(DISTINCT category) <= 1",
    "count(DISTINCT category) <= 2",
]


def checksum(con: duckdb.DuckDBPyConnection, itemsets: Any, having: str = "true") -> Any:
    """Of the itemsets that pass, filtered in plain SQL."""
    found = itemsets.relation  # noqa: F841
    return con.execute(
        f"""SELECT count(*), sum(mark) FROM (
                SELECT any_value(mark) AS mark
                FROM (SELECT row_number() OVER () AS id, hash(items, count) AS mark, unnest(items) AS item
                      FROM found)
                JOIN products USING (item) GROUP BY id HAVING {having})"""
    ).fetchall()


def compare(name: str) -> Any:
    con = duckdb.connect()
    load_baskets(con, name)
    con.execute(PRODUCTS).fetchall()

    def mine(**filters: Any) -> Any:
        return sa.mine("baskets", con=con, tid="tid", item="item", min_count=DATA[name], **filters)

    mine(max_size=2, item_info="products", having=HAVING[1]).close()  # loads the modules
    whole, everything = timed(mine)
    [(wanted,)] = con.execute(
        "SELECT item FROM baskets GROUP BY item HAVING count(*) >= ? ORDER BY count(*) DESC, item "
        "LIMIT 1 OFFSET 29",
        [DATA[name]],
    ).fetchall()
    cases = [
        (f"`having={having!r}`", {"item_info": "products", "having": having}, having) for having in HAVING
    ]
    cases.append(
        ("`containing` the 30th commonest item", {"containing": [wanted]}, f"bool_or(item = {wanted})")
    )
    for shown, filters, having in cases:
        filtering, expected = timed(lambda having=having: checksum(con, everything, having))
        pushed, found = timed(lambda filters=filters: mine(**filters))
        assert checksum(con, found) == expected
        size = f"{len(found):,} of {len(everything):,}"
        ratio = f"{(whole + filtering) / pushed:.1f}x"
        yield f"{name} at {DATA[name]}", shown, size, whole, filtering, pushed, ratio


if __name__ == "__main__":
    header = [
        "Data",
        "Filter",
        "Itemsets",
        "Mine all (s)",
        "Then filter (s)",
        "Pushed (s)",
        "Speed-up",
    ]
    print_table(header, (row for name in sys.argv[1:] or DATA for row in compare(name)))
