import json
from pathlib import Path

import duckdb
import oracle
import pandas as pd
import pytest
from connections import D_AT_2, fill, mine, mine_baskets, records, shop_file, temporary

import sqlapriori as sa

AWKWARD = ["x,y", "o'k", "café", "牛奶", "$1", "<b>", "=1+1", 'say "hi"', "back\\slash", "two\nlines"]


def assert_same(loaded, saved):
    assert type(loaded) is type(saved)
    pd.testing.assert_frame_equal(loaded.df(), saved.df())
    pd.testing.assert_frame_equal(loaded.groups, saved.groups)
    pd.testing.assert_frame_equal(loaded.levels, saved.levels)
    assert (loaded.n_baskets, loaded.min_count, loaded.stats) == (
        saved.n_baskets,
        saved.min_count,
        saved.stats,
    )
    assert repr(loaded) == repr(saved)


def test_a_saved_table_is_ordinary_and_comes_back(con):
    itemsets = mine(con=fill(con))
    itemsets.save("sets")
    itemsets.rules(0).save("rules")
    assert con.table("sets").columns == ["items", "size", "count", "support"]
    assert con.table("sets").fetchall()[0] == (["a"], 1, 4, 4 / 6)
    con.execute("DROP TABLE lines")
    assert_same(sa.load("sets", con), itemsets)
    assert_same(sa.load("rules", con), itemsets.rules(0))
    assert records(sa.load("sets", con).rules(0)) == records(itemsets.rules(0))


def test_groups_labels_values_and_measures_come_back(con):
    lines = oracle.long_frame(oracle.D).assign(name=lambda frame: frame["item"].str.upper(), price=2.5)
    shops = [lines.assign(shop="o'k"), lines.assign(shop=None), lines.head(1).assign(shop="too small")]
    con.from_df(pd.concat(shops)).project("*, TIMESTAMPTZ '2024-03-01 10:00:00+01' AS opened").create("lines")
    itemsets = mine(con=con, by=["shop", "opened"], label="name", value="price")
    rules = itemsets.rules(0.5, measures=["jaccard"])
    itemsets.save("sets")
    rules.save("rules")
    assert len(itemsets.groups) == 3
    assert {"shop", "antecedent_labels", "value", "jaccard"} <= set(rules.columns)
    assert_same(sa.load("sets", con), itemsets)
    assert_same(sa.load("rules", con), rules)
    again = sa.load("sets", con).rules(0.5).df()
    pd.testing.assert_frame_equal(again, rules.df()[list(again)])
    assert "consequent_labels" in again


def test_empty_and_derived_results_come_back(con):
    fill(con)
    results = [mine(con=con, min_count=9), mine(con=con).top(3, "size"), mine(con=con).rules(1, min_lift=9)]
    rules = mine(con=con).rules(0)
    for result in [*results, rules.evaluate("lines"), rules.recommend("lines"), rules.significant(1)]:
        result.save("kept", replace=True)
        assert_same(sa.load("kept", con), result)


@pytest.mark.parametrize("name", ["order", "my rules", "a'b; DROP TABLE lines", '"dotted.name"', "牛奶"])
def test_names_and_items_are_data(con, name):
    itemsets = mine_baskets([AWKWARD, AWKWARD], fill(con), max_size=2)
    itemsets.save(name)
    assert_same(sa.load(name, con), itemsets)
    assert {table for (table,) in con.sql("SHOW TABLES").fetchall()} >= {"lines", name.strip('"')}


def test_qualified_names(con):
    con.execute("CREATE SCHEMA reports; ATTACH ':memory:' AS other; CREATE SCHEMA other.deep")
    itemsets = mine(con=fill(con))
    for name in ("reports.sets", "other.sets", "other.deep.sets"):
        itemsets.save(name)
        assert len(con.sql(f"FROM {name}")) == len(sa.load(name.upper(), con)) == 8


def test_mistakes_name_their_fix_and_spare_the_transaction(con):
    itemsets = mine(con=fill(con))
    itemsets.save("kept_sets")
    con.execute("CREATE VIEW seen AS FROM lines; BEGIN")
    for call, message in [
        (lambda: itemsets.save("KEPT_SETS"), "replace=True"),
        (lambda: itemsets.save("seen", replace=True), "is a view"),
        (lambda: itemsets.save("nowhere.sets"), "no schema or database 'nowhere'"),
        (lambda: itemsets.save(""), "reads like"),
        (lambda: itemsets.save("a.b.c.d"), "reads like"),
        (lambda: sa.load("kept_set", con), "Did you mean 'kept_sets'"),
        (lambda: sa.load("lines", con), "not made by save"),
        (lambda: sa.load("kept_sets"), "which database"),
        (lambda: mine_baskets(oracle.D).save("sets"), "con="),
    ]:
        with pytest.raises(sa.UsageError, match=message):
            call()
    itemsets.save("undone")
    con.execute("ROLLBACK")
    assert "undone" not in con.sql("SHOW TABLES").df()["name"].tolist()


@pytest.mark.parametrize(
    "item", ["item", "item::ENUM('d', 'c', 'b', 'a')", f"ascii(item) + {2**70}", "md5(item)::UUID"]
)
def test_saving_into_another_database_keeps_types(con, tmp_path, item):
    fill(con).execute(f"CREATE VIEW typed AS SELECT tid, {item} AS item FROM lines")
    itemsets, path = mine("typed", con), shop_file(tmp_path)
    itemsets.save("sets", con=path)
    assert_same(sa.load("sets", path), itemsets)
    with duckdb.connect() as other:
        itemsets.save("sets", con=other)
        assert other.table("sets").types == itemsets.relation.types
        assert temporary(other) == []
    itemsets.save("sets", con=con)
    assert_same(sa.load("sets", con), itemsets)


def test_a_loaded_result_is_a_snapshot(con):
    mine(con=fill(con)).save("sets")
    loaded = sa.load("sets", con)
    loaded.where("size = 1").save("sets", replace=True)
    assert oracle.counts_of(loaded) == D_AT_2


def test_loaded_itemsets_give_rules_only_with_all_subsets(con):
    itemsets = mine(con=fill(con))
    itemsets.where("size <= 2").save("small")
    assert records(sa.load("small", con).rules(0)) == records(itemsets.where("size <= 2").rules(0))
    itemsets.where("size >= 2").save("large")
    itemsets.save("edited")
    con.execute("DELETE FROM edited WHERE items = ['a']")
    for name in ("large", "edited"):
        with pytest.raises(sa.UsageError, match="subset"):
            sa.load(name, con).rules(0)


def test_format_1_still_opens(con):
    con.execute((Path(__file__).parent / "fixtures" / "saved_format_1.sql").read_text("utf-8"))
    itemsets, rules = sa.load("itemsets", con), sa.load("rules", con)
    assert oracle.counts_of(itemsets) == {("a",): 3, ("b",): 2, ("a", "b"): 2}
    assert itemsets.groups.values.tolist() == [
        ["north", 4, 2],
        [pytest.approx(float("nan"), nan_ok=True), 1, 2],
    ]
    assert (itemsets.n_baskets, itemsets.stats["scans"], list(itemsets.levels["frequent"])) == (5, 1, [2, 1])
    assert records(itemsets.rules(1)) == records(rules)
    assert records(rules)[0]["antecedent_labels"] == ["Bread"]
    assert "Apples (60%)" in repr(rules)


def test_a_later_format_or_a_damaged_table_is_refused(con):
    mine(con=fill(con)).save("sets")
    record = json.loads(
        con.sql("SELECT comment FROM duckdb_tables() WHERE table_name = 'sets'").fetchall()[0][0]
    )
    assert record["settings"] == {"tid": "tid", "item": "item", "min_count": 2}
    for change, message in [({"format": 2}, "format 2.*Upgrade"), ({"groups": 7}, "damaged"), ({}, "lost")]:
        con.execute(f"COMMENT ON TABLE sets IS '{json.dumps(record | change)}'")
        if not change:
            con.execute("ALTER TABLE sets DROP COLUMN count")
        with pytest.raises(sa.DataError, match=message):
            sa.load("sets", con)
