import oracle
import pytest

import sqlapriori as sa

KINDS = ["closed", "maximal", "generator", "non_derivable"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_kinds_equal_brute_force(con, kind, seed):
    baskets = oracle.random_baskets(seed, most_baskets=200)
    found = sa.mine(oracle.long_frame(baskets), con=con, tid="tid", item="item", min_count=2, kind=kind)
    assert oracle.counts_of(found) == oracle.frequent(baskets, 2, kind)
