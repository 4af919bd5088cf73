"""Every filter on items and itemsets equals brute force followed by filtering."""

import random
import sqlite3

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori.engines import choose_engine
from sqlapriori.filters.constraints import Constraints
from sqlapriori.options import Options
from sqlapriori.sources import open_lines
from sqlapriori.workspace import Workspace

PUSHED = [
    "max(price) <= {c}",
    "max(price) < {c} + 1",
    "{c} >= max(abs(price))",
    "max(price) = {c}",
    "min(price) >= {c} - 4",
    "min(price) BETWEEN 1 AND {c}",
    "max(category) <= 'y'",
    "sum(weight) <= {c}",
    "sum(weight) < 2 * {c}",
    "sum(weight) = {c}",
    "sum(weight / 4.0) BETWEEN 0.5 AND {c} / 2.0",
    "sum(weight) FILTER (WHERE category = 'x') <= 3",
    "sum(price > 2) <= 1",
    "count(*) <= 2",
    "count(price) < 3",
    "count(DISTINCT category) <= 1",
    "count(DISTINCT category) = 2",
    "count(*) FILTER (WHERE category = 'x') <= 1",
    "bool_and(category <> 'z')",
    "NOT bool_or(price > {c})",
    "(sum(weight) <= (SELECT {c} + 2))",
]
NOT_PUSHED = [
    "sum(coalesce(price, 0) - 3) <= {c} - 5",
    "sum(weight) >= {c}",
    "max(price) >= {c}",
    "min(price) <= {c}",
    "avg(price) <= {c}",
    "count(DISTINCT category) >= 2",
    "sum(weight) <= 3 * count(*)",
    "sum(weight) <= 2 * sum(1)",
    "sum(weight) <= (SELECT {c} > 2)",
    "(max(price) <= {c} OR count(*) > 2)",
    "NOT max(price) <= {c}",
    "(max(price) <= {c}) = false",
    "NOT bool_and(price > 1)",
    "bool_or(price > {c})",
    "max(price) - min(price) <= {c}",
    "sum(weight) NOT BETWEEN 1 AND {c}",
    "CASE WHEN count(*) > 1 AND max(price) <= {c} AND true THEN false ELSE true END",
]


def random_facts(rng, baskets):
    """With NULLs, negative prices, and items that are missing."""
    items = sorted({item for basket in baskets for item in basket})
    return [
        (item, rng.choice([None, *range(-2, 9)]), rng.choice([None, *range(5)]), rng.choice([None, *"xyz"]))
        for item in [*items, "unsold"]
        if rng.random() < 0.9
    ]


def facts_frame(facts):
    frame = pd.DataFrame(facts, columns=["item", "price", "weight", "category"])
    return frame.astype({"item": "str", "price": "Int32", "weight": "Int64", "category": "string"})


def passing(itemsets, facts, having):
    """Filtering afterwards, by another database."""
    lite = sqlite3.connect(":memory:")
    lite.execute("CREATE TABLE facts (item, price, weight, category)")
    lite.execute("CREATE TABLE members (number, item)")
    lite.executemany("INSERT INTO facts VALUES (?, ?, ?, ?)", facts)
    listed = list(itemsets)
    members = [(number, item) for number, items in enumerate(listed) for item in items]
    lite.executemany("INSERT INTO members VALUES (?, ?)", members)
    having = having.replace("bool_and", "min").replace("bool_or", "max")
    kept = lite.execute(f"SELECT number FROM members LEFT JOIN facts USING (item) GROUP BY 1 HAVING {having}")
    return {listed[number]: itemsets[listed[number]] for (number,) in kept}


def mine(con, baskets, **arguments):
    return sa.mine(oracle.long_frame(baskets), con=con, tid="tid", item="item", **arguments)


def constraints(con, baskets, **arguments):
    workspace, options = Workspace(choose_engine(None, con)), Options(tid="tid", item="item", **arguments)
    lines = open_lines(workspace, oracle.long_frame(baskets), options, has_con=True)
    return Constraints.build(workspace, lines, options, has_con=True)


def dense_baskets(rng):
    return [[item for item in "abcdef" if rng.random() < 0.7] for _ in range(12)]


@pytest.mark.parametrize("term", PUSHED + NOT_PUSHED)
def test_each_term_equals_filtering_afterwards(con, term):
    rng = random.Random(term)
    baskets = dense_baskets(rng)
    facts, having = random_facts(rng, baskets), term.format(c=rng.randint(3, 6))
    found = mine(con, baskets, min_count=3, max_size=3, item_info=facts_frame(facts), having=having)
    small = {items: n for items, n in oracle.frequent(baskets, 3).items() if len(items) <= 3}
    assert oracle.counts_of(found) == passing(small, facts, having)
    assert ("removed_by_having" in found.levels) == (term in PUSHED)


@pytest.mark.parametrize("seed", range(6))
def test_random_combinations_equal_filtering_afterwards(con, seed):
    rng = random.Random(seed)
    baskets = dense_baskets(rng)
    facts = random_facts(rng, baskets)
    terms = [*rng.sample(PUSHED, 2), rng.choice(PUSHED + NOT_PUSHED)][: rng.randint(1, 3)]
    having = " AND ".join(terms).format(c=rng.randint(5, 8))
    kind = ["all", "closed", "all", "maximal", "generator", "non_derivable"][seed % 6]
    wanted, (one, other) = rng.sample("abcdef", 4), rng.sample("abcdef", 2)
    min_size, max_size = rng.choice([(1, None), (2, None), (1, 3)])
    found = mine(
        con,
        baskets,
        min_count=2,
        kind=kind,
        item_info=facts_frame(facts),
        item_where="price IS DISTINCT FROM 0",
        having=having,
        containing=wanted if seed % 4 else None,
        prune="NOT list_has_all(items, $pair) AND size < 5",
        params={"pair": [one, other]},
        min_size=min_size,
        max_size=max_size,
    )
    free = {item for item, price, *_ in facts if price == 0}
    expected = oracle.frequent([set(basket) - free for basket in baskets], 2, kind)
    assert oracle.counts_of(found) == {
        items: n
        for items, n in passing(expected, facts, having).items()
        if min_size <= len(items) <= (max_size or 4)
        and not {one, other} <= set(items)
        and (seed % 4 == 0 or set(items) & set(wanted))
    }


def test_a_null_does_not_prune(con):
    info = pd.DataFrame({"item": ["a", "b"], "price": [None, 1.0]})
    for having in ("max(price) <= 5", "sum(price) <= 5"):
        found = mine(con, [["a", "b"]], min_count=1, item_info=info, having=having)
        assert oracle.counts_of(found) == {("b",): 1, ("a", "b"): 1}


def test_a_negative_price_can_bring_a_set_back_under_the_limit(con):
    info = pd.DataFrame({"item": ["coupon", "tv"], "price": [-50, 120]})
    found = mine(con, [["coupon", "tv"]], min_count=1, item_info=info, having="sum(price) <= 100")
    assert set(oracle.counts_of(found)) == {("coupon",), ("coupon", "tv")}


def test_decimal_prices_on_the_limit_pass(con):
    con.execute("CREATE TABLE info AS FROM (VALUES ('a', 0.10), ('b', 0.20), ('c', 0.01)) v(item, price)")
    found = mine(con, [list("abc")], min_count=1, min_size=2, item_info="info", having="sum(price) <= 0.3")
    assert set(oracle.counts_of(found)) == {("a", "b"), ("a", "c"), ("b", "c")}


def test_rules_after_having_keep_their_counts_and_the_transaction(con):
    con.execute("BEGIN")
    found = mine(con, oracle.D, min_count=2, having="count(*) >= 3 AND count(item) <= 2 * count(*)")
    rules = found.rules(0).df()
    assert {
        (tuple(rule.antecedent), tuple(rule.consequent)): (
            rule.count,
            rule.antecedent_count,
            rule.consequent_count,
        )
        for rule in rules.itertuples()
    } == oracle.rules(oracle.D, [("a", "b", "c")])


def test_admit_counts_what_each_filter_removes(con):
    info = pd.DataFrame({"item": list("abcde"), "price": [1, 2, 3, 50, 1]})
    built = constraints(
        con,
        [list("abcde")],
        item_info=info,
        item_where="item <> 'e'",
        having="sum(price) <= 4",
        prune="NOT list_has_all(items, ['a', 'b'])",
    )
    sets = pd.DataFrame({"size": [7, 8, 9, 6], "items": [["a", "b"], ["a", "c"], ["b", "c"], ["c"]]})
    kept, removed = built.admit(built.workspace.table("sets", built.workspace.register("frame", sets)))
    assert sorted(built.workspace.fetch(kept)) == [(6, ["c"]), (8, ["a", "c"])]
    assert removed == {"having": 1, "prune": 1}
    items = built.workspace.register("frame", info)
    assert built.removed_items(items) == {"item_where": 1, "having": 1, "prune": 0}


def test_nothing_to_filter_costs_nothing(con):
    built = constraints(con, oracle.D)
    rows = built.lines.rows
    assert built.accept(rows) is rows and built.allowed_items(rows) is rows
    assert not built.prunes and not built.rejects


def test_item_where_leaves_the_number_of_baskets(con):
    found = mine(con, oracle.D, min_count=2, item_where="item NOT IN $out", params={"out": ["b", "d"]})
    assert found.n_baskets == 6
    assert oracle.counts_of(found) == {("a",): 4, ("c",): 3, ("a", "c"): 3}


def test_filters_see_the_item_under_its_own_name_and_the_users_tables(con):
    con.execute("CREATE TABLE lines AS FROM (VALUES (1, 'a'), (1, 'b'), (1, 'c'), (1, 'd')) v(id, Code)")
    con.execute("CREATE TABLE info AS FROM (VALUES ('a', 1, 2), ('b', 2, 2)) v(CODE, n, items)")
    con.execute("CREATE TABLE banned AS SELECT 'd' AS code; CREATE MACRO total(x) AS sum(x)")
    found = sa.mine(
        "lines",
        con=con,
        tid="id",
        item="Code",
        min_count=1,
        item_info="info",
        item_where="code NOT IN (SELECT code FROM banned)",
        having="total(n * items) = 4 AND max(code) = max(item)",
    )
    assert set(oracle.counts_of(found)) == {("b",), ("b", "c")}


@pytest.mark.parametrize(
    ("containing", "expected"),
    [(["2"], 2), ([2.0, "x", None], 2), (2, 2), ([1.5], 0), ([], 0), (pd.Series([1, 2]), 3)],
)
def test_containing_is_read_in_the_items_type(con, containing, expected):
    assert len(mine(con, [[1, 2]], min_count=1, containing=containing)) == expected


def test_item_info_keys_are_read_in_the_items_type(con):
    info = pd.DataFrame({"item": ["1", "1", "1.6", "POST", None], "price": [5, 5, 6, 7, 8]})
    found = mine(con, [[1, 2]], min_count=1, item_info=info, item_where="price > 0")
    assert oracle.counts_of(found) == {(1,): 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"item_info": pd.DataFrame({"item": ["a", "a"], "price": [1, 2]})}, "2 different rows for 'a'"),
        ({"item_info": pd.DataFrame({"itme": ["a"]})}, "needs a column 'item'.*'itme'"),
        ({"item_where": "price > 1"}, "In item_where: there is no column 'price'"),
        ({"having": "item > 'a'"}, r"In having: .* such as max\(item\)"),
        ({"having": "count(*)"}, "not true or false"),
        ({"prune": "len(itms) < 3"}, "In prune: .*Did you mean 'items'"),
        ({"containing": [object()]}, "containing cannot hold"),
        ({"taxonomy": pd.DataFrame({"item": ["a"]})}, "a column per level"),
        ({"taxonomy": pd.DataFrame({"item": ["a"], "aisle": ["x"]}), "level": "isle"}, "mean 'aisle'"),
    ],
)
def test_faults_are_named(con, arguments, message):
    with pytest.raises(sa.SqlaprioriError, match=message):
        mine(con, oracle.D, min_count=1, **arguments)


def random_taxonomy(rng):
    """Names recur between levels; an item may be missing, lack a level, or have two parents."""
    aisles = {"a": "x", "x": "x", "y": "z", None: "z"}
    rows = [(item, aisle, aisles[aisle]) for item in "abcda" for aisle in [rng.choice(list(aisles))]]
    return rows, pd.DataFrame(rows, columns=["name", "aisle", "floor"])


@pytest.mark.parametrize("seed", range(4))
def test_taxonomy_equals_brute_force_on_extended_baskets(con, seed):
    rng = random.Random(seed)
    baskets = [rng.sample("abcde", rng.randint(0, 4)) for _ in range(14)]
    rows, taxonomy = random_taxonomy(rng)
    level, dropped = [None, None, "aisle", "FLOOR"][seed % 4], rng.choice("abcde")
    paths = [[item, *[f"aisle={aisle}"] * bool(aisle), f"floor={floor}"] for item, aisle, floor in rows]
    extended = [
        {node for item in kept for node in [item, *(n for path in paths if path[0] == item for n in path)]}
        for kept in (set(basket) - {dropped} for basket in baskets)
    ]
    if level:
        extended = [{node for node in basket if node.startswith(level.lower())} for basket in extended]
    found = mine(con, baskets, min_count=2, taxonomy=taxonomy, level=level, item_where=f"item <> '{dropped}'")
    assert found.n_baskets == len(baskets)
    assert oracle.counts_of(found) == {
        items: n
        for items, n in oracle.frequent(extended, 2).items()
        if all(len(set(items) & set(path)) < 2 for path in paths)
    }


@pytest.mark.parametrize("arguments", [{"containing": ["aisle=x"]}, {"top_k": 99}, {"algorithm": "dic"}])
def test_no_route_pairs_an_item_with_its_ancestor(con, arguments):
    taxonomy = pd.DataFrame({"item": ["a"], "aisle": ["x"]})
    found = mine(con, [["a", "b"]] * 2, min_count=2, min_size=2, taxonomy=taxonomy, **arguments)
    assert set(oracle.counts_of(found)) - {("a", "b")} == {("aisle=x", "b")}


def test_ancestors_have_their_own_labels_values_and_facts(con):
    lines = pd.DataFrame({"tid": [1, 1, 1], "item": [1, 2, 3], "name": list("abc"), "paid": [1, 10, 100]})
    found = sa.mine(
        lines,
        con=con,
        tid="tid",
        item="item",
        label="name",
        value="paid",
        min_count=1,
        taxonomy=pd.DataFrame({"item": [1, 2], "aisle": ["x", "x"]}),
        item_info=pd.DataFrame({"item": ["3", "aisle=x"], "points": [1, 2]}),
        having="sum(points) = 3",
        containing=[3],
    )
    [row] = found.df().itertuples()
    assert (list(row.items), list(row.labels), row.value) == (["3", "aisle=x"], ["c", "aisle=x"], 111)


def test_a_category_is_not_the_item_of_the_same_name(data):
    folder = data / "benchmark"
    found = sa.mine(
        folder / "groceries.csv",
        layout="baskets",
        taxonomy=folder / "groceries_hierarchy.csv",
        min_count=4,
        max_size=1,
    )
    counts = oracle.counts_of(found)
    assert (counts["bags",], counts["level2=bags",]) == (4, 973)
