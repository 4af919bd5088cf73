"""Nothing is cut short: a run past `max_results` is refused, with settings that work."""

import re

import oracle
import pytest

import sqlapriori as sa

LONG = [list(range(30))]


def test_the_limit_is_inclusive_and_can_be_lifted(con):
    assert len(sa.mine(oracle.D, con=con, min_count=2, max_results=8)) == 8
    assert len(sa.mine(oracle.D, con=con, min_count=2, max_results=None)) == 8
    with pytest.raises(sa.TooManyResults, match="max_results=7"):
        sa.mine(oracle.D, con=con, min_count=2, max_results=7)


def test_one_long_basket(con):
    assert len(sa.mine(LONG, con=con, min_count=1, max_size=2)) == 465
    assert len(sa.mine(LONG, con=con, min_count=1, kind="maximal")) == 1


@pytest.mark.parametrize("length", [30, 45, 200, 20_000])
@pytest.mark.parametrize("max_size", [None, 20])
def test_a_hopeless_run_is_refused(con, length, max_size):
    with pytest.raises(sa.TooManyResults, match="max_size="):
        sa.mine([list(range(length)), [0, 1]], con=con, min_count=1, max_size=max_size)


def test_the_suggested_settings_work(data):
    chess, limit = data / "benchmark" / "chess.dat.gz", {"max_results": 50_000}
    with pytest.raises(sa.TooManyResults) as refusal:
        sa.mine(chess, min_count=100, **limit)
    suggested = dict(re.findall(r"(min_count|max_size)=(\d+)", str(refusal.value)))
    assert len(sa.mine(chess, min_count=int(suggested["min_count"]), **limit)) > 0
    assert len(sa.mine(chess, min_count=100, max_size=int(suggested["max_size"]), **limit)) > 0
