"""Time and peak memory under memory limits, on huge inputs, and on runs that cannot finish.

    python benchmarks/pressure.py [limits] [hopeless] [huge]

Each case runs in a process of its own, in an empty working directory that must stay empty.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from typing import Any

from harness import print_table, timed
from tables import database

import sqlapriori as sa
from sqlapriori.engines import private_settings

ONE_BASKET = [list(range(45))]
# name: (data, memory limit, arguments of mine)
SUITES: dict[str, dict[str, tuple[Any, str | None, dict[str, Any]]]] = {
    "limits": {
        "3M rows": ("shop_3M", None, {"min_support": 0.001}),
        "30M rows": ("shop", None, {"min_support": 0.001}),
        "30M rows, 500MB": ("shop", "500MB", {"min_support": 0.001}),
        "30M rows at 0.02%, 500MB": ("shop", "500MB", {"min_support": 0.0002}),
        "30M rows shuffled, 500MB": ("shop_shuffled", "500MB", {"min_support": 0.001}),
        "chess at 1200": ("chess", None, {"min_count": 1200}),
        "chess at 1200, 500MB": ("chess", "500MB", {"min_count": 1200}),
    },
    "hopeless": {
        "chess at 100": ("chess", None, {"min_count": 100}),
        "one basket of 45 items": (ONE_BASKET, None, {"min_count": 1}),
        "rules of a closed set of 30": ([ONE_BASKET[0][:30]], None, {"min_count": 1, "kind": "closed"}),
    },
    "huge": {
        "300M rows, 1.5GB": ("shop_300M", "1500MB", {"min_support": 0.001}),
        "300M rows shuffled, 1.5GB": ("shop_300M_shuffled", "1500MB", {"min_support": 0.001}),
    },
}


def outcome(data: Any, arguments: dict[str, Any]) -> str:
    try:
        if isinstance(data, str):
            return f"{len(sa.mine('baskets', con=data, **arguments)):,} itemsets"
        return f"{len(sa.mine(data, **arguments).rules()):,} rules"
    except sa.TooManyResults:
        return "refused"


def run_here(data: Any, memory_limit: str | None, arguments: dict[str, Any]) -> list[Any]:
    with private_settings(memory_limit=memory_limit):
        seconds, result = timed(lambda: outcome(data, arguments))
    return [result, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024]


def run_apart(data: Any, *rest: Any) -> list[Any]:
    case = [str(database(data)) if isinstance(data, str) else data, *rest]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, os.path.abspath(__file__), "--child", json.dumps(case)]
        figures = json.loads(subprocess.check_output(command, cwd=folder))
        if left := os.listdir(folder):
            sys.exit(f"Left in the working directory: {left}")
    return figures


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        print(json.dumps(run_here(*json.loads(sys.argv[2]))))
    else:
        cases = (case for suite in sys.argv[1:] or SUITES for case in SUITES[suite].items())
        print_table(
            ["case", "result", "seconds", "peak MB"], ([name, *run_apart(*case)] for name, case in cases)
        )
