"""The counts that the FIMI'04 programs agreed on. benchmarks/published.py checks the larger ones."""

import csv

import pytest

import sqlapriori as sa


@pytest.mark.parametrize("kind", ["all", "closed", "maximal"])
@pytest.mark.parametrize("name", ["T10I4D100K", "BMS-WebView-1", "chess", "connect", "mushroom", "retail"])
def test_published_count(data, name, kind):
    with (data / "published_counts.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if (row["dataset"], row["kind"]) == (name, kind)]
    quick = [row for row in rows if int(row["itemsets"]) <= (200_000 if kind == "all" else 13_500)]
    row = min(quick, key=lambda row: int(row["min_count"]))
    found = sa.mine(data / "benchmark" / f"{name}.dat.gz", min_count=int(row["min_count"]), kind=kind)
    assert len(found) == int(row["itemsets"])
