"""Tables, frames and baskets, and the arguments that pick from them."""

from datetime import date

import numpy as np
import oracle
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pytest
from reading import in_order, read, read_rows

import sqlapriori as sa
from sqlapriori.engines import choose_engine
from sqlapriori.options import Options
from sqlapriori.sources import open_lines
from sqlapriori.workspace import Workspace

D = [set(basket) for basket in oracle.D]
LONG = oracle.long_frame(oracle.D)


@pytest.fixture
def shop(con):
    con.execute(
        """CREATE TABLE lines AS FROM (VALUES
               (1, 'tea', 2, 1.5, 'x', DATE '2024-01-01'), (1, 'jam', 1, 3.0, 'x', DATE '2024-01-01'),
               (1, 'tea', 1, 1.5, NULL, DATE '2024-01-02'), (2, 'tea', -1, 1.5, 'y', NULL),
               (NULL, 'jam', 1, 3.0, 'y', DATE '2024-01-02')
           ) v("order", product, quantity, price, store, day)"""
    )
    return con


def read_shop(shop, source="lines", **arguments):
    return read(source, shop, **{"tid": "order", "item": "product", **arguments})


HOLDERS = {
    "pandas": lambda: LONG,
    "categories": lambda: LONG.astype({"item": pd.CategoricalDtype(list("dcba"))}),
    "objects": lambda: LONG.astype(object),
    "indexed": lambda: LONG.set_index("tid"),
    "odd column": lambda: LONG.assign(z=1j),
    "polars": lambda: pl.from_pandas(LONG),
    "lazy polars": lambda: pl.from_pandas(LONG).lazy().with_columns(pl.col("item").cast(pl.Categorical)),
    "arrow": lambda: pa.table(LONG),
    "arrow stream": lambda: pa.table(LONG).to_reader(),
    "arrow data set": lambda: pyarrow.dataset.dataset(pa.table(LONG)),
    "lists": lambda: oracle.D,
    "generator": lambda: (iter(basket) for basket in oracle.D),
    "dict": lambda: dict(enumerate(D)),
    "series": lambda: LONG.groupby("tid")["item"].agg(set),
    "records": lambda: LONG.to_dict("records"),
    "dict of columns": lambda: LONG.to_dict("list"),
    "polars series": lambda: pl.Series(oracle.D),
    "arrow array": lambda: pa.chunked_array([oracle.D]),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_holder_gives_the_same_baskets(holder):
    assert in_order(HOLDERS[holder]()) == D


def test_a_relation_is_mined(con):
    assert oracle.counts_of(sa.mine(con.from_df(LONG), con=con, min_count=2)) == oracle.frequent(oracle.D, 2)


def test_categories_sort_as_text(con):
    con.execute("CREATE TABLE t AS SELECT 1 AS tid, unnest(['z', 'a'])::ENUM('z', 'a') AS item")
    assert ("a", "z") in oracle.counts_of(sa.mine("t", con=con, min_count=1))


@pytest.mark.parametrize(
    ("baskets", "counts", "n"),
    [
        ([["a", "a", "b"], ["a"], ["b"]], {("a",): 2, ("b",): 2, ("a", "b"): 1}, 3),
        ([["a", "b", np.nan], ["a", None, ""]], {("a",): 2, ("b",): 1, ("a", "b"): 1}, 2),
        ([["a"], [], ["a"], None], {("a",): 2}, 4),
        ([[101, 205], [101, np.nan]], {(101,): 2, (205,): 1, (101, 205): 1}, 2),
        ([[]], {}, 1),
        ([], {}, 0),
    ],
)
def test_repeats_padding_and_empty_baskets(baskets, counts, n):
    found = sa.mine(baskets, min_count=1)
    assert (oracle.counts_of(found), found.n_baskets) == (counts, n)
    assert not any(isinstance(item, float) for items in oracle.counts_of(found) for item in items)


def test_a_code_far_down_an_object_column_is_not_lost():
    frame = pd.DataFrame({"tid": [*range(5000), "C5"], "item": [*[1] * 4999, 2**70, "POST"]}, dtype=object)
    baskets = read(frame)
    assert (baskets["C5"], baskets["0"], baskets["4999"]) == ({"POST"}, {"1"}, {str(2**70)})


def test_nan_is_no_item_and_no_id():
    table = pa.table({"tid": [1.0, float("nan"), 2.0], "item": [0.5, 1.0, float("nan")]})
    assert read(table) == {1.0: {0.5}, 2.0: set()}
    assert read([["a", "?"], [" b"]], na_values="?") == {1: {"a"}, 2: {" b"}}
    assert read([[0, -1]], na_values=[-1, "0.2", "none"]) == {1: {0}}


def test_a_plain_table_is_neither_copied_nor_cast(con):
    con.execute("CREATE TABLE t AS SELECT 1 AS tid, 2 AS item, 3 AS quantity")
    workspace = Workspace(choose_engine("t", con))
    lines = open_lines(workspace, "t", Options(where="quantity > 0"), has_con=True)
    assert not [statement for statement in workspace.trace if statement.table]
    assert "CAST" not in workspace.render(lines.rows) and "NULLIF" not in workspace.render(lines.rows)


@pytest.mark.parametrize(
    ("source", "where"),
    [("t", "random() < 0.5"), ("t", "coin()"), ("v", None), ("FROM t WHERE coin()", None)],
)
def test_volatile_rows_are_read_once(con, source, where):
    con.execute(
        """CREATE MACRO coin() AS random() < 0.5;
           CREATE TABLE t AS SELECT range AS tid, 1 AS item FROM range(200);
           CREATE VIEW v AS FROM t WHERE coin()"""
    )
    workspace = Workspace(choose_engine(source, con))
    rows = open_lines(workspace, source, Options(where=where), has_con=True).rows
    assert sorted(workspace.fetch(rows)) == sorted(workspace.fetch(rows))


@pytest.mark.parametrize(
    "source",
    ["LINES", "main.lines", "memory.main.lines", '"lines"', "my.odd table", "s.v",
     "-- all\nSELECT * FROM lines; ", "WITH w AS (FROM lines) FROM w"],
)  # fmt: skip
def test_ways_to_name_a_table(shop, source):
    shop.execute('CREATE TABLE "my.odd table" AS FROM lines; CREATE SCHEMA s; CREATE VIEW s.v AS FROM lines')
    assert read_shop(shop, source) == {1: {"tea", "jam"}, 2: {"tea"}}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"source": "line"}, "no table or view 'line'. Did you mean 'lines'"),
        ({"source": "SELECT * FROM line"}, "Did you mean 'lines'"),
        ({"source": "SELECT nope FROM lines"}, "nope"),
        ({"source": "SELECT 1; DROP TABLE lines"}, "cannot stand here"),
        ({"source": "DROP TABLE lines"}, "no table or view"),
        ({"source": "lines.csv"}, "pathlib.Path"),
        ({"item": "prodcut"}, "no column 'prodcut'. Did you mean 'product'"),
        ({"item": "product name"}, "Did you mean 'product'"),
        ({"item": "upper(prodcut)"}, "Did you mean 'product'"),
        ({"tid": ["order", "dya"]}, "Did you mean 'day'"),
        ({"tid": None}, "tid='order', item='product'"),
        ({"by": "stor"}, "Did you mean 'store'"),
        ({"by": {"size": "store"}}, "already have a column 'size'"),
        ({"label": "name"}, "In label"),
        ({"where": "quantity"}, "not true or false"),
        ({"basket_having": "quantity > 1"}, "aggregate"),
        ({"value": "product"}, "not a number"),
        ({"value": "sum(price)"}, "aggregate"),
        ({"value": "price", "item": ["product", "store"]}, "long layout"),
        ({"exclude": ["store"]}, "item_where"),
        ({"bins": 3}, "layout='table'"),
    ],
)
def test_a_wrong_call_leaves_the_transaction_open(shop, arguments, message):
    shop.execute("BEGIN; DELETE FROM lines WHERE quantity < 0")
    with pytest.raises(sa.UsageError, match=message):
        read_shop(shop, **arguments)
    assert shop.execute("SELECT count(*) FROM lines").fetchall() == [(4,)]


@pytest.mark.parametrize(
    ("source", "message"), [(42, "cannot be 'int'"), (["a,b"], "give sep"), ([1, 2], "Basket 1 is 1")]
)
def test_what_is_no_source(source, message):
    with pytest.raises(sa.UsageError, match=message):
        read(source)


def test_composite_and_computed_keys(shop):
    first, second = date(2024, 1, 1), date(2024, 1, 2)
    assert read_shop(shop, tid=["order", "day"]) == {(1, first): {"tea", "jam"}, (1, second): {"tea"}}
    assert read_shop(shop, tid="day(day)", item="upper(product)") == {1: {"TEA", "JAM"}, 2: {"TEA", "JAM"}}
    assert read_shop(shop, item=["product", "quantity"])[2] == {"product=tea", "quantity=-1"}


def test_where_may_use_the_tables_name_and_parameters(shop):
    where = "EXISTS (SELECT 1 FROM lines AS other WHERE other.price > lines.price) AND quantity > $least"
    assert read_shop(shop, where=where, params={"least": 0}) == {1: {"tea"}}


def test_basket_having_follows_where_and_sees_a_basket_per_group(shop):
    assert read_shop(shop, basket_having="count(*) = 2", where="quantity < 2") == {1: {"tea", "jam"}}
    rows = read_rows("lines", shop, tid="order", item="product", by="store", basket_having="count(*) = 1")
    assert {(row["by_0"], row["tid"]) for row in rows} == {(None, 1), ("y", 2), ("y", None)}


def test_groups_labels_and_values(shop):
    arguments = {"by": {"year": "year(day)"}, "label": "store", "value": "quantity * price"}
    rows = read_rows("lines", shop, tid="order", item="product", where="quantity = 2", **arguments)
    assert rows == [{"tid": 1, "item": "tea", "by_0": 2024, "label": "x", "value": 3}]
    assert "label" not in read_rows(LONG, label="name", item_info="products")[0]
