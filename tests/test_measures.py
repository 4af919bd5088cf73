"""Measures against mlxtend, SciPy and exact fractions."""

import json
from fractions import Fraction
from math import inf

import oracle
import pandas as pd
import pytest
from rule_cases import mined, names, spelled
from scipy import stats

import sqlapriori as sa


def rule_with_counts(con, n, a, c, total):
    """The rule x → y of more baskets than a test can mine, by way of an edited saved table."""
    mined(spelled("xy", "xy"), con=con).save("sets", replace=True)
    [(comment,)] = con.execute("SELECT comment FROM duckdb_tables() WHERE table_name = 'sets'").fetchall()
    record = json.loads(comment) | {"n_baskets": total, "groups": [[total, 1]]}
    con.execute(f"COMMENT ON TABLE sets IS '{json.dumps(record)}'")
    con.execute(
        "UPDATE sets SET count = CASE items WHEN ['x'] THEN ? WHEN ['y'] THEN ? ELSE ? END", [a, c, n]
    )
    return sa.load("sets", con).rules(0, min_lift=0.1, antecedent="x", measures="all")


@pytest.mark.parametrize("total", [1_999_999_999, 9_000_000_001, 10**13 + 1])
def test_billions_of_baskets(con, total):
    a, c = total // 2, total - total // 4
    n = a * c // total + 1
    row = rule_with_counts(con, n, a, c, total).df().iloc[0]
    excess = n * total - a * c
    assert row.leverage == pytest.approx(float(Fraction(excess, total**2)), rel=1e-15, abs=0)
    assert row.lift == pytest.approx(float(Fraction(n * total, a * c)), rel=1e-15)
    assert row.kulczynski == pytest.approx(float(Fraction(n * (a + c), 2 * a * c)), rel=1e-15)
    chi_squared = Fraction(total * excess**2, a * c * (total - a) * (total - c))
    assert row.chi_squared == pytest.approx(float(chi_squared), rel=1e-14, abs=0)


@pytest.mark.parametrize(
    "counts",
    [
        (3, 5, 9, 10**7),
        (260, 3000, 7000, 10**5),
        (150_100, 300_000, 500_000, 10**6),
        (149_000, 300_000, 500_000, 10**6),
    ],
)
def test_p_values_of_large_tables(con, counts):
    n, a, c, total = counts
    [p_value] = rule_with_counts(con, *counts).significant(1).df()["p_value"]
    assert p_value == pytest.approx(stats.hypergeom.sf(n - 1, total, a, c), rel=1e-8, abs=0)


@pytest.mark.filterwarnings("ignore:invalid value:RuntimeWarning")
@pytest.mark.parametrize("seed", [1, 2])
def test_equal_mlxtend(seed):
    from mlxtend.frequent_patterns import association_rules

    baskets = [[*basket, "everywhere"] for basket in oracle.random_baskets(seed, most_items=5)]
    counts = oracle.frequent(baskets, 1)
    supports = pd.DataFrame({"support": [n / len(baskets) for n in counts.values()]})
    supports["itemsets"] = [frozenset(items) for items in counts]
    theirs = association_rules(supports, len(baskets), min_threshold=0)
    theirs.index = [
        (tuple(sorted(a)), tuple(sorted(c))) for a, c in theirs[["antecedents", "consequents"]].to_numpy()
    ]
    metrics = list(theirs.columns[2:])
    ours = mined(baskets, min_count=1).rules(0, measures=metrics).df()
    order = [(tuple(a), tuple(c)) for a, c in ours[["antecedent", "consequent"]].to_numpy()]
    assert len(ours) == len(theirs) > 0
    for metric in metrics:
        assert ours[metric].tolist() == pytest.approx(theirs.loc[order, metric].tolist(), abs=1e-12), metric


def test_one_rule_by_hand():
    rules = mined(oracle.D).rules(0, measures=["all", "zhang", {"share": "count / n_baskets + phi"}])
    row = rules.df().iloc[names(rules).index("a>b")]
    exact = {"confidence": 3 / 4, "lift": 9 / 8, "leverage": 1 / 18, "conviction": 4 / 3, "zhang": 1 / 3}
    exact |= {"jaccard": 3 / 5, "certainty": 1 / 4, "kulczynski": 3 / 4, "odds_ratio": 3, "imbalance": 0}
    exact |= {"all_confidence": 3 / 4, "cosine": 3 / 4, "phi": 1 / 4, "share": 3 / 4}
    exact |= {"n11": 3, "n10": 1, "n01": 1, "n00": 1}
    assert row[list(exact)].to_dict() == exact


def test_equal_scipy():
    rules = mined(oracle.random_baskets(5, most_items=5)).rules(0, measures="all").df()
    varied = rules[(rules.antecedent_support < 1) & (rules.consequent_support < 1)]
    assert len(varied) > 5
    for row in varied.head(40).itertuples():
        table = [[row.n11, row.n10], [row.n01, row.n00]]
        assert row.chi_squared == pytest.approx(stats.chi2_contingency(table, correction=False).statistic)
        assert row.odds_ratio == pytest.approx(stats.contingency.odds_ratio(table, kind="sample").statistic)
        assert row.phi == pytest.approx(stats.pearsonr(*columns_of(row)).statistic, abs=1e-12)


def columns_of(row):
    pairs = [(1, 1)] * row.n11 + [(1, 0)] * row.n10 + [(0, 1)] * row.n01 + [(0, 0)] * row.n00
    return zip(*pairs, strict=True)


def test_undefined_measures():
    rules = mined(spelled("ab", "ab")).rules(measures="all")
    always = rules.df().iloc[0]
    assert (always.conviction, always.zhangs_metric, always.certainty, always.lift) == (inf, 0, 0, 1)
    assert always[["chi_squared", "phi", "odds_ratio"]].isna().all()
    never = rules.evaluate(spelled("z")).df().iloc[0]
    assert (never["count"], never.support, never.leverage, never.n00) == (0, 0, 0, 1)
    assert never[["confidence", "lift", "conviction", "jaccard", "cosine", "kulczynski"]].isna().all()


def test_own_measures_see_params_and_the_users_tables(con):
    con.execute("CREATE TABLE prices AS FROM (VALUES ('a', 2), ('b', 3)) v(item, price)")
    own = {"gain": "confidence * $rate * (SELECT max(price) FROM prices)"}
    rules = mined(oracle.D, con=con, params={"rate": 10}).rules(1, measures=own)
    assert rules.df()["gain"].tolist() == [30, 30]
