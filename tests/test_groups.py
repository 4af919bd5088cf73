"""`by`: one run gives what a run on each group would."""

import oracle
import pandas as pd
import pytest

import sqlapriori as sa

STORES = ["north", "south", None]


def shop(seed):
    """Baskets per store, and their lines. The stores use the same ids and some of the same items."""
    baskets = {
        store: [[int(item[1:]) % 9 for item in basket] for basket in oracle.random_baskets(3 * seed + place)]
        for place, store in enumerate(STORES)
    }
    lines = pd.concat(oracle.long_frame(held).assign(store=store) for store, held in baskets.items())
    return baskets, lines.astype({"item": "Int64"})


def by_store(found):
    counts = {store: {} for store in STORES}
    for store, items, n in found.relation.select("store", "items", "count").fetchall():
        counts[store][tuple(items)] = n
    return counts


@pytest.mark.parametrize(
    ("seed", "arguments"),
    list(
        enumerate(
            [
                {},
                {"algorithm_options": {"width": 2}},
                {"algorithm_options": {"method": "pair_lists"}},
                {"algorithm_options": {"method": "bitmaps"}},
                {"algorithm_options": {"method": "masks", "width": 3}},
                {"kind": "closed"},
                {"kind": "closed", "algorithm_options": {"width": 2}},
                {"kind": "maximal"},
                {"kind": "generator"},
            ]
        )
    ),
    ids=str,
)
def test_each_group_has_its_own_threshold(con, seed, arguments):
    baskets, lines = shop(seed)
    found = sa.mine(lines, con=con, by="store", min_support=0.2, **arguments)
    thresholds = {store: max(2, -(-len(held) // 5)) for store, held in baskets.items()}
    kind = arguments.get("kind", "all")
    assert by_store(found) == {
        store: oracle.frequent(baskets[store], thresholds[store], kind) for store in STORES
    }
    assert list(found.groups["n_baskets"]) == [len(held) for held in baskets.values()]
    assert list(found.groups["min_count"]) == list(thresholds.values())


@pytest.mark.parametrize(
    "arguments", [{"top_k": 6}, {"top_k": 4, "min_size": 3}, {"top_k": 5, "kind": "closed"}, {}], ids=str
)
def test_top_k_is_per_group(con, arguments):
    baskets, lines = shop(4)
    expected = {
        store: oracle.counts_of(sa.mine(held, con=con, **arguments)) for store, held in baskets.items()
    }
    assert by_store(sa.mine(lines, con=con, by="store", **arguments)) == expected


def with_one_wholesale_order():
    _, lines = shop(1)
    return pd.concat([lines, pd.DataFrame({"tid": 1, "item": range(45), "store": "depot"})])


def test_a_share_never_means_one_basket_of_a_group(con):
    found = sa.mine(with_one_wholesale_order(), con=con, by="store", min_support=0.3)
    assert len(found.where("store = 'depot'")) == 0 < len(found)


def test_an_error_names_the_group_at_fault(con):
    with pytest.raises(sa.TooManyResults, match="store=depot"):
        sa.mine(with_one_wholesale_order(), con=con, by="store", min_count=1)
