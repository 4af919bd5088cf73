"""Races sqlapriori against rusket, pyfim and mlxtend, from the same DuckDB table to finished itemsets.

    python benchmarks/race.py [large] [forms] [small] [condensed] [chess@2000 ...]

Each miner runs in a process of its own, after its imports, and the best of three runs counts. A run of under
a second is repeated in that process, a longer one in a new process, and one of over 15 s not at all. Memory
is the process's peak. The answers are compared by a checksum.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from importlib import import_module
from typing import Any, NamedTuple

import duckdb
from contestants import CONTESTANTS, IMPORTS
from harness import print_table

SMALL = {
    "retail": (150, 50, 18),
    "T10I4D100K": (1000, 300, 100),
    "BMS-WebView-1": (100, 45, 36),
    "online_retail": (518, 259, 150),
    "groceries": (99, 30, 10),
    "adult": (4885, 2443, 489),
    "chess": (2500, 2000, 1598),
    "mushroom": (2000, 1200, 813),
    "connect": (62000, 57424, 52000),
    "movielens": (120, 80, 61),
}
SUITES = {
    "large": ["shop@3000", "shop@600"],
    "forms": ["shop_shuffled@3000", "shop_text@3000", "shop_repeats@3000"],
    "small": [f"{name}@{count}" for name, counts in SMALL.items() for count in counts],
    "condensed": [
        *(f"{case}@closed" for case in ("connect@35000", "BMS-WebView-1@36", "retail@30")),
        *(f"{case}@maximal" for case in ("connect@35000", "BMS-WebView-1@31", "chess@1000")),
    ],
}


class Finish(NamedTuple):
    seconds: float
    megabytes: int
    itemsets: int
    checksum: list[int]


def run_here(miner: str, path: str, min_count: int, kind: str) -> Finish:
    for module in IMPORTS[miner]:
        import_module(module)
    con, times = duckdb.connect(path, read_only=True), []
    while len(times) < 3 and min(times, default=0) < 1:
        listing = None
        start = time.perf_counter()
        listing = CONTESTANTS[miner](con, min_count, kind)
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    # pyfim leaves out a set that is in every basket, so those stay out of the comparison.
    everywhere = con.sql("SELECT count(DISTINCT tid) FROM baskets").fetchall()[0][0]
    itemsets = compared = checksum = 0
    for items, count in listing():
        itemsets += 1
        if count < everywhere:
            compared += 1
            checksum += hash((frozenset(items), int(count)))
    return Finish(min(times), peak, itemsets, [compared, checksum])


def run_apart(miner: str, path: str, min_count: int, kind: str, patience: float) -> Finish | None:
    command = [sys.executable, __file__, "--child", json.dumps([miner, path, min_count, kind])]
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=patience, env=_same_hashes())
    except subprocess.TimeoutExpired:
        return None
    return Finish(*json.loads(done.stdout)) if done.returncode == 0 else None


def best_apart(miner: str, path: str, min_count: int, kind: str, patience: float) -> Finish | None:
    first = run_apart(miner, path, min_count, kind, patience)
    if first is None or not 1 <= first.seconds <= 15:
        return first
    return min(filter(None, [first, *(run_apart(miner, path, min_count, kind, patience) for _ in range(2))]))


def _same_hashes() -> dict[str, str]:
    return {**os.environ, "PYTHONHASHSEED": "0"}


def race(case: str, peers: list[str], patience: float) -> list[Any]:
    from tables import database

    name, count, *rest = case.split("@")
    kind, path = rest[0] if rest else "all", str(database(name))
    ours = best_apart("sqlapriori", path, int(count), kind, patience)
    if ours is None:
        sys.exit(f"sqlapriori gave no result on {case}")
    able = [peer for peer in peers if kind == "all" or peer == "pyfim"]
    theirs = {peer: best_apart(peer, path, int(count), kind, patience) for peer in able}
    for peer, finish in theirs.items():
        if finish and finish.checksum != ours.checksum:
            sys.exit(f"{peer} disagrees on {case}: {finish.itemsets:,} itemsets against {ours.itemsets:,}")
    best = min((finish.seconds for finish in theirs.values() if finish), default=float("nan"))
    cells = [_cell(theirs[peer]) if peer in theirs else "" for peer in peers]
    return [
        case.replace("@", " @ ", 1).replace("@c", ", c").replace("@m", ", m"),
        ours.itemsets,
        _cell(ours),
        *cells,
        f"{best / ours.seconds:.2f}x",
    ]


def _cell(finish: Finish | None) -> str:
    return f"{finish.seconds:.2f} s, {finish.megabytes:,} MB" if finish else "no result"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", default=list(SUITES), help="suites, or NAME@COUNT[@KIND]")
    parser.add_argument("--peers", nargs="*", default=list(CONTESTANTS)[1:], choices=list(CONTESTANTS)[1:])
    parser.add_argument("--patience", type=float, default=60, help="seconds after which a miner is stopped")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.child:
        print(json.dumps(run_here(*json.loads(given.child))))
        return
    cases = [case for name in given.cases for case in SUITES.get(name, [name])]
    header = ["data @ count", "itemsets", "sqlapriori", *given.peers, "speed-up on the best peer"]
    print_table(header, (race(case, given.peers, given.patience) for case in cases))


if __name__ == "__main__":
    main()
