"""The tuned path, with each counting method forced in turn."""

import random
from collections import Counter
from itertools import combinations

import oracle
import pytest

import sqlapriori as sa
from sqlapriori.counting import pair_lists, search

PLANS = {
    "chosen": {},
    "pair lists": {"method": "pair_lists"},
    "masks": {"method": "masks"},
    "bitmaps": {"method": "bitmaps"},
    "narrow masks": {"method": "masks", "width": 3},
    "bits and lists": {"width": 2},
    "in parts": {"method": "masks", "width": 6, "batch_rows": 10},
}


def sparse_baskets(seed, number, n_items):
    """Popular items, rare ones, and a few bundles of either."""
    rng = random.Random(seed)
    bundles = [rng.sample(range(n_items), rng.randint(2, 5)) for _ in range(6)]
    weights = [1 / (place + 1) for place in range(n_items)]
    return [
        rng.choices(range(n_items), weights, k=rng.randint(1, 6)) + rng.choice([*bundles, *[[]] * 6])
        for _ in range(number)
    ]


def methods_of(found):
    return {name for level in found.levels["method"] for name in level.split(", ")}


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("seed", range(4))
def test_equals_brute_force(con, seed, plan):
    baskets, count = oracle.random_baskets(seed), seed % 3 + 1
    found = sa.mine(baskets, con=con, min_count=count, algorithm_options=PLANS[plan])
    expected = oracle.frequent(baskets, count)
    assert oracle.counts_of(found) == expected
    levels = found.levels[found.levels["frequent"] > 0]
    assert dict(zip(levels["size"], levels["frequent"], strict=True)) == Counter(map(len, expected))
    assert (levels["candidates"] >= levels["frequent"]).all()


@pytest.mark.parametrize("method", ["pair_lists", "masks", "bitmaps"])
def test_a_forced_method_is_the_one_that_counts(con, method):
    found = sa.mine(oracle.D, con=con, min_count=2, algorithm_options={"method": method})
    assert methods_of(found) - {"items", "perfect_extensions"} == {method}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"method": "masks"},
        {"method": "bitmaps"},
        {"method": "bitmaps", "batch_rows": 400},
        {"batch_rows": 4000},
    ],
    ids=str,
)
def test_more_items_than_bits_and_more_baskets_than_a_block(con, settings):
    baskets = sparse_baskets(1, 2500, 150)
    found = sa.mine(baskets, con=con, min_count=8, algorithm_options=settings)
    assert oracle.counts_of(found) == oracle.frequent(baskets, 8)


def test_wide_dense_classes_change_to_bitmaps(con):
    rng = random.Random(3)
    baskets = [rng.sample(range(14), 6) for _ in range(300)] + [[100 + n // 12] for n in range(3000)]
    found = sa.mine(baskets, con=con, min_count=10, algorithm_options={"width": 3})
    assert oracle.counts_of(found) == oracle.frequent(baskets, 10)
    assert {"pair_lists", "masks", "bitmaps"} <= methods_of(found)


@pytest.mark.parametrize("plan", ["chosen", "pair lists", "narrow masks", "bits and lists", "in parts"])
@pytest.mark.parametrize("kind", ["closed", "maximal"])
@pytest.mark.parametrize("seed", [11, 13])
def test_closed_and_maximal_equal_brute_force(con, seed, kind, plan):
    baskets, count = oracle.random_baskets(seed), seed % 3 + 1
    found = sa.mine(baskets, con=con, min_count=count, kind=kind, algorithm_options=PLANS[plan])
    assert oracle.counts_of(found) == oracle.frequent(baskets, count, kind)


@pytest.mark.parametrize("plan", ["bitmaps", "narrow masks"])
@pytest.mark.parametrize("kind", ["generator", "non_derivable"])
def test_sieved_kinds_equal_brute_force(con, kind, plan):
    baskets = oracle.random_baskets(12)
    found = sa.mine(baskets, con=con, min_count=2, kind=kind, algorithm_options=PLANS[plan])
    assert oracle.counts_of(found) == oracle.frequent(baskets, 2, kind)


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_a_basket_wider_than_a_mask_is_one_condensed_set(con, kind):
    found = sa.mine([list(range(500))] * 2, con=con, min_count=2, kind=kind)
    assert oracle.counts_of(found) == {tuple(range(500)): 2}


@pytest.mark.parametrize("kind", ["all", "closed", "maximal"])
def test_sizes_are_applied_after_the_kind(con, kind):
    baskets = oracle.random_baskets(7)
    found = sa.mine(baskets, con=con, min_count=2, kind=kind, min_size=2, max_size=3)
    expected = {items: n for items, n in oracle.frequent(baskets, 2, kind).items() if 2 <= len(items) <= 3}
    assert oracle.counts_of(found) == expected


@pytest.mark.parametrize("settings", [{"metod": "masks"}, {"method": "tries"}, {"width": 64}, {"width": 0}])
def test_faulty_settings_are_refused(settings):
    with pytest.raises(sa.UsageError, match=r"method|width"):
        sa.mine(oracle.D, min_count=2, algorithm_options=settings)


@pytest.mark.parametrize("seed", [1])
def test_sifting_rare_members_loses_no_pair(con, seed):
    rng = random.Random(seed)
    # Enough pairs that some share a bucket with their first member, which is the case that needs care.
    baskets = [rng.sample(range(3000), 3) for _ in range(20_000)]
    baskets += [rng.sample(range(3000), 2) for _ in range(200)] * 9
    found = sa.mine(
        baskets, con=con, min_count=9, algorithm_options={"batch_rows": 10_000, "method": "pair_lists"}
    )
    assert "As in DHP" in found.sql
    assert oracle.counts_of(found) == oracle.frequent(baskets, 9)


@pytest.mark.parametrize("kind", ["all", "closed"])
def test_lists_shared_out_among_threads_give_the_same_answer(con, monkeypatch, kind):
    monkeypatch.setattr(search, "WORTH_A_THREAD", 1)
    con.execute("SET threads = 3")
    baskets = sparse_baskets(2, 300, 40)
    found = sa.mine(baskets, con=con, min_count=4, kind=kind, algorithm_options=PLANS["narrow masks"])
    assert 'HASH("tid") % 3' in found.sql
    assert oracle.counts_of(found) == oracle.frequent(baskets, 4, kind)


@pytest.mark.parametrize("length", [5, 130])
def test_repeats_count_once_in_short_and_long_lists(con, length):
    lines = f"SELECT range % 2 AS tid, range // 2 % {length} AS item FROM range({3 * length})"
    found = sa.mine(
        lines,
        con=con,
        tid="tid",
        item="item",
        min_count=2,
        max_size=2,
        algorithm_options={"method": "pair_lists"},
    )
    assert oracle.counts_of(found) == {
        items: 2 for size in (1, 2) for items in combinations(range(length), size)
    }


@pytest.mark.parametrize("width", [63, 4, 2])
def test_dense_classes_of_sparse_data_change_to_bitmaps(con, monkeypatch, width):
    monkeypatch.setattr(pair_lists, "WORTH_AN_ESTIMATE", 0)
    monkeypatch.setattr(pair_lists, "LIKELY_UNMERGED", 100)
    monkeypatch.setattr(search, "WORTH_A_THREAD", 1)
    con.execute("SET threads = 2")
    rng = random.Random(width)
    baskets = [[n % 30 * 7 + item for item in rng.sample(range(9), 5)] for n in range(900)]
    found = sa.mine(baskets, con=con, min_count=4, algorithm_options={"width": width})
    assert oracle.counts_of(found) == oracle.frequent(baskets, 4)
    assert "All rows of the new classes" in found.sql
    assert "The parts of a level" in found.sql


@pytest.mark.parametrize(("count", "method"), [(100, "bitmaps"), (2, "masks")])
def test_bitmaps_give_way_where_many_levels_will_follow(con, count, method):
    rng = random.Random(0)
    baskets = [[5 * cell + rng.randrange(5) for cell in range(8)] for _ in range(2000)]
    found = sa.mine(baskets, con=con, min_count=count)
    assert methods_of(found) - {"items", "perfect_extensions"} == {method}
