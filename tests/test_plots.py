import warnings
from io import BytesIO
from itertools import combinations

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.patches import FancyArrowPatch
from oracle import D, long_frame

import sqlapriori as sa
from sqlapriori.plots import KINDS

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def closing_figures():
    yield
    pyplot.close("all")


@pytest.fixture(scope="module")
def itemsets():
    return sa.mine(D, min_count=2)


@pytest.fixture(scope="module")
def shop():
    return sa.mine(sa.datasets.demo(), tid="order_id", item="code", label="product", min_support=0.01).rules(
        0.3
    )


def texts(artists):
    return [artist.get_text() for artist in artists]


def caption(chart):
    return chart.texts[1].get_text().replace("\n", " ")


def cells(chart):
    axes = chart.axes[0]
    down, across = texts(axes.get_yticklabels()), texts(axes.get_xticklabels())
    return {
        (down[cell.get_position()[1]], across[cell.get_position()[0]]): cell.get_text() for cell in axes.texts
    }


def test_items_have_their_own_support_after_any_filter(itemsets):
    for result in (itemsets.where("size = 3"), itemsets.rules(1)):
        axes = result.plot("items").axes[0]
        assert texts(axes.get_yticklabels()) == ["a", "b", "c"]
        assert [bar.get_width() for bar in axes.patches] == [4 / 6, 4 / 6, 3 / 6]
    assert "The first 2 of 4 items" in caption(itemsets.plot(n=2))


def test_the_matrix_has_lift_where_there_is_a_pair_and_is_blank_elsewhere(itemsets):
    lifts = {("a", "b"): "1.1", ("a", "c"): "1.5", ("b", "c"): "1.00"}
    assert cells(itemsets.plot("matrix")) == lifts | {pair[::-1]: lift for pair, lift in lifts.items()}
    assert cells(itemsets.rules(1).plot("matrix")) == {("c", "a"): "1.5", ("b + c", "a"): "1.5"}


def test_the_scatter_has_a_dot_per_rule_or_says_that_it_merges(shop):
    dots = shop.plot("scatter").axes[0].collections[0].get_offsets()
    assert sorted(map(tuple, dots)) == sorted(map(tuple, shop.df()[["support", "confidence"]].values))
    merged = shop.plot("scatter", n=10)
    assert len(merged.axes[0].collections[0].get_offsets()) < len(shop)
    assert caption(merged).startswith(f"{len(shop)} rules, merged")


def test_the_funnel_shows_the_levels(itemsets):
    figures = [f"{level.frequent} of {level.candidates}" for level in itemsets.levels.itertuples()]
    assert texts(itemsets.plot("levels").axes[0].texts) == figures


def test_the_network_has_an_arrow_per_rule_and_no_name_on_another(shop):
    chart = shop.plot()
    chart.draw_without_rendering()
    axes = chart.axes[0]
    assert caption(chart).startswith(f"20 of {len(shop)} rules")
    assert sum(isinstance(patch, FancyArrowPatch) for patch in axes.patches) == 20
    assert "spaghetti" in texts(axes.texts)
    boxes = [text.get_window_extent() for text in axes.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_small_network_is_drawn_whole(itemsets):
    chart = itemsets.rules(1).plot()
    assert sorted(texts(chart.axes[0].texts)) == ["a", "b\n+ c", "c"]
    assert caption(chart).startswith("2 rules.")
    assert sorted(texts(itemsets.where("size = 3").plot("network").axes[0].texts)) == ["a", "b\n+ c"]


def test_groups_are_compared_and_never_mixed():
    lines = long_frame(["ab", "ab", "ab", "a", "ab", "ab", "c"]).assign(shop=lambda frame: frame.tid // 5)
    itemsets = sa.mine(lines, tid="tid", item="item", by="shop", min_count=2)
    shown = cells(itemsets.rules(0.8).plot())
    assert shown == {("b → a", "0 (4)"): "100%", ("b → a", "1 (3)"): "100%", ("a → b", "1 (3)"): "100%"}
    assert cells(itemsets.plot())["a + b", "1 (3)"] == "67%"
    chart = itemsets.plot("items")
    assert caption(chart).startswith("Only shop = 0, the largest of 2 groups.")
    assert [bar.get_width() for bar in chart.axes[0].patches] == [1, 0.75]


@pytest.mark.parametrize("kind", ["items", "matrix", "network", "groups"])
def test_names_stay_text_with_one_warning_at_most(kind):
    names = [r"$\nosuch$", "<b>牛奶", "_x"]
    lines = long_frame([names] * 2).assign(**{r"$\by$": r"$\group$"})
    rules = sa.mine(lines, tid="tid", item="item", by=r"$\by$", min_count=2, max_size=2).rules()
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        chart = rules.plot(kind)
        chart.savefig(BytesIO(), dpi=30, bbox_inches="tight")
    assert len(warned) <= 1
    drawn = " ".join(texts(chart.findobj(matplotlib.text.Text)))
    assert all(name in drawn for name in names)


def test_a_loaded_result_can_be_drawn(con):
    sa.mine(D, con=con, min_count=2).rules(0.7).save("kept")
    assert [bar.get_width() for bar in sa.load("kept", con=con).plot("items").axes[0].patches] == [
        4 / 6,
        4 / 6,
        0.5,
    ]


def test_nothing_to_draw_is_said_on_the_chart(itemsets):
    assert "The best support is" in caption(sa.mine(D, min_support=0.9).plot())
    for kind in ("matrix", "network"):
        assert caption(itemsets.where("size = 1").plot(kind)).startswith("None of these itemsets")


@pytest.mark.parametrize(
    ("kind", "message"),
    [("netwrok", "Did you mean 'network'"), ("scatter", r"\.rules\(\)"), ("groups", "by=")],
)
def test_a_kind_that_does_not_apply_is_refused(itemsets, kind, message):
    with pytest.raises(sa.UsageError, match=message):
        itemsets.plot(kind)


def test_the_users_matplotlib_settings_are_left_alone(itemsets):
    before, rules = dict(matplotlib.rcParams), itemsets.rules()
    for kind in set(KINDS) - {"groups"}:
        rules.plot(kind)
    assert dict(matplotlib.rcParams) == before
