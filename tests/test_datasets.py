import hashlib
import subprocess
import sys

import pytest

import sqlapriori as sa


def test_the_demo_shop_is_the_same_everywhere(con):
    rows = sa.datasets.demo(con=con).fetchall()
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:12] == "4b9160693a3d"


def test_the_demo_shop_has_habits_and_dirt():
    shop = sa.datasets.demo()
    assert " ".join(shop) == "order_id ordered_at store customer_id code product category quantity price"
    assert (shop.quantity < 0).any() and "POSTAGE" in set(shop["product"])
    assert shop.groupby("order_id").size().max() > 40
    charcoal = shop[shop["product"] == "charcoal"]
    assert charcoal.ordered_at.dt.month.between(6, 8).mean() > 0.5
    assert charcoal.store.mode()[0] == "Harbour"


def test_a_relation_does_not_wait_for_pandas():
    code = "import sys, duckdb, sqlapriori as sa; sa.datasets.demo(con=duckdb.connect()).fetchall()"
    code += "; print('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_synthetic_baskets_are_ordered_and_seeded(con):
    rows = sa.datasets.synthetic(3000, items=500, seed=1)
    assert rows.dtypes.tolist() == ["int32", "int32"]
    assert rows.tid.is_monotonic_increasing and not rows.duplicated().any()
    assert rows.tid.nunique() == 3000 and 8 < len(rows) / 3000 < 11
    assert rows.item.between(1, 500).all()
    assert rows.equals(sa.datasets.synthetic(3000, items=500, seed=1, con=con).df())
    assert not rows.equals(sa.datasets.synthetic(3000, items=500, seed=2))
    assert sa.mine(rows, min_support=0.02).df()["size"].max() >= 3


@pytest.mark.parametrize(
    "wrong", [{"baskets": -1}, {"items": 0}, {"bundle_share": 2}, {"con": "shop.duckdb"}]
)
def test_wrong_settings_are_named(wrong):
    with pytest.raises(sa.UsageError, match=next(iter(wrong))):
        sa.datasets.synthetic(**wrong)
