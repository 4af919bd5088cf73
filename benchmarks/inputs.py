"""What each layout and file format costs, against the same lines in a long table.

python benchmarks/inputs.py [--baskets N] [--folder KEEP] [NAME ...]
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from harness import print_table, timed

import sqlapriori as sa

SUPPORT = 0.001
LISTS = "SELECT tid, list(item) AS items FROM lines GROUP BY tid ORDER BY tid"
AS_LINES = "(HEADER false, QUOTE '', DELIMITER '|')"
READ_LINES = "read_csv($path, header = false, columns = {'line': 'VARCHAR'}, delim = '|')"

# name: the file, what to write into it and how, DuckDB's own way to read it, and the arguments of mine
FILES: dict[str, tuple[str, str, str, str, dict[str, Any]]] = {
    "parquet": ("long.parquet", "FROM lines", "", "read_parquet($path)", {}),
    "csv": ("long.csv", "FROM lines", "", "read_csv($path)", {}),
    "csv.gz": ("long.csv.gz", "FROM lines", "", "read_csv($path)", {}),
    "jsonl": ("long.jsonl", "FROM lines", "", "read_json($path)", {}),
    "list csv": (
        "list.csv",
        f"SELECT tid, array_to_string(items, '|') AS item FROM ({LISTS})",
        "",
        "read_csv($path)",
        {"sep": "|"},
    ),
    "baskets": (
        "baskets.csv",
        f"SELECT array_to_string(items, ',') FROM ({LISTS})",
        AS_LINES,
        READ_LINES,
        {"layout": "baskets"},
    ),
    "dat": ("fimi.dat", f"SELECT array_to_string(items, ' ') FROM ({LISTS})", AS_LINES, READ_LINES, {}),
}
TABLES: dict[str, tuple[str, dict[str, Any]]] = {
    "where": ("lines", {"where": "quantity > 0"}),
    "text table": ("texts", {}),
    "composite tid": ("pairs", {"tid": ["customer", "day"]}),
    "list": ("lists", {"item": "items"}),
}
FRAMES = {"pandas": "df", "polars": "pl", "arrow": "to_arrow_table"}
NAMES = [*TABLES, *FRAMES, *FILES, "onehot"]


def prepare(folder: Path, baskets: int) -> None:
    with duckdb.connect(folder / "inputs.duckdb") as con:
        sa.datasets.synthetic(baskets, con=con).create("lines")
        for name, select, settings, _, _ in FILES.values():
            con.execute(f"COPY ({select}) TO '{folder / name}' {settings}")
        con.execute(f"""
            CREATE TABLE lists AS {LISTS};
            CREATE TABLE texts AS SELECT tid::VARCHAR AS tid, item::VARCHAR AS item FROM lines;
            CREATE TABLE pairs AS SELECT tid % 9999 AS customer, tid // 9999 AS day, item FROM lines;
            CREATE OR REPLACE TABLE lines AS SELECT *, 1 + item % 5 AS quantity FROM lines""")


def mined(source: Any, repeats: int, **arguments: Any) -> tuple[float, int]:
    """Seconds, and the sum of all counts to compare answers by."""
    seconds, found = timed(lambda: sa.mine(source, **{"min_support": SUPPORT, **arguments}), repeats)
    return seconds, int(found.df()["count"].sum())


def compare(folder: Path, names: list[str], repeats: int) -> Iterator[list[Any]]:
    con = duckdb.connect(folder / "inputs.duckdb", read_only=True)
    base, answer = mined("lines", repeats + 1, con=con)
    yield ["long table", 0.0, base, 1.0]
    for name in names:
        reading = 0.0
        if name in TABLES:
            seconds, found = mined(TABLES[name][0], repeats + 1, con=con, **TABLES[name][1])
        elif name in FRAMES:
            seconds, found = mined(getattr(con.sql("SELECT tid, item FROM lines"), FRAMES[name])(), repeats)
        else:
            file, _, _, reader, arguments = FILES[name]
            load = f"CREATE OR REPLACE TEMP TABLE loaded AS FROM {reader}"
            path = {"path": str(folder / file)}
            reading, _ = timed(lambda load=load, path=path: con.execute(load, path), repeats)
            seconds, found = mined(folder / file, repeats, **arguments)
        assert found == answer, name
        yield [name, reading, seconds, (seconds - reading) / base]


def onehot() -> Iterator[list[Any]]:
    from mlxtend.frequent_patterns import fpgrowth
    from scipy.sparse import csr_matrix

    lines = sa.datasets.synthetic(100_000, items=2000, bundles=800)
    matrix = csr_matrix(([True] * len(lines), (lines.tid - 1, lines.item - 1)))
    names = [f"item {number}" for number in range(2000)]
    frames = {
        "dense": pd.DataFrame(matrix.toarray(), columns=names),
        "sparse": pd.DataFrame.sparse.from_spmatrix(matrix, columns=names),
    }
    for kind, frame in frames.items():
        ours, answer = mined(frame, 1)
        theirs, found = timed(lambda frame=frame: fpgrowth(frame, SUPPORT - 1e-9))
        assert round(found.support.sum() * len(frame)) == answer
        yield [f"100,000 x 2,000, {kind}", ours, theirs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(NAMES))
    parser.add_argument("--baskets", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--folder", type=Path, help="keep the generated data here, for the next run")
    given = parser.parse_args()
    if names := [name for name in given.names or NAMES if name != "onehot"]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = given.folder or Path(scratch)
            if not (folder / "inputs.duckdb").exists():
                prepare(folder, given.baskets)
            header = ["input", "DuckDB reads it, s", "mine, s", "(mine - read) / long table"]
            print_table(header, compare(folder, names, given.repeats))
    if "onehot" in (given.names or NAMES):
        print_table(["one-hot frame", "sqlapriori, s", "mlxtend fpgrowth, s"], onehot())


if __name__ == "__main__":
    main()
