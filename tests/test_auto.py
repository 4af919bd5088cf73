import oracle
import pytest

import sqlapriori as sa

PLANS = {
    "chosen": {},
    "pair_lists": {"method": "pair_lists"},
    "masks": {"method": "masks"},
    "bitmaps": {"method": "bitmaps"},
    "bitmaps in blocks": {"method": "bitmaps", "batch_rows": 1},
    "narrow masks": {"method": "masks", "width": 3},
    "bits and lists": {"width": 2},
    "in batches": {"width": 5, "batch_rows": 12},
}


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("seed", range(8))
def test_equals_brute_force(con, seed, plan):
    baskets, count = oracle.random_baskets(seed), seed % 3 + 1
    found = sa.mine(baskets, con=con, min_count=count, algorithm_options=PLANS[plan])
    assert oracle.counts_of(found) == oracle.frequent(baskets, count)


@pytest.mark.parametrize("plan", ["chosen", "pair_lists", "narrow masks", "bits and lists", "in batches"])
@pytest.mark.parametrize("kind", ["closed", "maximal", "generator", "non_derivable"])
@pytest.mark.parametrize("seed", range(10, 14))
def test_condensed_kinds_equal_brute_force(con, seed, kind, plan):
    baskets, count = oracle.random_baskets(seed), seed % 3 + 1
    found = sa.mine(baskets, con=con, min_count=count, kind=kind, algorithm_options=PLANS[plan])
    assert oracle.counts_of(found) == oracle.frequent(baskets, count, kind)
