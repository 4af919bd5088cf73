"""The mlxtend layer against mlxtend, and how long the displays take.

python benchmarks/notebook.py [retail T10I4D100K chess rules displays explorer]
"""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from harness import load_baskets, print_table, timed

import sqlapriori as sa

# Half a basket below a whole count, so that mlxtend's rounding drops nothing.
MIN_COUNTS = {"retail": 17.5, "T10I4D100K": 99.5, "chess": 1597.5}


def database(name: str) -> duckdb.DuckDBPyConnection:
    con = duckdb.connect()
    load_baskets(con, name)
    return con


def onehot(name: str) -> pd.DataFrame:
    """The frame that mlxtend's TransactionEncoder would give."""
    lines = database(name).table("baskets").df()
    (rows, _), (columns, items) = pd.factorize(lines["tid"]), pd.factorize(lines["item"], sort=True)
    matrix = np.zeros((rows.max() + 1, len(items)), bool)
    matrix[rows, columns] = True
    return pd.DataFrame(matrix, columns=items.astype(str))


def fingerprint(frame: pd.DataFrame, columns: list[str]) -> tuple[int, int]:
    return len(frame), sum(map(hash, zip(*(frame[name].tolist() for name in columns), strict=True)))


def race(label: str, function: str, arguments: dict[str, Any], compared: list[str]) -> list[Any]:
    from mlxtend import frequent_patterns

    seconds, answers = [], []
    for module in (sa.mlxtend, frequent_patterns):
        took, frame = timed(partial(getattr(module, function), **arguments))
        seconds.append(took)
        answers.append(fingerprint(frame, compared))
        del frame
    assert answers[0] == answers[1], f"{label}: the answers differ"
    return [f"{function}, {label}", answers[0][0], *seconds, f"{seconds[1] / seconds[0]:.1f}x"]


def races(chosen: list[str]) -> Iterator[list[Any]]:
    for name, min_count in MIN_COUNTS.items():
        if name in chosen:
            frame = onehot(name)
            arguments = {"df": frame, "min_support": min_count / len(frame), "use_colnames": True}
            yield race(name, "fpgrowth", arguments, ["itemsets", "support"])
    if "rules" in chosen:
        arguments = {"df": sa.mlxtend.fpgrowth(onehot("chess"), 0.8), "min_threshold": 0.80001}
        yield race("chess", "association_rules", arguments, ["antecedents", "consequents", "support"])


def chess_rules(min_support: float) -> Any:
    con = database("chess")
    return sa.mine("baskets", con=con, tid="tid", item="item", min_support=min_support).rules(0.8)


def displays() -> Iterator[list[Any]]:
    rules = chess_rules(0.665)
    yield ["notebook display", len(rules), timed(rules._repr_html_, 2)[0]]
    for kind in ("items", "scatter", "matrix", "network"):
        yield [kind, len(rules), timed(lambda kind=kind: rules.plot(kind).draw_without_rendering())[0]]


def explorer() -> Iterator[list[Any]]:
    from playwright.sync_api import sync_playwright

    rules = chess_rules(0.85).top(20_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        for suffix in (".xlsx", ".html"):
            path = Path(folder, f"rules{suffix}")
            yield [f"write {suffix}", len(rules), timed(partial(rules.write, path))[0]]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        yield [
            "open the explorer",
            len(rules),
            timed(lambda: (page.goto(path.as_uri()), page.screenshot()))[0],
        ]
        assert page.text_content("#status") == "20,000 rules"
        yield ["sort it", len(rules), timed(lambda: page.click("th:text-is('Lift')"))[0]]


if __name__ == "__main__":
    parts = sys.argv[1:] or [*MIN_COUNTS, "rules", "displays", "explorer"]
    if {*MIN_COUNTS, "rules"} & {*parts}:
        print_table(["call", "rows", "sqlapriori.mlxtend (s)", "mlxtend (s)", "ratio"], races(parts))
    for part in (displays, explorer):
        if part.__name__ in parts:
            print_table(["step", "rules", "seconds"], part())
