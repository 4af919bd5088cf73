"""The features that no other script times, on 1M and on 10M rows: python benchmarks/features.py"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
from harness import print_table, timed

import sqlapriori as sa

SUPPORT = 0.001
CALLS: dict[str, tuple[str, dict[str, Any]]] = {
    "plain": ("lines", {}),
    **{
        f"`kind={kind!r}`": ("lines", {"kind": kind})
        for kind in ("closed", "maximal", "generator", "non_derivable")
    },
    "`basket_having`": ("lines", {"basket_having": "count(*) <= 15"}),
    "`item_where`": ("lines", {"item_where": "item % 10 <> 0"}),
    "`prune`": ("lines", {"prune": "list_max(items) - list_min(items) < 40000"}),
    "`taxonomy`": ("lines", {"taxonomy": "aisles", "min_support": 0.01}),
    "`value`": ("lines", {"value": "item % 20"}),
    '`layout="table"`': ("cells", {"layout": "table"}),
}


def prepare(path: Path, baskets: int) -> str:
    cells = ", ".join(f"hash(range, {place}) % {3 * place} AS c{place}" for place in range(1, 11))
    with duckdb.connect(path) as con:
        sa.datasets.synthetic(baskets, con=con).create("lines")
        con.execute(f"""
            CREATE TABLE aisles AS SELECT DISTINCT item, item % 200 AS aisle FROM lines;
            CREATE TABLE cells AS SELECT {cells} FROM range({baskets})""")
    return str(path)


def in_library(source: str, arguments: dict[str, Any], path: str) -> int:
    return len(sa.mine(source, con=path, **{"min_support": SUPPORT, **arguments}))


def on_command_line(path: str) -> int:
    flags = ["--table", "lines", "--min-support", str(SUPPORT), "--itemsets"]
    done = subprocess.run(
        [sys.executable, "-m", "sqlapriori", "mine", path, *flags], capture_output=True, check=True
    )
    return done.stdout.count(b"\n") - 1


def rows(small: str, large: str) -> Iterator[list[Any]]:
    runs = {name: partial(in_library, *call) for name, call in CALLS.items()}
    for name, run in (runs | {"plain, on the command line": on_command_line}).items():
        (short, _), (long, itemsets) = (timed(partial(run, path), 2) for path in (small, large))
        yield [name, itemsets, short, long, long / short]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [prepare(Path(folder, f"shop{baskets}.duckdb"), baskets) for baskets in (100_000, 1_000_000)]
        print_table(["run", "itemsets at 10M", "1M rows, s", "10M rows, s", "ratio"], rows(*paths))
