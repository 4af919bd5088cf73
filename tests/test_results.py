import gc

import oracle
import pandas as pd
import pytest
from connections import D_AT_2, fill, mine, mine_baskets, python, records, temporary

import sqlapriori as sa


@pytest.fixture(scope="module")
def itemsets():
    return mine_baskets(oracle.D)


def words(result):
    return ["".join(items) for items in result.df()["items"]]


def test_frames_come_in_a_stable_order(itemsets):
    assert words(itemsets) == ["a", "b", "c", "ab", "ac", "d", "bc", "abc"]
    assert records(itemsets)[3] == {"items": ["a", "b"], "size": 2, "count": 3, "support": 0.5}
    assert itemsets.pl().to_dicts() == itemsets.arrow().to_pylist() == records(itemsets)
    assert sorted(itemsets.relation.fetchall()) == sorted(tuple(row.values()) for row in records(itemsets))
    assert gc.isenabled()


@pytest.mark.parametrize(
    "item",
    [
        "ascii(item)",
        "item::ENUM('a', 'b', 'c', 'd')",
        f"ascii(item) + {2**70}",
        "DATE '2024-01-01' + ascii(item)",
        "ascii(item) * 0.1",
    ],
)
def test_items_are_python_lists_of_their_own_type(con, item):
    fill(con).execute(f"CREATE VIEW typed AS SELECT tid, {item} AS item FROM lines")
    basket = [value for (value,) in con.sql("SELECT item FROM typed WHERE tid = 1 ORDER BY 1").fetchall()]
    assert repr(mine("typed", con).df()["items"].iloc[-1]) == repr(basket)


def test_where_and_top_narrow(itemsets):
    assert words(itemsets.where("size > 1 AND list_contains(items, $item)", {"item": "c"})) == [
        "ac",
        "bc",
        "abc",
    ]
    assert words(itemsets.top(2)) == ["a", "b"]
    assert words(itemsets.top(2, ascending=True)) == ["d", "bc"]
    assert words(itemsets.top(3, by="size")) == ["abc", "ab", "ac"]
    assert words(itemsets.top(5, by="size * count").where("size > 1").top(2)) == ["ab", "ac"]
    assert (len(itemsets.top(0)), len(itemsets.top(99))) == (0, 8)
    assert (
        itemsets.top(1, by="-size").columns
        == itemsets.columns
        == itemsets.top(1, by="-size").relation.columns
    )


def test_top_is_overall_unless_asked_per_group():
    lines = oracle.long_frame(oracle.D)
    grouped = mine(pd.concat([lines.assign(shop="x"), lines[lines["tid"] > 2].assign(shop="y")]), by="shop")
    assert [(row["shop"], *row["items"]) for row in records(grouped.top(1))] == [("x", "a")]
    assert grouped.top(2, per_group=True).df()[["shop", "count"]].values.tolist() == [
        ["x", 4],
        ["x", 4],
        ["y", 2],
        ["y", 2],
    ]
    assert grouped.top(1, per_group=True).top(1, ascending=True).df()["shop"].tolist() == ["y"]
    assert grouped.groups.values.tolist() == [["x", 6, 2], ["y", 4, 2]]
    assert "10 baskets in 2 groups" in repr(grouped)


def test_a_group_cannot_hide_a_column_of_the_result():
    lines = oracle.long_frame(oracle.D).assign(Size="L")
    with pytest.raises(sa.UsageError, match="'Size_group': 'Size'"):
        mine(lines, by="Size")
    assert mine(lines, by={"Size_group": "Size"}).columns[:3] == ["Size_group", "items", "size"]


def test_mistakes_in_where_and_top(itemsets):
    for call, message in [
        (lambda: itemsets.where("suport > 0"), "Did you mean 'support'"),
        (lambda: itemsets.where("size"), "true or false"),
        (lambda: itemsets.where("true; DROP TABLE x"), "one SQL expression"),
        (lambda: itemsets.top(3, by="suport"), "Did you mean 'support'"),
        (lambda: itemsets.top(3, by="max(size)"), "In by"),
        (lambda: itemsets.top(3, by=["size"]), "by must be"),
        (lambda: itemsets.top(-1), "whole number"),
    ]:
        with pytest.raises(sa.UsageError, match=message):
            call()


def test_the_figures_of_the_run(itemsets):
    assert (itemsets.n_baskets, itemsets.min_count) == (6, 2)
    assert list(itemsets.levels) == ["size", "candidates", "frequent", "seconds", "method"]
    assert itemsets.levels["frequent"].tolist()[:3] == [4, 3, 1]
    assert itemsets.stats["scans"] >= 1
    script = itemsets.sql
    repr(itemsets.where("size = 1234"))
    assert script == itemsets.sql
    assert "1234" in itemsets.where("size = 1234").sql
    pruned = mine_baskets(oracle.D, prune="NOT list_has_all(items, ['a', 'b'])")
    assert pruned.levels["removed_by_prune"].tolist()[:2] == [0, 1]


def test_the_summary_shows_dirty_data():
    lines = oracle.long_frame([["bag", "a", "b"], ["bag", "a"], ["bag", "b"], ["bag", "\x1b[2J"]])
    dirty = mine(pd.concat([lines, pd.DataFrame({"tid": [None], "item": ["a"]})]), min_count=1)
    text = repr(dirty.rules(0.9))
    for expected in (
        "4 rules from 4 baskets",
        "median 2, largest 3",
        "bag (100%), a (50%)",
        "1 row without",
        "In every basket: bag.",
        "4 rules with lift at most 1",
        r"\x1b[2J",
    ):
        assert expected in text
    assert "\x1b" not in text
    assert "2 empty baskets" in repr(mine_baskets([["a"], [], ["a"], []]))
    assert "Check tid" in repr(mine_baskets([["a b"], ["a b"]]))
    assert "chosen automatically" in repr(mine_baskets(oracle.D, min_count=None))


def test_an_empty_result_is_typed_and_says_why(itemsets):
    nothing = mine_baskets(oracle.D, min_count=5)
    assert nothing.df().dtypes.equals(itemsets.df().dtypes)
    assert "best support is 66.7%: a, in 4 baskets" in repr(nothing)
    assert "min_size=4" in repr(mine_baskets(oracle.D, min_size=4))
    assert "after: where size > 3" in repr(itemsets.where("size > 3"))
    assert "no baskets" in repr(mine_baskets(oracle.D, where="false"))


def test_showing_a_result_does_not_import_pandas():
    script = """if True:
        import duckdb, sys, sqlapriori as sa
        lines = duckdb.sql("SELECT range // 2 AS tid, range % 2 AS item FROM range(6)")
        print(sa.mine(lines, tid="tid", item="item", min_count=1).rules(), "pandas" in sys.modules)"""
    assert python(script).communicate()[0].endswith("False\n")


def test_close_frees_at_once_and_derived_results_live_on(con):
    with mine(con=fill(con)) as itemsets:
        pairs, rules = itemsets.where("size = 2"), itemsets.rules(0)
    assert repr(itemsets) == "<closed Itemsets>"
    for use in (len, sa.Itemsets.df, sa.Itemsets.rules, sa.Itemsets.top, lambda closed: closed.relation):
        with pytest.raises(sa.UsageError, match="is closed"):
            use(itemsets)
    itemsets.close()
    assert (len(pairs.df()), len(pairs.rules(0).df()), len(rules.df())) == (3, 6, 12)
    pairs.close()
    rules.close()
    assert temporary(con) == []


def test_a_forgotten_result_goes_with_the_next_call(con):
    mine(con=fill(con)).rules().top(1)
    mine(con=con).close()
    assert temporary(con) == []


def test_a_relation_outlives_its_forgotten_result_but_not_close(con):
    itemsets = mine(con=fill(con))
    assert len(itemsets.relation) == 8
    itemsets.close()
    assert temporary(con) == []
    relations = [mine(con=con).relation, mine_baskets(oracle.D).relation]
    gc.collect()
    mine(con=con).close()
    for relation in relations:
        assert {tuple(row[0]): row[2] for row in relation.fetchall()} == D_AT_2


@pytest.mark.parametrize("shop", ["'x'", "[1, NULL][tid % 2 + 1]"])
def test_a_frame_is_the_same_without_pyarrow(con, monkeypatch, shop):
    rules = mine(con=fill(con), by={"shop": shop}).rules(0)
    with_pyarrow = rules.df()
    monkeypatch.setattr("sqlapriori.engines.duckdb.frames._through_arrow", lambda *_: None)
    assert len(with_pyarrow)
    pd.testing.assert_frame_equal(rules.df(), with_pyarrow, check_exact=True)
