"""The benchmarks' inputs, each built once as a DuckDB file with a table baskets(tid, item)."""

import os
import tempfile
from pathlib import Path

import duckdb
from harness import DATA, load_baskets

import sqlapriori as sa

CACHE = Path(os.environ.get("SQLAPRIORI_BENCH_CACHE", Path(tempfile.gettempdir()) / "sqlapriori-bench"))

# Forms of the 30M-row shop.
FORMS = {
    "shop": "FROM shop",
    "shop_shuffled": "FROM shop ORDER BY hash(tid, item)",
    "shop_text": "SELECT 'INV' || lpad(tid::TEXT, 8, '0') AS tid, 'SKU-' || item AS item FROM shop",
    "shop_repeats": """SELECT tid, item
                       FROM (SELECT *, unnest(range(1 + (hash(tid, item) % 10 = 0)::INT)) FROM shop)""",
}
# Ten copies of a form under new ids. In the shuffled one, each basket's lines are spread over all ten.
TENFOLD = {"shop_300M": ("shop", "{copy}"), "shop_300M_shuffled": ("shop_shuffled", "(item + {copy}) % 10")}


def _grid(baskets: int, items: int, per_mille: str) -> str:
    """Each item in each basket by chance alone."""
    return f"""SELECT tid, item FROM (
        SELECT range, (range // {items})::INT AS tid, (range % {items})::INT AS item
        FROM range({baskets * items})
    ) WHERE hash(range) % 1000 < {per_mille}"""


SHAPES = {
    "few_long": _grid(300, 5000, "50 + item // 20"),
    "dense_tall": _grid(500_000, 40, "150 + 8 * item"),
    "dense_wide": _grid(50_000, 300, "30 + item // 2"),
    "dense_narrow": _grid(1_000_000, 20, "300 + 25 * item"),
    "flat": _grid(20_000, 500, "10 + item // 10"),
    "clusters": """SELECT range // 60 AS tid, range // 60 % 40 * 25 + range % 60 AS item
                   FROM range(6000000) WHERE hash(range) % 100 < 25""",
    "million_items": """SELECT (range // 8)::INT AS tid,
                               floor(pow(3000000, hash(range) % 1000003 / 1000003))::INT AS item
                        FROM range(8000000)""",
    "heavy_skew": """SELECT (range // 12)::INT AS tid,
                            floor(pow(1 - hash(range) % 1000003 / 1000003, -1.6))::BIGINT AS item
                     FROM range(6000000)""",
}
_LINES = """SELECT tid::INT AS tid, unnest(string_split(line, ',')) AS item
            FROM (SELECT row_number() OVER () AS tid, line
                  FROM read_csv($file, columns = {'line': 'VARCHAR'}, header = false, delim = '\t'))"""
FILES = {
    "groceries": ("groceries.csv", _LINES),
    "adult": ("adult_baskets.csv.gz", _LINES),
    "movielens": (
        "movielens_ratings.csv.gz",
        "SELECT userId::INT AS tid, movieId::INT AS item FROM read_csv($file)",
    ),
    "online_retail": (
        "online_retail.csv.gz",
        "SELECT InvoiceNo AS tid, StockCode AS item FROM read_csv($file, all_varchar = true)",
    ),
}


def database(name: str) -> Path:
    path = CACHE / f"{name}.duckdb"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        with duckdb.connect(draft) as con:
            _fill(con, name)
        draft.rename(path)
    return path


def _fill(con: duckdb.DuckDBPyConnection, name: str) -> None:
    if name in FORMS or name == "shop_3M":
        sa.datasets.synthetic(baskets=3_000_000 if name in FORMS else 300_000, seed=1, con=con).create_view(
            "shop"
        )
        con.execute(f"CREATE TABLE baskets AS {FORMS.get(name, 'FROM shop')}; DROP VIEW shop")
    elif name in TENFOLD:
        form, offset = TENFOLD[name]
        con.execute(
            f"ATTACH '{database(form)}' AS once (READ_ONLY); CREATE TABLE baskets (tid INT, item INT)"
        )
        for copy in range(10):
            con.execute(
                f"INSERT INTO baskets SELECT tid + 3000000 * ({offset.format(copy=copy)}), item "
                "FROM once.baskets"
            )
    elif name in SHAPES:
        con.execute(f"CREATE TABLE baskets AS {SHAPES[name]}")
    elif name in FILES:
        file, select = FILES[name]
        con.execute(f"CREATE TABLE baskets AS {select}", {"file": str(DATA / "benchmark" / file)})
    else:
        load_baskets(con, name)
