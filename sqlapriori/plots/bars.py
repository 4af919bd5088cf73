"""Item frequencies, and the funnel of candidates."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from sqlapriori.display.listing import Listing, name_of
from sqlapriori.display.words import rough_percent
from sqlapriori.plots.canvas import ACCENT, SOFT, Chart, choose_fonts, fitted, new_chart, notice, text_width
from sqlapriori.plots.choice import one_group
from sqlapriori.results.summary import counted
from sqlapriori.templates import Rows, column, query, union_all

if TYPE_CHECKING:
    from sqlapriori.results.base import Result


def items(result: "Result", n: int | None) -> Chart:
    chosen, counts = one_group(result), _item_counts(result)
    sides = map(column, Listing(result).sides)
    rows = result._workspace.peek(
        query(
            "plots/items",
            counts=counts,
            labels=result._run.labels or query("results/no_labels", items=counts),
            listed=union_all(query("plots/side_items", source=chosen.rows, side=side) for side in sides),
            grp=chosen.group.number,
            n=n or 20,
        )
    )
    if not rows:
        return notice("No item counts to draw", "This result was saved without the counts of single items.")
    names = [fitted(name_of(item, label), 44) for item, label, _, _ in rows]
    shares = [baskets / chosen.group.n_baskets for _, _, baskets, _ in rows]
    choose_fonts([*names, chosen.caption])

    present = rows[0][3]
    part = f"The first {len(rows):,} of" if len(rows) < present else "The"
    caption = (
        f"{chosen.caption}Share of {counted(chosen.group.n_baskets, 'basket')}. "
        f"{part} {counted(present, 'item')} in these {result._noun}s."
    )
    chart, axes = new_chart(
        "The commonest items", caption, text_width(*names) / 72 + 5, 0.24 * len(rows) + 0.3
    )
    bars = axes.barh(range(len(rows)), shares, height=0.72, color=ACCENT)
    axes.bar_label(bars, list(map(rough_percent, shares)), padding=4, color=SOFT)
    axes.set_xlim(0, max(shares) * 1.1 or 1)
    _name_bars(axes, names)
    return chart


def _item_counts(result: "Result") -> Rows:
    """(grp, item, n). A result that was loaded has no baskets, only the counts that were saved."""
    run = result._run
    if run.baskets is not None:
        return run.baskets.items
    if run.item_counts is not None:
        return run.item_counts
    if run.known is not None:
        return query(
            "plots/singles", source=run.known, grp=column("grp"), items=column("items"), n=column("n")
        )
    sides = {"items": "count"}
    if result._noun == "rule":
        sides = {"antecedent": "antecedent_count", "consequent": "consequent_count"}
    singles = union_all(
        query("plots/singles", source=result._rows, grp=column("_grp"), items=column(side), n=column(count))
        for side, count in sides.items()
    )
    return query("plots/distinct", source=singles)


def levels(result: "Result", n: int | None) -> Chart:
    every = result._run.levels
    if not every:
        return notice("No levels to draw", "This result has no record of a search.")
    shown = every[:n]
    caption = "Of the candidates counted at each size, those that were frequent. Bars are on a log scale."
    if len(shown) < len(every):
        caption += f" The first {len(shown)} of {len(every)} sizes."
    chart, axes = new_chart("The search, level by level", caption, 7.5, 0.34 * len(shown) + 0.7)

    places, candidates = range(len(shown)), [level.candidates for level in shown]
    bars = axes.barh(places, candidates, height=0.72, color="#c5d9f5", label="candidates")
    axes.barh(places, [level.frequent for level in shown], height=0.72, color=ACCENT, label="frequent")
    figures = [f"{level.frequent:,} of {level.candidates:,}" for level in shown]
    axes.bar_label(bars, figures, padding=4, color=SOFT)
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.set_xlim(0, max(*candidates, 2) ** 1.4 * 2)
    _name_bars(axes, [counted(level.size, "item") for level in shown])
    axes.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, frameon=False, borderaxespad=0.2)
    return chart


def _name_bars(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(length=0, pad=6)
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)
