"""Rules against their definition."""

import random

import duckdb
import oracle
import pandas as pd
import pytest
from rule_cases import mined, name_of, names, rows_by_store, rules_by_store, shop, spelled, value_of

import sqlapriori as sa
from sqlapriori.rules import keys, search

STORES = ("north", None, "south")


def category(item):
    return [None, "x", "y", "z"][int(item[1:]) % 4]


def expected_rules(baskets, itemsets, *, min_confidence, min_lift=None, across=None, **sides):
    def passes(left, right, n, a, c):
        shared = {category(item) for item in left} & {category(item) for item in right} - {None}
        return (
            n * len(baskets) / (a * c) >= (min_lift or 0)
            and len(left) <= (sides.get("max_antecedent") or 99)
            and len(right) <= (sides.get("max_consequent") or 99)
            and set(left) <= set(sides.get("antecedent") or left)
            and set(right) <= set(sides.get("consequent") or right)
            and not (across and shared)
        )

    found = oracle.rules(baskets, itemsets, min_confidence)
    return {rule: counts for rule, counts in found.items() if passes(*rule, *counts)}


def random_arguments(rng, items):
    choices = {
        "min_lift": [1, 1.1],
        "max_antecedent": [1, 2],
        "max_consequent": [1, 2],
        "antecedent": [rng.sample(items, max(1, len(items) - rng.randint(1, 2)))],
        "consequent": [rng.sample(items, (len(items) + 1) // 2)],
        "across": ["category"],
    }
    chosen = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.3}
    return {"min_confidence": rng.choice([0, 0.4, 0.6, 0.75, 1]), **chosen}


@pytest.mark.parametrize("seed", range(14))
def test_any_combination_equals_brute_force(con, seed):
    rng = random.Random(seed)
    by_store, lines = shop(seed, STORES if seed % 3 == 0 else ("north",))
    items = sorted(set(lines["item"].dropna()))
    kind = ["all", "closed", "maximal", "all", "generator", "non_derivable", "closed"][seed % 7]
    filters, keeps = rng.choice(
        [
            ({}, lambda found: True),
            ({"min_size": 3}, lambda found: len(found) >= 3),
            ({"max_size": 3}, lambda found: len(found) <= 3),
            ({"containing": items[:1]}, lambda found: items[0] in found),
            ({"having": "count(category) >= 2"}, lambda found: sum(map(bool, map(category, found))) >= 2),
            ({"item_where": "item <> 'i1'", "kind": "all"}, lambda found: "i1" not in found),
            (
                {"prune": "NOT list_has_all(items, ['i0', 'i1'])"},
                lambda found: not {"i0", "i1"} <= set(found),
            ),
            ({"having": "count(category) <= 2"}, lambda found: sum(map(bool, map(category, found))) <= 2),
        ]
    )
    info = pd.DataFrame({"item": items, "category": pd.array(list(map(category, items)), "string")})
    by = "store" if seed % 3 == 0 else None
    filters = {"kind": kind, "top_k": 12 if seed % 4 == 1 and kind != "maximal" else None, **filters}
    itemsets = sa.mine(lines, con=con, tid="tid", item="item", min_count=2, by=by, item_info=info, **filters)

    def wanted(baskets):
        found = {
            items: n for items, n in oracle.frequent(baskets, 2, filters["kind"]).items() if keeps(items)
        }
        lowest = min(sorted(found.values(), reverse=True)[: filters["top_k"]], default=0)
        return [items for items, n in found.items() if n >= lowest]

    for arguments in (random_arguments(rng, items) for _ in range(2)):
        expected = {
            (store, *rule): counts
            for store, baskets in by_store.items()
            for rule, counts in expected_rules(baskets, wanted(baskets), **arguments).items()
        }
        assert rules_by_store(itemsets.rules(**arguments)) == expected, arguments


@pytest.mark.parametrize("seed", [1, 2])
def test_labels_and_values_equal_brute_force(con, seed):
    by = "store" if seed % 2 else None
    _, lines = shop(seed, STORES if by else ("north",), most_items=4)
    kind = "closed" if seed == 2 else "all"
    itemsets = sa.mine(
        lines, con=con, tid="tid", item="item", label="name", value="amount", by=by, kind=kind, min_count=2
    )
    for store, row in rows_by_store(itemsets):
        assert list(row["labels"]) == [name_of(item) for item in row["items"]]
        assert row["value"] == value_of(lines, store, row["items"], row["items"])
    rules = rows_by_store(itemsets.rules(0.3))
    assert rules
    for store, row in rules:
        whole = [*row["antecedent"], *row["consequent"]]
        assert list(row["antecedent_labels"]) == [name_of(item) for item in row["antecedent"]]
        assert list(row["consequent_labels"]) == [name_of(item) for item in row["consequent"]]
        assert row["value"] == value_of(lines, store, whole, whole)
        assert row["consequent_value"] == value_of(lines, store, whole, row["consequent"])


def test_a_label_is_the_commonest_name_and_else_the_item():
    rows = [(1, 7, "Tea"), (2, 7, "Tea "), (3, 7, "damaged"), (4, 7, None), (5, 7, None), (6, 7, None)]
    lines = pd.DataFrame([*rows, (1, 8, None), (2, 8, "")], columns=["tid", "item", "name"])
    itemsets = sa.mine(lines, tid="tid", item="item", label="name", min_count=2)
    assert [list(labels) for labels in itemsets.df()["labels"]] == [["Tea"], ["8"], ["Tea", "8"]]
    assert oracle.rules_of(itemsets.rules(0, consequent=["Tea"])) == {((8,), (7,)): (2, 2, 6)}


def test_labels_from_item_info():
    info = pd.DataFrame({"item": ["a", "b"], "Title": ["apple", "bread"]})
    rules = mined(oracle.D, item_info=info, label="title").rules(1).df()
    assert [list(labels) for labels in rules["antecedent_labels"]] == [["c"], ["bread", "c"]]
    with pytest.raises(sa.UsageError, match="titel"):
        mined(oracle.D, item_info=info, label="titel")


def test_values_outlive_a_change_of_the_source(con):
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (1,'a',1),(1,'a',2),(1,'b',4),(2,'a',8),(3,'b',NULL)) v(tid,item,x)"
    )
    itemsets = sa.mine("t", con=con, tid="tid", item="item", value="x", min_count=1)
    con.execute("DELETE FROM t")
    assert itemsets.df()["value"].tolist() == [11, 4, 7]
    assert itemsets.rules(0).df()[["value", "consequent_value"]].to_numpy().tolist() == [[7, 4], [7, 3]]


@pytest.mark.parametrize("kind", ["all", "maximal"])
def test_colliding_keys_change_nothing(monkeypatch, kind):
    monkeypatch.setattr(keys, "KEY_BITS", 5)
    for baskets in (spelled("abcd", "abcd", "ab", "cd", "ac"), spelled("pqrs", "pqrs", "pq", "s", "qr")):
        rules = mined(baskets, kind=kind).rules(0.5)
        assert oracle.rules_of(rules) == oracle.rules(baskets, oracle.frequent(baskets, 2, kind), 0.5)


@pytest.mark.parametrize(
    ("baskets", "mining", "arguments", "expected"),
    [
        (spelled("ab", "ab", "ab", "a", "c"), {}, {"min_confidence": 0.75}, {"a>b", "b>a"}),
        (
            spelled(*["ab"] * 3, "a", *"b" * 12, *"zzzz"),
            {},
            {"min_confidence": 0, "min_lift": 1},
            {"a>b", "b>a"},
        ),
        (oracle.D, {"kind": "maximal"}, {"min_confidence": 0.8}, {"bc>a"}),
        (oracle.D, {}, {"min_confidence": 0.6, "consequent": "c"}, {"a>c", "ab>c"}),
        (oracle.D, {}, {"consequent": []}, set()),
        (spelled("a", "b"), {"min_support": 0.9}, {}, set()),
        (spelled("a", "b"), {"min_support": 0.9}, {"antecedent": ["a"], "min_lift": 2}, set()),
    ],
)
def test_small_cases(baskets, mining, arguments, expected):
    assert set(names(mined(baskets, **mining).rules(**arguments))) == expected


def test_consequents_of_any_size():
    rules = mined(oracle.D).rules(0)
    row = rules.df().iloc[names(rules).index("c>ab")]
    assert (len(rules), row["confidence"], row["lift"]) == (12, 2 / 3, 4 / 3)


def test_integer_items_keep_their_type_and_are_found_by_their_text():
    rules = sa.mine([[0, 205], [0, 205], [0]], min_count=2).rules(0, consequent=["205"])
    assert oracle.rules_of(rules) == {((0,), (205,)): (2, 3, 2)}


def test_a_column_stands_for_its_items():
    table = pd.DataFrame(
        {"sky": ["sun", "sun", "rain", "rain"], "play": list("yynn"), "player": list("aabb")}
    )
    rules = sa.mine(table, layout="table", min_count=2).rules(1, consequent="play").df()
    assert sorted(item for side in rules["consequent"] for item in side) == ["play=n"] * 3 + ["play=y"] * 3


def test_no_rules_say_what_the_best_confidence_was():
    rules = mined(spelled("ab", "ab", "a", "b", "b")).rules(0.9)
    assert "best confidence is 0.666" in repr(rules)
    assert rules.df()["lift"].dtype == "float64"
    assert "min_lift" in repr(mined(oracle.D).rules(0, min_lift=5))
    assert "two or more items" in repr(mined(oracle.D, max_size=1).rules())


def test_max_results_counts_the_rules_that_pass():
    itemsets = mined(oracle.D)
    assert len(itemsets.rules(0, max_results=12)) == 12
    assert len(itemsets.rules(0, min_lift=1.5, max_results=4)) == 4
    for arguments in ({"max_results": 11}, {"min_lift": 1.5, "max_results": 3}):
        with pytest.raises(sa.TooManyResults, match="max_results"):
            itemsets.rules(0, **arguments)


def test_one_long_closed_set():
    items = list(range(30))
    itemsets = sa.mine([items, items, *([item] for item in items * 3)], min_count=2, kind="closed")
    with pytest.raises(sa.TooManyResults, match="Set max_consequent=1"):
        itemsets.rules()
    assert len(itemsets.rules(max_consequent=1)) == 30
    assert len(itemsets.rules(0.4, max_antecedent=1)) == 30
    assert len(itemsets.rules(antecedent=[3, 4])) == 1


def test_a_long_set_among_noise_is_refused_before_its_subsets_are_counted(monkeypatch):
    rng = random.Random(0)
    noise = [rng.sample(range(12), 4) for _ in range(60)]
    itemsets = sa.mine([range(12)] * 2 + noise, min_count=2, kind="maximal")
    monkeypatch.delattr(search.Search, "_splits")
    with pytest.raises(sa.TooManyResults, match="Set max_consequent=1"):
        itemsets.rules(max_results=3000)


@pytest.mark.parametrize("seed", range(2))
def test_rules_that_just_fit_are_never_refused(con, seed):
    baskets = oracle.random_baskets(seed, most_items=7) + [[f"j{n}" for n in range(5)]] * 2
    itemsets = mined(baskets, con=con, kind="maximal").top(1, by="size")
    expected = oracle.rules(baskets, oracle.counts_of(itemsets), 0.5)
    assert oracle.rules_of(itemsets.rules(0.5, max_results=len(expected))) == expected


def test_saved_itemsets_give_rules_or_say_why_not(con):
    itemsets = mined(oracle.D, con=con)
    itemsets.save("whole")
    itemsets.where("size > 1").save("part")
    assert oracle.rules_of(sa.load("whole", con).rules(0)) == oracle.rules_of(itemsets.rules(0))
    with pytest.raises(sa.UsageError, match="every subset"):
        sa.load("part", con).rules()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_confidence": 50}, "from 0 to 1"),
        ({"min_confidence": float("nan")}, "from 0 to 1"),
        ({"min_lift": "2"}, "min_lift"),
        ({"max_consequent": 0}, "max_consequent"),
        ({"across": "category"}, "item_info"),
        ({"consequent": [["a"]]}, "flat list"),
        ({"measures": ["jacard"]}, "jaccard"),
        ({"measures": {"Lift": "1"}}, "taken"),
        ({"measures": {"mine": "cont * 2"}}, "count"),
        ({"measures": {"mine": "sum(count)"}}, "measures"),
    ],
)
def test_wrong_calls(arguments, message):
    with pytest.raises(sa.UsageError, match=message):
        mined(oracle.D).rules(**arguments)


def test_rules_leave_no_table_behind():
    con = duckdb.connect()
    with mined(oracle.D, con=con, kind="closed") as itemsets:
        rules = itemsets.rules(0, consequent=["a", "b"])
    with rules, rules.non_redundant(), rules.significant(), rules.diverse(), rules.recommend([["c"]]):
        pass
    assert con.execute("SELECT table_name FROM duckdb_tables()").fetchall() == []


def test_published_counts(data):
    groceries = sa.mine(data / "benchmark/groceries.csv", layout="baskets", min_support=0.001)
    assert len(groceries.rules(0.5)) == 5829
    assert len(groceries.rules(0.5, max_consequent=1)) == 5668
    assert len(groceries.where("support >= 0.005").rules(0.5, max_consequent=1)) == 120
    adult = sa.mine(data / "benchmark/adult_baskets.csv.gz", layout="baskets", min_support=0.01, max_size=10)
    assert len(adult.rules(0.6, max_consequent=1)) == 276_437
