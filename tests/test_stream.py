import random

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori.stream import history


def drifting(seed, n_baskets):
    """Each item's chance changes from batch to batch, so sets enter and leave the lattice."""
    rng = random.Random(seed)
    chances = {item: rng.choice([0.1, 0.4, 0.8]) for item in "abcde"}
    return [[item for item, chance in chances.items() if rng.random() < chance] for _ in range(n_baskets)]


def check_bounds(stream, seen):
    truth, estimates = oracle.all_counts(seen), stream.estimates()
    for items, lower, upper in estimates[["items", "lower", "upper"]].itertuples(index=False):
        assert lower <= truth[tuple(items)] <= upper
    if stream.is_complete:
        assert set(oracle.frequent(seen, stream.min_count)) <= set(map(tuple, estimates["items"]))
    return estimates


def test_bounds_hold_after_every_batch_while_the_threshold_moves(con):
    stream, seen, uncertain = sa.Stream(min_support=0.25, con=con), [], 0
    for seed, (n_baskets, share) in enumerate([(80, 0.25), (5, 0.25), (90, 0.3), (100, 0.27), (3, 0.27)]):
        stream.min_support = share
        stream.add(batch := drifting(seed, n_baskets))
        seen += batch
        assert stream.is_complete
        estimates = check_bounds(stream, seen)
        uncertain += (estimates["lower"] < estimates["upper"]).sum()
    assert uncertain
    found = stream.finish()
    assert not found.stats["mined_again"]
    assert (found.n_baskets, found.min_count) == (stream.n_baskets, stream.min_count) == (278, 76)
    assert oracle.counts_of(found) == oracle.frequent(seen, 76)

    stream.min_support = 0.02
    assert not stream.is_complete
    check_bounds(stream, seen)
    assert oracle.counts_of(stream.finish()) == oracle.frequent(seen, 6)


def test_finishes_as_mine_does_from_batches_in_any_form(con, tmp_path):
    shop = sa.datasets.demo()
    arguments = {"tid": "order_id", "item": "code", "label": "product", "value": "quantity * price"}
    arguments |= {"min_support": 0.04, "where": "quantity < 4", "kind": "closed", "min_size": 2}
    parts = [shop[shop["order_id"] % 3 == part] for part in range(3)]
    parts[1].to_parquet(tmp_path / "part.parquet")
    con.register("last_part", parts[2])
    with sa.Stream(con=con, **arguments) as stream:
        for batch in (parts[0], tmp_path / "part.parquet", "last_part"):
            stream.add(batch)
        found = stream.finish()
    expected = sa.mine(shop, **arguments)
    assert len(found) > 0
    pd.testing.assert_frame_equal(found.df(), expected.df())
    pd.testing.assert_frame_equal(found.rules(0.3).df(), expected.rules(0.3).df())


def test_small_batches_wait_and_empty_ones_count(monkeypatch):
    monkeypatch.setattr(history, "_MOST_TABLES", 4)
    stream = sa.Stream(min_support=0.25)
    assert stream.estimates().empty
    batches = [[[]], [], [[10, 9]], [[9], [10, 9]], [[], []], [[2]], [[10]]]
    for batch in batches:
        stream.add(batch)
    assert stream.estimates().to_numpy().tolist() == [[[9], 1, 3, 3], [[10], 1, 3, 3], [[9, 10], 2, 2, 2]]
    found = stream.finish()
    assert (found.n_baskets, oracle.counts_of(found)) == (8, {(9,): 3, (10,): 3, (9, 10): 2})


def test_a_long_basket_in_a_batch_of_its_own_lists_no_subsets():
    stream = sa.Stream(min_support=0.5)
    stream.add([[1, 2]] * 40)
    stream.add([list(range(60))])
    assert stream.estimates()["lower"].tolist() == [41, 41, 41]


def test_a_run_of_like_baskets_waits_for_others():
    stream = sa.Stream(min_support=0.5)
    stream.add([[1, 2]] * 100)
    stream.add([list(range(60))] * 30)
    assert stream.estimates()[["lower", "upper"]].to_numpy().tolist() == [[130, 130]] * 3
    stream.add([[1]] * 100)
    assert oracle.counts_of(stream.finish()) == {(1,): 230, (2,): 130, (1, 2): 130}


def test_a_faulty_batch_leaves_no_trace(con):
    lines = oracle.long_frame(oracle.D)
    with sa.Stream(min_support=0.5, con=con) as stream:
        stream.add(lines[:4])
        with pytest.raises(sa.DataError, match="Basket 2 was in an earlier batch"):
            stream.add(lines[4:])
        with pytest.raises(sa.DataError, match="same type of item"):
            stream.add(pd.DataFrame({"tid": [9], "item": [1]}))
        assert stream.n_baskets == 2
    assert con.execute("FROM duckdb_tables()").fetchall() == []
    with pytest.raises(sa.UsageError, match="closed"):
        stream.finish()


def test_ids_may_start_again_when_asked():
    stream = sa.Stream(min_support=0.3, reused_ids=True)
    for _ in range(2):
        stream.add(oracle.long_frame(oracle.D))
    assert oracle.counts_of(stream.finish()) == oracle.frequent(oracle.D * 2, 4)


def test_refuses_what_it_cannot_do():
    with pytest.raises(sa.UsageError, match="Use mine"):
        sa.Stream(min_support=0.1, by="store")
    with pytest.raises(sa.UsageError, match="Did you mean 'max_size'"):
        sa.Stream(min_support=0.1, maxsize=2)
    with pytest.raises(sa.UsageError, match="range"):
        sa.Stream(min_support=0.1).min_support = 2


def test_the_first_batch_fixes_the_bins():
    stream = sa.Stream(min_support=0.4, layout="table", bins=2)
    stream.add(pd.DataFrame({"age": range(20)}))
    stream.add(pd.DataFrame({"age": range(10, 20)}))
    assert oracle.counts_of(stream.finish()) == {("age=[10, 19]",): 20}
