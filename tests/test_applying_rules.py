"""recommend, evaluate and baskets."""

import random

import duckdb
import oracle
import pandas as pd
import pytest
from rule_cases import mined, name_of, rows_by_store, rules_by_store, shop, spelled, value_of

import sqlapriori as sa


def best_items(rules, basket, k):
    """(item, confidence, lift), from rows of rules."""
    offers = sorted(
        (-rule["confidence"], -rule["lift"], item)
        for rule in rules
        if set(rule["antecedent"]) <= set(basket)
        for item in set(rule["consequent"]) - set(basket)
    )
    best = {}
    for confidence, lift, item in offers:
        best.setdefault(item, (item, -confidence, -lift))
    return list(best.values())[:k]


def listed(rows):
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["item"], row["confidence"], row["lift"]) for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_recommend_equals_brute_force(con, seed):
    by, k = "store" if seed % 2 else None, 1 + seed % 3
    by_store, lines = shop(seed, ("north", None) if by else ("north",), most_items=8)
    rules = sa.mine(lines, con=con, tid="tid", item="item", label="name", by=by, min_count=2).rules(0.3)
    carts = lines.sample(frac=0.5, random_state=seed)[["tid", "item", "store"]]
    found, all_rules = rows_by_store(rules.recommend(carts, k)), rows_by_store(rules)
    assert all(row["label"] == name_of(row["item"]) for _, row in found)
    for store in by_store:
        own = [rule for of, rule in all_rules if of == store]
        in_store = carts["store"].isna() if store is None else carts["store"] == store
        for tid, basket in carts[in_store].groupby("tid")["item"]:
            rows = [row for of, row in found if of == store and row["tid"] == tid]
            assert listed(rows) == best_items(own, basket, k)
            assert all(set(row["antecedent"]) <= set(basket) for row in rows)
        basket = by_store[store][0][:2]
        for_one = [row for of, row in rows_by_store(rules.recommend(basket, k)) if of == store]
        assert listed(for_one) == best_items(own, basket, k)


def test_recommend_among_more_items_than_a_signature_has_bits():
    rng = random.Random(1)
    baskets = [[*range(start, start + 3), rng.randrange(150)] for start in range(150) for _ in range(2)]
    rules = sa.mine(baskets, min_count=2).rules(0.3)
    carts = [rng.sample(range(150), rng.choice([2, 70])) for _ in range(20)]
    found, own = rules.recommend(carts, 4).df(), rules.df().to_dict("records")
    for tid, cart in enumerate(carts, 1):
        assert listed(found[found["tid"] == tid].to_dict("records")) == best_items(own, cart, 4)


def test_an_item_is_recommended_once_and_only_if_missing():
    rules = mined(spelled("ac", "ac", "bc", "bc", "ab")).rules(0.6)
    assert rules.recommend(["a", "b"]).df()["item"].tolist() == ["c"]
    assert rules.recommend({"a", "unknown", None}).df()["item"].tolist() == ["c"]
    assert len(rules.recommend(["a", "b", "c"])) == len(rules.recommend([])) == 0
    assert "No rule has its antecedent" in repr(rules.recommend([]))
    assert rules.recommend(spelled("abc", "ab")).df()[["tid", "item"]].to_numpy().tolist() == [[2, "c"]]


def test_a_basket_may_be_given_by_labels():
    info = pd.DataFrame({"item": ["a", "c"], "name": ["apple", "cheese"]})
    rules = mined(oracle.D, item_info=info, label="name").rules(0.6)
    assert rules.recommend(["cheese", "b"]).df()["label"].tolist() == ["apple"]


def test_rules_on_a_taxonomy_see_the_ancestors_of_new_baskets():
    kinds = pd.DataFrame({"item": list("abc"), "kind": ["fruit", "fruit", "dairy"]})
    rules = mined(spelled("ac", "bc", "z"), taxonomy=kinds).rules(1)
    assert set(rules.recommend(["a"]).df()["item"]) == {"c", "kind=dairy"}
    assert oracle.rules_of(rules.evaluate(spelled("bc", "a")))[("kind=fruit",), ("c",)] == (1, 2, 1)


@pytest.mark.parametrize("seed", range(2))
def test_evaluate_equals_brute_force(con, seed):
    by_store, lines = shop(seed, ("north", None, "south"), most_items=4)
    reading = {"tid": "tid", "item": "item", "label": "name", "value": "amount", "min_count": 2}
    narrowing = {"by": "store"} if seed % 2 else {"where": "store = 'north'"}
    rules = sa.mine(lines, con=con, **reading, **narrowing).rules(
        0.4, measures=["phi", {"twice": "2 * count"}]
    )
    measured = rules.evaluate(lines, by="store", where=None)
    expected = {}
    for store, baskets in by_store.items():
        counts = oracle.all_counts(baskets)
        for _, left, right in rules_by_store(rules):
            expected[store, left, right] = (counts[tuple(sorted(left + right))], counts[left], counts[right])
    assert rules_by_store(measured) == expected != {}
    assert set(measured.columns) == {"store", *rules.columns}
    for store, row in rows_by_store(measured)[::5]:
        whole = [*row["antecedent"], *row["consequent"]]
        assert row["support"] == row["count"] / len(by_store[store])
        assert row["consequent_value"] == value_of(lines, store, whole, row["consequent"])


def test_evaluate_on_the_same_data_changes_nothing():
    _, lines = shop(2)
    rules = sa.mine(lines, tid="tid", item="item", where="amount > 0", min_count=2).rules()
    pd.testing.assert_frame_equal(rules.evaluate(lines).df(), rules.df())


def test_evaluate_keeps_the_bins_of_the_mined_table():
    table = pd.DataFrame({"age": range(40), "old": [age >= 20 for age in range(40)]})
    rules = sa.mine(table, layout="table", bins=2, min_count=5).rules(1, consequent="old")
    assert sorted(rules.evaluate(table[table["age"] >= 17]).df()["count"]) == [3, 20]


def test_other_data_may_be_elsewhere_and_of_another_type(con, tmp_path):
    sa.mine([[1, 2], [1, 2], [1]], con=con, min_count=2).rules(1).save("rules")
    rules = sa.load("rules", con)
    (tmp_path / "new.csv").write_text("cart,code\n1,2\n2,1\n2,2\n3,x\n")
    with duckdb.connect() as other:
        other.execute("CREATE TABLE carts AS FROM read_csv(?)", [str(tmp_path / "new.csv")])
        for source, place in [
            (tmp_path / "new.csv", {}),
            ("carts", {"con": other}),
            (other.table("carts"), {}),
        ]:
            measured = rules.evaluate(source, tid="cart", item="code", **place)
            assert (oracle.rules_of(measured), measured.n_baskets) == ({((2,), (1,)): (1, 2, 1)}, 3)
            assert rules.recommend(source, tid="cart", item="code", **place).df()["item"].tolist() == [1]


def test_wrong_calls():
    rules = mined(oracle.D).rules()
    with pytest.raises(sa.UsageError, match="min_support"):
        rules.evaluate(oracle.D, min_support=0.1)
    with pytest.raises(sa.UsageError, match="by=None"):
        rules.recommend(oracle.long_frame(oracle.D), by="tid")
    with pytest.raises(sa.UsageError, match="'rank' is taken"):
        mined(oracle.D, by={"rank": "tid % 2"}).rules().recommend(["a"])
    with pytest.raises(sa.TooManyResults, match="groups"):
        rules.evaluate(oracle.long_frame(oracle.D), by={"odd": "tid % 2"}, max_results=20)


def test_baskets_of_an_itemset(con):
    itemsets = mined([*oracle.D, ["rare"]], con=con, kind="maximal")
    assert itemsets.baskets(["a", "b", "a"]) == [1, 2, 3]
    assert itemsets.baskets("d") == [5, 6]
    assert itemsets.baskets(["c", "d"]) == []
    with pytest.raises(sa.UsageError, match="'rare' is not a frequent item"):
        itemsets.baskets(["a", "rare"])
    itemsets.save("sets")
    with pytest.raises(sa.UsageError, match="saved"):
        sa.load("sets", con).baskets(["a"])


def test_baskets_in_groups_and_by_label():
    lines = oracle.long_frame(oracle.D).assign(name=lambda frame: frame["item"].str.upper())
    itemsets = sa.mine(lines, tid="tid", item="item", label="name", by={"odd": "tid % 2"}, min_count=1)
    assert itemsets.baskets(["A", "c"]) == [(0, 2), (0, 4), (1, 1)]


def test_recommendations_are_a_result_like_any_other(con, tmp_path):
    _, lines = shop(1, ("north", None))
    rules = sa.mine(lines, con=con, tid="tid", item="item", label="name", by="store", min_count=2).rules(0.2)
    found = rules.recommend(lines)
    found.save("next_best")
    pd.testing.assert_frame_equal(sa.load("next_best", con).df(), found.df())
    found.write(tmp_path / "found.csv")
    assert len(pd.read_csv(tmp_path / "found.csv")) == len(found) > len(found.where("rank > 1"))
    assert f"{len(found)} recommendations" in found._repr_html_()
