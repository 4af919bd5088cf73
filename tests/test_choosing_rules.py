"""non_redundant, significant and diverse."""

import random

import numpy as np
import oracle
import pandas as pd
import pytest
from rule_cases import mined, names, rows_by_store, rules_by_store, shop, spelled
from scipy import stats

import sqlapriori as sa
from sqlapriori.rules import keys


def shop_rules(con, seed, **arguments):
    by = "store" if seed % 2 else None
    by_store, lines = shop(seed, ("north", None) if by else ("north",), **arguments)
    return by_store, sa.mine(lines, con=con, tid="tid", item="item", by=by, min_count=1).rules(0.2)


def unbeaten(rules):
    def beaten(store, left, right, n, a):
        shorter = (rules.get((store, part, right)) for part in oracle.subsets(left, 1, len(left) - 1))
        return any(other and other[0] * a >= n * other[1] for other in shorter)

    return {rule: counts for rule, counts in rules.items() if not beaten(*rule, *counts[:2])}


@pytest.mark.parametrize("seed", range(4))
def test_non_redundant_equals_brute_force(con, seed):
    _, rules = shop_rules(con, seed, most_items=7)
    for present in (rules, rules.where("len(antecedent) <> 2 AND hash(antecedent, consequent) % 4 > 0")):
        assert rules_by_store(present.non_redundant()) == unbeaten(rules_by_store(present))


def test_non_redundant_with_colliding_keys(monkeypatch):
    rules = mined(spelled("abcd", "abcd", "ab", "cd", "ac", "bcd")).rules(0.6)
    monkeypatch.setattr(keys, "KEY_BITS", 5)
    assert rules_by_store(rules.non_redundant()) == unbeaten(rules_by_store(rules))


def test_redundancy_at_scale():
    rules = sa.mine([range(15)] * 2, min_count=2).rules(max_consequent=1)
    assert (len(rules), len(rules.non_redundant())) == (245_745, 210)


def adjusted(p_values, adjust):
    if adjust == "bh":
        return stats.false_discovery_control(p_values)
    if adjust == "holm":
        order = np.argsort(p_values)
        stepped = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
        return np.minimum(stepped, 1)[np.argsort(order)]
    return np.minimum(p_values * (len(p_values) if adjust else 1), 1)


@pytest.mark.parametrize(("seed", "adjust"), list(enumerate(["holm", "bh", None, "bonferroni"])))
def test_significant_equals_scipy(con, seed, adjust):
    by_store, rules = shop_rules(con, seed, most_items=5)
    tested = rules.significant(1, adjust)
    assert len(tested) == len(rules) > 0
    for store, baskets in by_store.items():
        own = pd.DataFrame([row for of, row in rows_by_store(tested) if of == store])
        expected = stats.hypergeom.sf(
            own["count"] - 1, len(baskets), own.antecedent_count, own.consequent_count
        )
        assert own["p_value"].tolist() == pytest.approx(expected, rel=1e-10)
        assert own["p_adjusted"].tolist() == pytest.approx(adjusted(expected, adjust), rel=1e-10)


def test_significant_keeps_what_passes_and_can_be_repeated():
    rules = mined(spelled(*["ab"] * 9, *["c"] * 9, "ac", "ac")).rules(0)
    kept = rules.significant()
    assert set(names(kept)) == {"a>b", "b>a"}
    assert kept.df()["p_value"][0] == pytest.approx(stats.fisher_exact([[9, 2], [0, 9]], "greater").pvalue)
    assert kept.significant(0.01, None).columns == kept.columns
    with pytest.raises(sa.UsageError, match="holm"):
        rules.significant(adjust="holms")


def test_variants_of_one_product_fill_one_line():
    rng = random.Random(0)
    markers = [rng.sample("0123456789", 6) for _ in range(60)]
    baskets = [*markers, *spelled("ab") * 20, *spelled("cd") * 15, *spelled("z") * 300]
    rules = mined(baskets, min_count=10, max_size=3).rules(0.3)
    assert all(name[0].isdigit() for name in names(rules.top(10)))
    marker, *others = names(rules.diverse(10))
    assert (marker, others) == (names(rules)[0], ["a>b", "c>d"])
    assert names(rules.diverse(2, by="lift")) == names(rules.diverse(2, by="lift * 2")) == ["c>d", "a>b"]
    assert len(rules.diverse(0)) == 0


def test_diverse_class_rules_differ_in_their_antecedents():
    rules = mined(spelled(*["aby"] * 4, "ay", *["cy"] * 3, *["n"] * 9)).rules(consequent="y")
    assert names(rules.diverse()) == ["a>y", "c>y"]


@pytest.mark.parametrize("seed", [3])
def test_diverse_per_group_equals_separate_runs(con, seed):
    by_store, rules = shop_rules(con, seed)
    expected = {
        (store, *rule): counts
        for store, baskets in by_store.items()
        for rule, counts in oracle.rules_of(mined(baskets, min_count=1).rules(0.2).diverse(3)).items()
    }
    assert rules_by_store(rules.diverse(3, per_group=True)) == expected
    items = [item for _, left, right in rules_by_store(rules.diverse(3)) for item in left + right]
    assert len(items) == len(set(items)) > 0


def test_loaded_rules_can_be_chosen_among(con):
    _, rules = shop_rules(con, 1)
    rules.save("rules")
    loaded = sa.load("rules", con)
    for choose in (sa.Rules.non_redundant, sa.Rules.diverse, lambda of: of.significant(0.9)):
        assert rules_by_store(choose(loaded)) == rules_by_store(choose(rules))
