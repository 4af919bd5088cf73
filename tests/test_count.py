import random

import oracle
import pandas as pd
import pytest

import sqlapriori as sa
from sqlapriori.candidates import count, count_itemsets, tidsets


def counted(con, baskets, itemsets):
    found = sa.mine(oracle.long_frame(baskets), con=con, tid="tid", item="item", min_count=1, max_size=1)
    workspace = found._workspace
    con.register("wanted", pd.DataFrame({"items": [list(items) for items in itemsets]}))
    wanted = workspace.register("wanted", con.sql("SELECT 0 AS grp, items::VARCHAR[] AS items FROM wanted"))
    rows = workspace.fetch(count_itemsets(workspace, found._run.baskets, wanted))
    assert len(rows) == len(set(itemsets))
    return {tuple(items): n for _, items, n in rows}


@pytest.mark.parametrize("seed", range(4))
def test_counts_any_itemsets(con, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(tidsets, "DENSE_SHARE", 2)
    if seed % 3 == 0:
        monkeypatch.setattr(count, "MEMORY_SHARE", 1e-7)
    baskets = oracle.random_baskets(seed, most_baskets=1500, most_items=7)
    names = sorted({item for basket in baskets for item in basket} | {"unknown"})
    itemsets = [(), *random.Random(seed).choices(list(oracle.subsets(names)), k=40)]
    truth = oracle.all_counts(baskets)
    assert counted(con, baskets, itemsets) == {items: truth[items] for items in itemsets}


def test_counts_no_itemsets(con):
    assert counted(con, oracle.D, []) == {}
