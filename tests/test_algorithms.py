"""Every classic algorithm gives the oracle's answer, by the method that its name promises."""

import random
import re
from itertools import combinations

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori.options import ALGORITHMS

CLASSIC = [name for name in ALGORITHMS if name != "auto"]
TEXTBOOK = [[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5]]
# Settings under which a few dozen baskets reach each algorithm's hard paths.
STRESSED = {
    "apriori": {"index": "hash_tree", "fanout": 2, "leaf_size": 2, "batch_size": 20},
    "dhp": {"buckets": 11},
    "dic": {"intervals": 2},
    "carma": {"batches": 2},
    "sampling": {"sample_size": 8, "margin": 0},
}


def mine(con, baskets, min_count, algorithm, settings=None, **arguments):
    frame = oracle.long_frame(baskets).convert_dtypes()
    return sa.mine(
        frame,
        con=con,
        tid="tid",
        item="item",
        min_count=min_count,
        algorithm=algorithm,
        algorithm_options=settings,
        **arguments,
    )


def shop(seed=0, n_baskets=300):
    """Sparse baskets with a bundle of five in a fifth of them."""
    rng = random.Random(seed)
    bundle = [100, 101, 102, 103, 104]
    return [rng.sample(range(20), 3) + bundle * (rng.random() < 0.2) for _ in range(n_baskets)]


def passes(found):
    """How many times over the SQL that ran has read the algorithm's table of baskets."""
    trace = found._workspace.trace
    start = next(place for place, ran in enumerate(trace) if " AS t, grp, tid, ranks" in ran.select)
    tables = [trace[start].table, *(ran.table for ran in trace if (ran.table or "").endswith("_trimmed"))]
    read = 0
    for ran in trace[start + 1 :]:
        if (ran.table or "").endswith("_sample") or (ran.table is None and "LENGTH(ranks)" in ran.select):
            continue  # drawing the sample, and the figure of trimmed items
        ranges = re.findall(r"t >= (\d+) AND t < (\d+)", ran.select)
        share = sum(int(stop) - int(first) for first, stop in ranges) / found.n_baskets if ranges else 1
        read += share * sum(ran.select.count(f'"{table}"') for table in tables)
    return read


def scans(found):
    assert found.stats["scans"] == pytest.approx(passes(found))
    return found.stats["scans"]


@pytest.mark.parametrize("algorithm", CLASSIC)
@pytest.mark.parametrize(("seed", "pairs"), [(0, "array"), (1, "occurring"), (2, "candidates")])
def test_equals_brute_force(con, algorithm, seed, pairs):
    baskets = oracle.random_baskets(seed + 10 * len(algorithm), most_items=5)
    settings = ({} if algorithm == "dhp" else {"pairs": pairs}) | (
        STRESSED.get(algorithm, {}) if seed else {}
    )
    found = mine(con, baskets, seed + 1, algorithm, settings)
    assert oracle.counts_of(found) == oracle.frequent(baskets, seed + 1)
    assert found.levels["frequent"].sum() == len(found)


@pytest.mark.parametrize("algorithm", [name for name in CLASSIC if name != "hybrid"])
def test_groups_filters_and_sizes(con, algorithm):
    groups = {"x": oracle.D * 3, "y": [list("abce"), list("bce"), list("abde"), list("abcde")] * 2}
    frame = pd.concat(oracle.long_frame(baskets).assign(shop=name) for name, baskets in groups.items())
    found = sa.mine(
        frame,
        con=con,
        tid="tid",
        item="item",
        by="shop",
        min_support=0.3,
        max_size=3,
        prune="NOT list_has_all(items, ['a', 'e']) AND NOT list_has_all(items, ['b', 'c', 'e'])",
        algorithm=algorithm,
        algorithm_options=STRESSED.get(algorithm),
    )
    for (name, baskets), min_count in zip(groups.items(), (6, 3), strict=True):
        assert oracle.counts_of(found.where(f"shop = '{name}'")) == {
            items: n
            for items, n in oracle.frequent(baskets, min_count).items()
            if len(items) <= 3 and not {"a", "e"} <= set(items) and not {"b", "c", "e"} <= set(items)
        }
    assert found.levels["removed_by_prune"].sum() >= 2


@pytest.mark.parametrize("algorithm", ["apriori", "dhp", "lower_bound", "dic", "carma", "sampling"])
def test_nothing_frequent_and_far_too_much(con, algorithm):
    assert len(mine(con, [["a"], ["b"]], 2, algorithm)) == 0
    with pytest.raises(sa.TooManyResults, match="max_results"):
        mine(con, [list(range(40)), [100], [101]], 1, algorithm)


@pytest.mark.parametrize("index", ["trie", "hash_tree"])
def test_apriori_counts_the_textbook_candidates_with_a_scan_per_level(con, index):
    found = mine(con, shop(), 9, "apriori", {"index": index})
    frequent = oracle.frequent(shop(), 9)
    singles = sorted(items[0] for items in frequent if len(items) == 1)
    for size, candidates in found.levels[["size", "candidates"]].to_numpy()[1:]:
        unions = {tuple(sorted({*items, item})) for items in frequent for item in singles}
        assert candidates == sum(
            len(items) == size and all(part in frequent for part in combinations(items, size - 1))
            for items in unions
        )
    assert scans(found) == len(found.levels) >= 5


def test_apriori_scans_once_for_each_batch_of_candidates(con):
    found = mine(con, TEXTBOOK, 2, "apriori", {"batch_size": 2, "pairs": "candidates"})
    assert scans(found) == 2 + 3 + 1
    assert oracle.counts_of(found) == oracle.frequent(TEXTBOOK, 2)


@pytest.mark.parametrize("pairs", ["array", "candidates"])
def test_aprioritid_has_the_papers_table(con, pairs):
    found = mine(con, TEXTBOOK, 2, "aprioritid", {"pairs": pairs})
    assert found.stats["entries"] == {1: 11, 2: 11, 3: 2}
    assert scans(found) == 1


def test_hybrid_switches_later_on_a_smaller_budget(con):
    early = mine(con, shop(), 9, "hybrid")
    budget = early.stats["estimated_entries"][early.stats["switch_level"] - 1] - 1
    late = mine(con, shop(), 9, "hybrid", {"budget": budget})
    never = mine(con, shop(), 9, "hybrid", {"budget": 0})
    assert early.stats["switch_level"] < late.stats["switch_level"]
    assert [scans(early), scans(late)] == [early.stats["switch_level"], late.stats["switch_level"]]
    assert never.stats["switch_level"] is None
    assert oracle.counts_of(early) == oracle.counts_of(late) == oracle.frequent(shop(), 9)


def test_dhp_hashes_pairs_away_and_trims(con):
    hashed, blind = (mine(con, shop(), 15, "dhp", settings) for settings in ({}, {"buckets": 1}))
    n_items = hashed.levels["frequent"][0]
    assert hashed.levels["candidates"][1] < blind.levels["candidates"][1] == n_items * (n_items - 1) // 2
    assert hashed.stats["items_trimmed"] > 0
    assert scans(hashed) == len(hashed.levels)
    assert oracle.counts_of(hashed) == oracle.counts_of(blind) == oracle.frequent(shop(), 15)


@pytest.mark.parametrize("pairs", ["occurring", "candidates"])
def test_vertical_scans_once(con, pairs):
    found = mine(con, shop(n_baskets=1200), 50, "vertical", {"pairs": pairs})
    assert scans(found) == 1
    assert oracle.counts_of(found) == oracle.frequent(shop(n_baskets=1200), 50)


def test_lower_bound_saves_scans_on_dense_data(con):
    baskets = [[item for item in range(6) if item != place] for place in range(20)]
    found = mine(con, baskets, 15, "lower_bound")
    assert oracle.counts_of(found) == oracle.frequent(baskets, 15)
    assert found.stats["certified"] == 20 + 15 + 6
    assert scans(found) == 3 < len(found.levels)


def test_dic_needs_fewer_passes_than_levels_and_with_one_interval_is_apriori(con):
    apriori, whole = mine(con, shop(), 40, "apriori"), mine(con, shop(), 40, "dic", {"intervals": 1})
    figures = ["size", "candidates", "frequent"]
    assert whole.levels[figures].equals(apriori.levels[figures])
    assert scans(whole) == apriori.stats["scans"]
    found = mine(con, shop(), 40, "dic")
    assert scans(found) <= len(found.levels) / 2
    assert oracle.counts_of(found) == oracle.counts_of(apriori)


def test_carma_keeps_a_superset_in_one_pass_and_counts_it_in_another(con):
    found = mine(con, shop(), 30, "carma", {"batches": 3})
    assert scans(found) == 2
    assert len(found.stats["lattice_sizes"]) == found.stats["batches"] == 3
    assert found.stats["lattice_sizes"][-1] >= len(found)
    assert oracle.counts_of(found) == oracle.frequent(shop(), 30)


def test_sampling_scans_once_unless_the_sample_misleads(con):
    baskets = shop(n_baskets=3000)
    good = mine(con, baskets, 400, "sampling", {"sample_size": 1000})
    bad = mine(con, baskets, 400, "sampling", {"sample_size": 2, "margin": 0})
    assert (scans(good), good.stats["misses"], good.stats["sample_size"]) == (1, 0, 1000)
    assert scans(bad) > 1
    assert bad.stats["misses"] > 0
    assert oracle.counts_of(good) == oracle.counts_of(bad) == oracle.frequent(baskets, 400)


def test_many_items_with_few_pairs_need_no_list_of_all_pairs(con):
    ring = [[item, (item + 1) % 10_000] for item in range(10_000)] * 2
    found = mine(con, ring, 2, "vertical")
    assert found.levels["frequent"].tolist() == [10_000, 10_000]
    assert found.levels["method"][1] == "occurring pairs"


def test_an_array_beyond_memory_is_refused(con):
    con.execute("SET memory_limit = '100MB'")
    with pytest.raises(sa.UsageError, match="'occurring'"):
        mine(con, [[item] for item in range(5000)], 1, "apriori", {"pairs": "array"})


@pytest.mark.parametrize(
    ("algorithm", "settings", "message"),
    [
        ("apriori", {"indx": "trie"}, "no option 'indx'. Did you mean 'index'"),
        ("apriori", {"index": "btree"}, "Unknown index"),
        ("apriori", {"fanout": 1}, "fanout must be"),
        ("vertical", {"pairs": "some"}, "Unknown pairs"),
        ("hybrid", {"budget": -1}, "budget must be"),
        ("dhp", {"buckets": 0.5}, "buckets must be"),
        ("dic", {"intervals": None}, "intervals must be"),
        ("carma", {"batches": True}, "batches must be"),
        ("sampling", {"margin": float("nan")}, "margin must be"),
    ],
)
def test_options_are_checked_before_the_source_is_opened(algorithm, settings, message):
    with pytest.raises(sa.UsageError, match=message):
        sa.mine("missing.csv", min_count=2, algorithm=algorithm, algorithm_options=settings)
