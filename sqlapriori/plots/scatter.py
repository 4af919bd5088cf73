"""Support against confidence."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from sqlapriori.plots.canvas import Chart, add_scale, lift_colours, lift_text, new_chart, notice
from sqlapriori.results.summary import counted, percent
from sqlapriori.templates import query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result


def scatter(result: "Result", n: int | None) -> Chart:
    merged = len(result) > (n or 10_000)
    points = query("plots/cells" if merged else "plots/points", source=result._rows, across=110, down=70)
    rows = result._workspace.peek(points)
    if not rows:
        return notice("No rules to draw", "No basket holds any of these rules.")
    support, confidence, lift, rules = np.array(rows, dtype=float).T

    drawn, scope = int(rules.sum()), " of all groups" if result._run.group_names else ""
    caption = f"{counted(drawn, 'rule')}{scope}, "
    caption += "merged on a grid. A dot shows its cell's highest lift." if merged else "a dot each."
    if drawn < len(result):
        caption += f" {len(result) - drawn:,} more are in no basket."
    chart, axes = new_chart("Support against confidence", caption, 7.5, 4.4)
    colours, area = lift_colours(list(lift)), np.clip(900 / len(rows) ** 0.5, 11, 55)
    axes.scatter(support, confidence, s=area, c=colours.to_rgba(lift), edgecolors="white", linewidths=0.25)

    decades = np.log10(support.max() / support.min())
    if decades > 0.8:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades < 3 else (1,)))
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda share, _: percent(round(share, 12)) if 0 <= share < 1 + 1e-9 else "")
    axes.set_xlabel("Support: share of all baskets" + (" (log scale)" if decades > 0.8 else ""))
    axes.set_ylabel("Confidence")
    axes.grid(linewidth=0.6)
    add_scale(axes, colours, "Lift", lift_text)
    return chart
