"""What the tests of rules share: a shop with prices and groups, and ways to read results."""

import random

import oracle
import pandas as pd

import sqlapriori as sa


def mined(baskets, **arguments):
    arguments.setdefault("min_count", 2)
    return sa.mine(oracle.long_frame(baskets), tid="tid", item="item", **arguments)


def spelled(*baskets):
    return [list(basket) for basket in baskets]


def names(rules):
    """Rules of one-letter items as "ab>c", in order."""
    return [f"{''.join(row.antecedent)}>{''.join(row.consequent)}" for row in rules.df().itertuples()]


def shop(seed, stores=("north",), most_items=6):
    """The baskets of each store, and their lines with names and amounts. Ids recur between stores."""
    rng = random.Random(seed)
    baskets = oracle.random_baskets(seed, most_baskets=25 * len(stores), most_items=most_items)
    baskets = [["i0", "i1"]] * 2 * len(stores) + baskets
    by_store = {store: part for place, store in enumerate(stores) if (part := baskets[place :: len(stores)])}
    lines = pd.concat(oracle.long_frame(part).assign(store=store) for store, part in by_store.items())
    lines["amount"] = [rng.randint(-2, 9) for _ in range(len(lines))]
    lines["name"] = lines["item"].map(lambda item: name_of(item) if isinstance(item, str) else None)
    return by_store, lines.reset_index(drop=True)


def name_of(item):
    """Names sort in another order than their items."""
    return item[::-1]


def rows_by_store(result):
    frame = result.df()
    stores = frame["store"] if "store" in frame else ["north"] * len(frame)
    return [
        (store if isinstance(store, str) else None, row)
        for store, row in zip(stores, frame.to_dict("records"), strict=True)
    ]


def rules_by_store(result):
    """(store, antecedent, consequent) -> the three counts."""
    found = {
        (store, tuple(row["antecedent"]), tuple(row["consequent"])): (
            row["count"],
            row["antecedent_count"],
            row["consequent_count"],
        )
        for store, row in rows_by_store(result)
    }
    assert len(found) == len(result)
    return found


def value_of(lines, store, held, counted):
    """The amounts of the `counted` items in the store's baskets that have all of `held`."""
    own = lines[lines["store"].isna() if store is None else lines["store"] == store]
    has_all = own.groupby("tid")["item"].transform(lambda items: set(held) <= set(items)).astype(bool)
    return own.loc[has_all & own["item"].isin(counted), "amount"].sum()
