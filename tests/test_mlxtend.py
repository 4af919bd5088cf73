import inspect
import random

import numpy as np
import pandas as pd
import pytest
from mlxtend import frequent_patterns as theirs
from oracle import D, random_baskets

import sqlapriori as sa
from sqlapriori import mlxtend as ours

pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning:mlxtend", "ignore::RuntimeWarning:mlxtend"
)
THRESHOLDS = {"confidence": 0.6, "lift": 1.05, "support": 0.3, "leverage": -0.01, "conviction": 1.2}
THRESHOLDS |= {"zhangs_metric": 0.1, "jaccard": 0.4, "certainty": 0.1, "kulczynski": 0.6}
THRESHOLDS |= {"antecedent support": 0.4, "consequent support": 0.4, "representativity": 0.5}
OFF = 1.234e-5  # keeps a threshold away from every small fraction


def onehot(baskets):
    names = sorted({item for basket in baskets for item in basket})
    return pd.DataFrame([[name in basket for name in names] for basket in baskets], columns=names)


def in_order(frame):
    sets = [name for name in ("itemsets", "antecedents", "consequents") if name in frame]
    ordered = frame.sort_values(sets, key=lambda cells: cells.map(lambda items: str(sorted(map(str, items)))))
    return ordered.reset_index(drop=True)


def assert_same(got, wanted):
    assert len(wanted)
    pd.testing.assert_frame_equal(in_order(got), in_order(wanted), rtol=1e-9, atol=1e-12)


def random_frame(seed):
    return onehot([*random_baskets(seed, most_items=7), *[["i1", "i2"]] * 8, []])


@pytest.mark.parametrize("name", ours.__all__)
def test_signatures_are_mlxtends(name):
    def arguments(module):
        return [
            (p.name, p.default, p.kind) for p in inspect.signature(getattr(module, name)).parameters.values()
        ]

    assert arguments(ours) == arguments(theirs)


@pytest.mark.parametrize("seed", range(6))
def test_itemsets_equal_mlxtends(seed):
    frame, rng = random_frame(seed), random.Random(seed)
    options = {"min_support": 0.1 + OFF, "use_colnames": seed % 2 == 0, "max_len": rng.choice([None, 1, 3])}
    pd.testing.assert_frame_equal(ours.apriori(frame, **options), theirs.apriori(frame, **options))
    assert_same(ours.fpgrowth(frame, **options), theirs.fpgrowth(frame, **options))


@pytest.mark.parametrize("seed", range(4))
def test_maximal_itemsets_equal_mlxtends(seed):
    frame, options = random_frame(seed), {"use_colnames": True, "max_len": [None, 4][seed % 2]}
    assert_same(ours.fpmax(frame, 0.15 + OFF, **options), theirs.fpmax(frame, 0.15 + OFF, **options))


@pytest.mark.parametrize(("seed", "metric"), list(enumerate(THRESHOLDS)))
def test_rules_equal_mlxtends(seed, metric):
    itemsets = theirs.apriori(random_frame(seed), 0.1, use_colnames=seed % 2 == 0)
    options = {"metric": metric, "min_threshold": THRESHOLDS[metric] / 2 + OFF}
    got, wanted = (module.association_rules(itemsets, **options) for module in (ours, theirs))
    assert_same(got, wanted)
    assert list(got.antecedents.combine(got.consequents, frozenset.union)) == list(
        wanted.antecedents.combine(wanted.consequents, frozenset.union)
    )


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda itemsets: itemsets.assign(support=itemsets.support**0.5), {"min_threshold": 0.75}),
        (lambda itemsets: itemsets.round(3), {"min_threshold": 0.6, "return_metrics": ["lift", "jaccard"]}),
        (lambda itemsets: itemsets.tail(2), {"min_threshold": 0.1, "support_only": True}),
    ],
    ids=["no common denominator", "rounded", "support only"],
)
def test_rules_from_edited_itemsets(change, options):
    itemsets = change(theirs.apriori(onehot(D), 0.3, use_colnames=True))
    assert_same(ours.association_rules(itemsets, **options), theirs.association_rules(itemsets, **options))


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame.astype(int),
        lambda frame: frame.astype({"a": float, "b": "boolean", "c": object}),
        lambda frame: frame.astype(pd.SparseDtype(bool, False)),
        lambda frame: frame.astype(pd.SparseDtype(bool, True)),
        lambda frame: pd.DataFrame(np.ascontiguousarray(frame), columns=frame.columns, copy=False),
        lambda frame: frame.set_axis([7] * len(frame)),
    ],
    ids=["int", "mixed", "sparse", "sparse around True", "by rows", "repeated index"],
)
def test_every_form_of_frame_gives_the_same(change):
    frame = onehot([*D, []])
    assert_same(ours.apriori(change(frame), 0.2, True), theirs.apriori(frame, 0.2, True))


def test_column_names_come_back_as_they_are():
    names = [("x", 1), 2.5, "", "A"]
    itemsets = ours.apriori(onehot(D).set_axis(pd.Index(names, tupleize_cols=False), axis=1), 0.3, True)
    assert list(itemsets.itemsets[:4]) == [frozenset([name]) for name in names]
    rules = ours.association_rules(itemsets, min_threshold=1)
    assert (frozenset([""]), frozenset([("x", 1)])) in zip(rules.antecedents, rules.consequents, strict=True)


def test_results_on_a_threshold_are_kept():
    assert len(ours.fpgrowth(onehot(["ab"] * 7 + ["c"] * 93), 0.07)) == 4
    itemsets = ours.apriori(onehot(["ab", "ab", "ab", "a", "c"]), 0.1)
    assert len(ours.association_rules(itemsets, min_threshold=0.75)) == 2
    itemsets = ours.apriori(onehot(["ab"] * 3 + ["a"] + ["b"] * 12 + ["z"] * 4), 0.1)
    assert list(ours.association_rules(itemsets, metric="lift", min_threshold=1).lift) == [1, 1]


def test_nothing_found_gives_mlxtends_empty_frames():
    frame = onehot(D)
    pd.testing.assert_frame_equal(ours.apriori(frame, 0.9), theirs.apriori(frame, 0.9))
    assert ours.apriori(frame[:0]).empty
    singles = theirs.apriori(frame, 0.6)
    pd.testing.assert_frame_equal(ours.association_rules(singles), theirs.association_rules(singles))


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda frame: ours.fpgrowth(frame, null_values=True), ValueError, "null_values"),
        (lambda frame: ours.fpmax(frame, null_values=True), ValueError, "null_values"),
        (lambda frame: ours.association_rules(frame, null_values=True), ValueError, "null_values"),
        (lambda frame: ours.apriori(frame, 0), ValueError, "min_support"),
        (lambda frame: ours.apriori(frame * 2), ValueError, "column 'a' has 2"),
        (lambda frame: ours.apriori(frame.where(frame)), ValueError, "nan"),
        (lambda frame: ours.apriori(frame.assign(id="x")), ValueError, "only True"),
        (lambda frame: ours.association_rules(frame), ValueError, "'itemsets'"),
        (lambda frame: ours.association_rules(frame, metric="lfit"), ValueError, "'lift'"),
        (lambda frame: ours.association_rules(theirs.apriori(frame, 1)), ValueError, "empty"),
        (
            lambda frame: ours.association_rules(theirs.apriori(frame).astype(str)),
            ValueError,
            "sets of items",
        ),
        (lambda frame: ours.association_rules(theirs.fpmax(frame, 0.3)), KeyError, "support_only"),
    ],
)
def test_wrong_calls_name_their_cause(call, kind, message):
    with pytest.raises(kind, match=message) as raised:
        call(onehot(D))
    assert isinstance(raised.value, sa.SqlaprioriError)
