"""What the benchmark scripts share: the public data, a stopwatch, and a table."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import duckdb

T = TypeVar("T")
DATA = Path(os.environ.get("SQLAPRIORI_DATA", Path(__file__).parents[2] / "shared" / "data"))


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The best time of a few runs, and the last run's answer."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        best = min(best, time.perf_counter() - start)
    return best, answer


def load_baskets(con: duckdb.DuckDBPyConnection, name: str) -> None:
    """Fill the table baskets(tid, item) from a FIMI file of the public data, such as "chess"."""
    con.execute(
        """CREATE OR REPLACE TABLE baskets AS
           SELECT tid::INT AS tid, unnest(string_split(trim(line), ' '))::INT AS item
           FROM (SELECT row_number() OVER () AS tid, line
                 FROM read_csv(?, columns = {'line': 'VARCHAR'}, header = false))""",
        [str(DATA / "benchmark" / f"{name}.dat.gz")],
    ).fetchall()


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A Markdown table, a row at a time as the rows come."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
