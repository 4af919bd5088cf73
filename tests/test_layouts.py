"""Lists, one-hot columns, tables and their bins."""

from collections import Counter

import numpy as np
import oracle
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from reading import in_order, read, read_rows

import sqlapriori as sa
from sqlapriori.engines import choose_engine
from sqlapriori.options import Options
from sqlapriori.sources import open_lines
from sqlapriori.workspace import Workspace


def onehot(baskets):
    names = sorted({item for basket in baskets for item in basket} | {"never"})
    return pd.DataFrame({name: [name in basket for basket in baskets] for name in names})


def half_sparse(frame):
    return frame.astype({name: pd.SparseDtype(bool, False) for name in frame.columns[::2]})


LAYOUTS = {
    "list": lambda baskets: (pd.DataFrame({"things": baskets}), {}),
    "text": lambda baskets: (
        pd.DataFrame({"things": [" | ".join(basket) for basket in baskets]}),
        {"sep": "|"},
    ),
    "printed": lambda baskets: (pd.DataFrame({"things": map(str, baskets)}), {"layout": "list"}),
    "padded": lambda baskets: (
        pd.DataFrame(map(pd.Series, baskets), dtype=object).assign(spare=None),
        {"layout": "baskets"},
    ),
    "true or false": lambda baskets: (onehot(baskets), {}),
    "quantities": lambda baskets: (
        onehot(baskets).map(lambda held: 2.5 if held else np.nan),
        {"layout": "onehot"},
    ),
    "words": lambda baskets: (
        onehot(baskets).map(lambda held: "Yes" if held else "no"),
        {"layout": "onehot"},
    ),
    "sparse": lambda baskets: (onehot(baskets).astype(pd.SparseDtype(bool, False)), {}),
    "half sparse": lambda baskets: (half_sparse(onehot(baskets)), {}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(2))
def test_every_layout_gives_the_same_baskets(layout, seed):
    baskets = [*oracle.random_baskets(seed, most_items=80), []]
    frame, arguments = LAYOUTS[layout](baskets)
    assert in_order(frame, **arguments) == [set(basket) for basket in baskets]


def test_list_columns_keep_their_type_and_their_baskets(con):
    rows = "('a', [1, 2, NULL]), ('b', []), ('c', NULL), (NULL, [1, 2])"
    con.execute(f"CREATE TABLE t AS FROM (VALUES {rows}) v(id, xs)")
    assert read("t", con, tid="id", item="xs") == {"a": {1, 2}, "b": set(), "c": set()}
    assert [row["tid"] for row in read_rows("t", con, tid="id", item="xs")].count(None) == 1
    assert read("t", con, item="xs", where="id = 'b'") == {2: set()}


def test_quantities_in_a_onehot_table():
    found = sa.mine(pd.DataFrame({"a": [2, 0, -1], "b": [1, 3, 0]}), layout="onehot", min_count=1)
    assert (oracle.counts_of(found), found.n_baskets) == ({("a",): 1, ("b",): 2, ("a", "b"): 1}, 3)


def test_onehot_items_are_the_columns_labels():
    lines = pd.DataFrame({"order": ["x", "x", "y"], "code": [7, 10, 7], "quantity": 1})
    assert read(lines.set_index(["order", "code"]).unstack(), layout="onehot") == {"x": {7, 10}, "y": {7}}
    assert in_order(pd.DataFrame([[True, False, True]], columns=["Tea", "tea", "o'k"])) == [{"Tea", "o'k"}]
    assert (
        read(pl.DataFrame({"A": [True], "a": [True]}))
        == read(pa.table({"A": [True], "a": [True]}))
        == {1: {"A", "a"}}
    )
    matrix = np.array([[False, True], [False, False]])
    assert in_order(matrix) == in_order(scipy.sparse.csr_array(matrix * 2)) == [{1}, set()]


def test_ids_and_groups_are_not_items():
    frame = half_sparse(onehot(oracle.D)).assign(id=range(6), shop=list("pppqqq"))
    rows = read_rows(frame, tid="id", by="shop", where="d")
    assert sorted((row["by_0"], row["tid"], row["item"]) for row in rows if row["item"]) == [
        ("q", 4, "b"),
        ("q", 4, "d"),
        ("q", 5, "d"),
    ]
    with pytest.raises(sa.DataError, match="tid='id'"):
        read(frame[["id", "a"]], layout="onehot")
    with pytest.raises(sa.DataError, match="exclude=\\['shop'\\]"):
        read(frame, layout="onehot", tid="id")


def test_an_unclear_layout_shows_the_columns_and_the_calls():
    with pytest.raises(sa.UsageError, match=r"(?s)'a', 'b'.*layout='onehot'"):
        read(pd.DataFrame({"a": [1, 0], "b": [0, 1]}))


def bins_of(values, **arguments):
    return Counter(
        item for items in in_order(pd.DataFrame({"x": values}), layout="table", **arguments) for item in items
    )


def test_table_cells_become_items():
    frame = pd.DataFrame({"id": [1, 2], "colour": ["red", ""], "doors": [3.0, np.nan], "new": [True, False]})
    assert read(frame, layout="table", tid="id") == {
        1: {"colour=red", "doors=3", "new=true"},
        2: {"new=false"},
    }


@pytest.mark.parametrize(
    ("values", "arguments", "expected"),
    [
        (range(12), {}, {"x=[0, 3)": 3, "x=[3, 6)": 3, "x=[6, 9)": 3, "x=[9, 11]": 3}),
        (range(10), {}, {f"x={value}": 1 for value in range(10)}),
        ([0] * 200 + list(range(1, 13)), {}, {"x=[0, 1)": 200, "x=[1, 12]": 12}),
        (range(6), {"bins": 2}, {"x=[0, 3)": 3, "x=[3, 5]": 3}),
        (range(30), {"bins": 2, "where": "x < 4"}, {"x=[0, 2)": 2, "x=[2, 3]": 2}),
        (range(11), {"bins": {"X": None}}, {f"x={value}": 1 for value in range(11)}),
        ([1, 25, 44.5, 45, 60, 61, np.nan], {"bins": {"x": [25, 45, 60]}},
         {"x=(-inf, 25)": 1, "x=[25, 45)": 2, "x=[45, 60]": 2, "x=(60, inf)": 1}),
        ([0.1, 7], {"bins": [0.1, 0.5, float("inf")]}, {"x=[0.1, 0.5)": 1, "x=[0.5, inf)": 1}),
    ],
)  # fmt: skip
def test_bins(values, arguments, expected):
    assert bins_of(values, **arguments) == expected


@pytest.mark.parametrize("bins", [0, [1], [2, 1], "four", {"y": 2}, {"x": [0, float("nan")]}])
def test_wrong_bins(bins):
    with pytest.raises(sa.UsageError, match="bins"):
        bins_of(range(20), bins=bins)


def test_the_chosen_bins_carry_over_to_other_data(con):
    frame = pd.DataFrame({"x": [*range(12), *[99] * 30], "y": 1})
    workspace = Workspace(choose_engine(frame, con))
    bins = open_lines(workspace, frame, Options(layout="table"), has_con=False).bins
    other = pd.DataFrame({"x": 99, "y": range(20)})
    assert (
        read(other, layout="table", bins=bins)[2] == read(frame, layout="table")[42] == {"x=[99, 99]", "y=1"}
    )


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("""['a, b', "o'k", nan, None, 'None']""", {"a, b", "o'k", "None"}),
        ("{a,b}", {"a", "b"}),
        ("set()", set()),
        ("[a],[b]", {"[a]", "[b]"}),
    ],
)
def test_lists_printed_into_a_cell(cell, items):
    assert read(pd.DataFrame({"x": [cell]}), sep=",") == {1: items}
