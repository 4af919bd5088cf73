"""What the numbers mean: N, repeats, thresholds, and the types of ids and items."""

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori import batches, census, encode


def spelled(itemsets):
    return {"".join(items): n for items, n in oracle.counts_of(itemsets).items()}


@pytest.mark.parametrize(
    ("baskets", "arguments", "expected"),
    [
        (["ab"] * 7 + ["c"] * 93, {"min_support": 0.07}, {"a": 7, "b": 7, "ab": 7, "c": 93}),
        (["a"] * 5 + ["b"], {"min_support": 5 / 6}, {"a": 5}),
        (["a"] * 29 + ["b"] * 71, {"min_support": 0.29000000000000004}, {"b": 71}),
        (["aab", "a", "b"], {"min_count": 2}, {"a": 2, "b": 2}),
        (["aaa", "b", "b"], {"min_count": 2}, {"b": 2}),
        (["ab", "", "a", ""], {"min_support": 0.5}, {"a": 2}),
        (["ab", "ac"], {"min_support": 1}, {"a": 2}),
        (["ab", "ab", "a", "c"], {"min_support": 0.25, "min_count": 3}, {"a": 3}),
        (["ab", "ab", "a", "c"], {"min_support": 0.75, "min_count": 1}, {"a": 3}),
    ],
)
def test_thresholds_are_inclusive_and_count_baskets(con, baskets, arguments, expected):
    found = sa.mine([list(basket) for basket in baskets], con=con, **arguments)
    assert spelled(found) == expected
    assert found.n_baskets == len(baskets)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"min_support": 2}, "min_count=2"),
        ({"min_support": 0}, r"\(0, 1\]"),
        ({"min_support": float("nan")}, r"\(0, 1\]"),
        ({"min_support": "1%"}, "0.01"),
        ({"min_count": 0.1}, "min_support=0.1"),
        ({"min_size": 3, "max_size": 2}, "max_size"),
        ({"kind": "close"}, "'closed'"),
        ({"top_k": 5, "kind": "maximal"}, "top_k"),
    ],
)
def test_a_wrong_argument_names_the_fix(arguments, named):
    with pytest.raises(sa.UsageError, match=named):
        sa.mine(oracle.D, **arguments)


@pytest.mark.parametrize(
    "arguments", [{"min_support": 0.9}, {"min_support": 0.9, "kind": "maximal"}, {}], ids=str
)
@pytest.mark.parametrize("rows", [0, 2])
def test_finding_nothing_gives_typed_empty_results(con, rows, arguments):
    con.execute(f"CREATE TABLE lines AS SELECT range AS tid, range::SMALLINT AS item FROM range({rows})")
    found = sa.mine("lines", con=con, **arguments)
    assert (len(found), len(found.rules()), found.n_baskets) == (0, 0, rows)
    assert str(found.relation.types[0]) == "SMALLINT[]"


@pytest.mark.parametrize(
    "spell",
    [
        "{}::HUGEINT - 3",
        "{} / 4",
        "DATE '2024-01-01' + {}",
        "md5({}::TEXT)::UUID",
        "{}::TEXT::BLOB",
        "({} / 4)::DECIMAL(9, 2)",
    ],
)
def test_ids_and_items_of_any_type(con, spell):
    baskets = [[ord(item) - 97 for item in basket] for basket in oracle.D]
    con.register("plain", oracle.long_frame(baskets))
    tid, item = spell.format("tid::INT"), spell.format("item::INT")
    con.execute(
        f"CREATE TABLE lines AS SELECT {tid} AS tid, {item} AS item, item AS number "
        "FROM plain ORDER BY hash(item, tid)"
    )
    names = dict(con.sql("SELECT number, item FROM lines").fetchall())
    expected = {tuple(sorted(names[n] for n in items)): n for items, n in oracle.frequent(baskets, 2).items()}
    found = sa.mine("lines", con=con, min_count=2).relation.select("items", "count").fetchall()
    assert {tuple(items): n for items, n in found} == expected


def test_large_counts_do_not_overflow(con):
    con.execute(
        "CREATE TABLE lines AS SELECT range AS tid, unnest([-1, -2, range]) AS item FROM range(1000000)"
    )
    found = sa.mine("lines", con=con, min_support=0.5)
    assert oracle.counts_of(found) == {(-2,): 10**6, (-1,): 10**6, (-2, -1): 10**6}
    assert list(found.rules().df()["lift"]) == [1, 1]


def test_many_items_with_few_pairs(con):
    con.execute(
        "CREATE TABLE lines AS SELECT range AS tid, unnest([range, range + 1]) % 10000 AS item "
        "FROM range(20000)"
    )
    assert list(sa.mine("lines", con=con, min_count=2).levels["frequent"][:2]) == [10_000, 10_000]


@pytest.mark.parametrize("tid", ["tid", "'order ' || tid", "tid / 2"])
@pytest.mark.parametrize("order", ["tid", "hash(tid, item)"])
def test_batches_keep_each_basket_whole(con, monkeypatch, tid, order):
    monkeypatch.setattr(batches, "ORDERED_LINES", 15)
    monkeypatch.setattr(batches, "SHUFFLED_LINES", 15)
    con.execute("SET threads = 2")
    baskets = oracle.random_baskets(5) * 3
    con.register("plain", oracle.long_frame(baskets))
    con.execute(f"CREATE TABLE lines AS SELECT {tid} AS tid, item FROM plain ORDER BY {order}")
    found = sa.mine("lines", con=con, min_count=6)
    assert found.sql.count("A row per basket: a mask") > 2
    assert (oracle.counts_of(found), found.n_baskets) == (oracle.frequent(baskets, 6), len(baskets))


def test_a_sample_that_promises_too_many_baskets_loses_no_item(con, monkeypatch):
    monkeypatch.setattr(census, "SAMPLE_LINES", 100)
    monkeypatch.setattr(encode, "SAMPLE_MARGIN", -30)
    lines = pd.DataFrame({"tid": range(1000), "item": ["a"] * 100 + ["b"] * 900})
    assert spelled(sa.mine(lines, con=con, min_support=0.1)) == {"a": 100, "b": 900}
