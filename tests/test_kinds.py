"""The kinds of result under the classic algorithms, which sift level by level or filter afterwards."""

import oracle
import pytest

import sqlapriori as sa


@pytest.mark.parametrize("kind", ["closed", "maximal", "generator", "non_derivable"])
@pytest.mark.parametrize(("algorithm", "seed"), [("vertical", 1), ("sampling", 11)])
def test_kinds_equal_brute_force(con, kind, algorithm, seed):
    baskets = oracle.random_baskets(seed, most_baskets=200, most_items=7)
    found = sa.mine(baskets, con=con, min_count=2, kind=kind, algorithm=algorithm)
    assert oracle.counts_of(found) == oracle.frequent(baskets, 2, kind)


@pytest.mark.parametrize(("kind", "expected"), [("generator", 30), ("non_derivable", 30 + 435)])
def test_sifted_kinds_never_list_all_frequent_sets(con, kind, expected):
    baskets = [list(range(30))] * 2 + [[]]
    assert len(sa.mine(baskets, con=con, min_count=2, kind=kind, algorithm="apriori")) == expected
