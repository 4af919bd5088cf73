import oracle
import pytest

import sqlapriori as sa


@pytest.mark.parametrize("seed", range(10))
def test_equals_brute_force(con, seed):
    baskets = oracle.random_baskets(seed)
    found = sa.mine(oracle.long_frame(baskets), con=con, tid="tid", item="item", min_count=2)
    assert oracle.counts_of(found) == oracle.frequent(baskets, 2)
