import random

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori.algorithms import auto


def best(counts, k):
    """The k most frequent, with every tie."""
    bar = sorted(counts.values(), reverse=True)[:k][-1] if counts else 0
    return {items: n for items, n in counts.items() if n >= bar}


@pytest.mark.parametrize("seed", range(16))
def test_top_k_equals_brute_force(con, seed):
    rng, baskets = random.Random(seed), oracle.random_baskets(seed)
    kind = rng.choice(["all", "all", "closed", "generator"])
    k, smallest, count = rng.choice([1, 3, 10, 40]), rng.choice([1, 2, 4]), rng.choice([None, 2])
    wanted = rng.choice([None, max(baskets, key=len)[:2] or None])
    found = sa.mine(
        baskets, con=con, top_k=k, kind=kind, min_size=smallest, min_count=count, containing=wanted
    )
    passing = {
        items: n
        for items, n in oracle.frequent(baskets, count or 1, kind).items()
        if len(items) >= smallest and (not wanted or set(wanted) & set(items))
    }
    assert oracle.counts_of(found) == best(passing, k)
    if len(passing) >= k:
        assert found.min_count == min(best(passing, k).values())


@pytest.mark.parametrize("algorithm", ["apriori", "vertical"])
def test_top_k_with_a_classic_algorithm(con, algorithm):
    baskets = oracle.random_baskets(3)
    found = sa.mine(baskets, con=con, top_k=12, algorithm=algorithm)
    assert oracle.counts_of(found) == best(oracle.frequent(baskets), 12)


def test_top_k_counts_only_what_passes_the_filters(con):
    baskets = [[int(item[1:]) for item in basket] for basket in oracle.random_baskets(3)]
    found = sa.mine(baskets, con=con, top_k=5, having="sum(item) % 3 = 0")
    passing = {items: n for items, n in oracle.frequent(baskets).items() if sum(items) % 3 == 0}
    assert oracle.counts_of(found) == best(passing, 5)


def test_top_k_steps_back_from_a_threshold_that_explodes(con):
    baskets = [list(range(40))] * 3 + [[100, 101, 102, 103]] * 4 + [[100, 101, 102]] * 30
    assert oracle.counts_of(sa.mine(baskets, con=con, top_k=1, min_size=4, max_results=5000)) == {
        (100, 101, 102, 103): 4
    }


def test_a_tie_is_never_cut_short(con):
    with pytest.raises(sa.TooManyResults, match="top_k"):
        sa.mine([list(range(40))] * 3, con=con, top_k=10, max_results=5000)


def test_the_default_threshold_gives_about_a_thousand_larger_itemsets(con, data):
    groceries = data / "benchmark" / "groceries.csv"
    found = sa.mine(groceries, layout="baskets")
    larger = found.where("size >= 2")
    assert len(larger.where(f"count > {found.min_count}")) < 1000 <= len(larger)
    assert oracle.counts_of(found) == oracle.counts_of(
        sa.mine(groceries, layout="baskets", min_count=found.min_count)
    )
    assert "chosen automatically" in repr(found)


@pytest.mark.parametrize("kind", ["all", "closed", "maximal"])
def test_the_default_threshold_is_two_at_least(con, kind):
    found = sa.mine(oracle.D, con=con, kind=kind)
    assert (oracle.counts_of(found), found.min_count) == (oracle.frequent(oracle.D, 2, kind), 2)


@pytest.mark.parametrize("worth_raising", [0, 10**30])
def test_the_default_threshold_stays_above_a_tie_that_would_explode(con, monkeypatch, worth_raising):
    monkeypatch.setattr(auto, "WORTH_RAISING", worth_raising)
    found = sa.mine([list(range(60))] * 2 + [[100, 101]] * 5, con=con)
    assert (oracle.counts_of(found), found.min_count) == ({(100,): 5, (101,): 5, (100, 101): 5}, 3)


@pytest.mark.parametrize("seed", range(24))
def test_a_threshold_raised_at_every_level_loses_nothing(con, monkeypatch, seed):
    monkeypatch.setattr(auto, "WORTH_RAISING", 0)
    rng = random.Random(seed)
    chances = [rng.choice([0.1, 0.5, 0.8, 0.95, 1]) for _ in range(9)]
    shops = {
        shop: [
            [item for item, p in enumerate(chances) if rng.random() < p] for _ in range(rng.randint(3, 40))
        ]
        for shop in "ab"
    }
    plans = [
        {},
        {"method": "pair_lists"},
        {"method": "bitmaps"},
        {"method": "masks", "width": 4, "batch_rows": 30},
    ]
    k, smallest, largest = rng.choice([3, 20, 100]), rng.choice([1, 2, 3]), rng.choice([None, None, 4])
    rows = pd.DataFrame(
        [(shop, basket) for shop in shops for basket in shops[shop]], columns=["shop", "items"]
    )
    found = sa.mine(
        rows,
        con=con,
        item="items",
        by="shop",
        top_k=k,
        min_size=smallest,
        max_size=largest,
        algorithm_options=plans[seed % 4],
    )
    for shop, baskets in shops.items():
        sized = {
            items: n
            for items, n in oracle.frequent(baskets).items()
            if smallest <= len(items) <= (largest or 9)
        }
        assert oracle.counts_of(found.where("shop = $shop", {"shop": shop})) == best(sized, k)


def test_top_k_on_dense_data_counts_little_more_than_its_answer(con):
    rng = random.Random(0)
    baskets = [[item for item in range(24) if rng.random() < 0.99 - item / 100] for _ in range(500)]
    found = sa.mine(baskets, con=con, top_k=20_000)
    plain = sa.mine(baskets, con=con, min_count=found.min_count)
    assert oracle.counts_of(found) == oracle.counts_of(plain)
    assert found.levels["candidates"].sum() < 3 * plain.levels["candidates"].sum()


def test_the_default_threshold_may_rise_above_every_item(con):
    found = sa.mine([list(range(70))] * 3, con=con)
    assert (len(found), found.min_count) == (0, 4)
