import random

import oracle
import pytest

import sqlapriori as sa


def best(counts, k):
    """The k most frequent, with every tie."""
    bar = sorted(counts.values(), reverse=True)[:k][-1] if counts else 0
    return {items: n for items, n in counts.items() if n >= bar}


@pytest.mark.parametrize("seed", range(30))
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
