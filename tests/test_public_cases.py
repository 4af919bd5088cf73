"""Files as analysts have them, against counts from an independent miner."""

import json
from collections import Counter

import pytest

import sqlapriori as sa


@pytest.mark.parametrize("number", range(37))
def test_case(data, number):
    cases = json.loads((data / "cases.json").read_text("utf-8"))
    assert len(cases) == 37
    case = cases[number]
    found = sa.mine(data / case["file"], **case["args"])
    assert found.n_baskets == case["n_baskets"]
    assert Counter(found.df()["size"]) == dict(enumerate(case["by_size"], 1))
    assert len(found.rules(case["min_confidence"])) == case["rules"]
