"""Rules, or itemsets, as links between the names of their items."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from sqlapriori.display.listing import Listing, Row
from sqlapriori.display.words import rough_percent
from sqlapriori.plots import canvas
from sqlapriori.plots.canvas import Chart
from sqlapriori.plots.choice import leading, one_group
from sqlapriori.plots.layout import Points, lay_out
from sqlapriori.results.summary import counted
from sqlapriori.templates import query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

_WHOLE_UP_TO = 10
_MOST_NAMES_A_BOX = 4
_THEN = "#fdebd7"


def network(result: "Result", n: int | None) -> Chart:
    chosen, is_rule = one_group(result), result._noun == "rule"
    source, thinned = leading(result, chosen.rows, n or 0), len(result) > (n or _WHOLE_UP_TO)
    rows = list(Listing(result).rows(n or 20, query("plots/links", ranked=source) if thinned else source))
    if not rows:
        return canvas.notice("No links to draw", "None of these itemsets has two items or more.")
    graph = _graph(rows)
    labels = [label for _, label in graph.nodes(data="label")]
    canvas.choose_fonts([chosen.caption, *labels])
    sizes = np.array([(canvas.text_width(label) + 13, 11 * label.count("\n") + 18) for label in labels])
    centres, whole = lay_out(graph.to_undirected(), sizes)

    caption = counted(len(result), result._noun)
    if len(rows) < len(result):
        caption = f"{len(rows):,} of {caption}" + ", each the first to link an item" * thinned
    caption += ". Arrows run from If to Then." if is_rule else ". Two linked boxes make one itemset."
    width, height = whole / 72 + (1.25, 0.2)
    chart, axes = canvas.new_chart("What goes with what", chosen.caption + caption, width, max(height, 2))
    axes.set(xlim=(0, whole[0]), ylim=(whole[1], 0), aspect="equal")
    axes.set_axis_off()

    strengths = [strength for _, _, strength in graph.edges(data="strength")]
    colours = canvas.lift_colours(strengths) if is_rule else canvas.share_colours(strengths)
    canvas.add_scale(axes, colours, *(("Lift", canvas.lift_text) if is_rule else ("Support", rough_percent)))
    look: dict[str, Any] = {"arrowstyle": "-|>" if is_rule else "-", "shrinkA": 0, "shrinkB": 0}
    for (start, end), colour in zip(graph.edges, colours.to_rgba(np.array(strengths)), strict=True):
        ends = [_rim(centres[one], sizes[one], centres[other]) for one, other in ((start, end), (end, start))]
        axes.add_patch(FancyArrowPatch(*ends, color=colour, linewidth=1.7, mutation_scale=11, **look))
    for node, label in enumerate(labels):
        fill = _THEN if is_rule and graph.in_degree(node) else canvas.PALE
        _draw_box(axes, label, centres[node], sizes[node], fill)
    return chart


def _graph(rows: list[Row]) -> Any:
    """Each row is one link between two boxes, which stays far clearer than a knot of single items.

    A rule has its two sides. An itemset sets its rarest item apart, so that the rest can be a hub.
    """
    graph, uses = nx.DiGraph(), Counter(code for row in rows for code in row.codes[0])
    for row in rows:
        sides = [tuple(zip(*side, strict=True)) for side in zip(row.codes, row.names, strict=True)]
        strength = row.figures["lift" if len(sides) == 2 else "support"] or 0.0
        if len(sides) == 1:
            rarest = min(sides[0], key=lambda item: uses[item[0]])
            sides = [(rarest,), tuple(item for item in sides[0] if item != rarest)]
        graph.add_nodes_from((side, {"label": _label([name for _, name in side])}) for side in sides)
        graph.add_edge(*sides, strength=strength)
    return nx.convert_node_labels_to_integers(graph)


def _label(names: list[str]) -> str:
    if len(names) == 1:
        return canvas.fitted(names[0], 17, 3)
    shown = names if len(names) <= _MOST_NAMES_A_BOX else names[: _MOST_NAMES_A_BOX - 1]
    rest = [f"{len(names) - len(shown)} more"] if len(shown) < len(names) else []
    return "\n+ ".join(canvas.fitted(name, 21, 2) for name in [*shown, *rest])


def _rim(centre: Points, size: Points, towards: Points) -> tuple[float, float]:
    """Where the line from the middle of a box towards another leaves it."""
    x, y = centre + (towards - centre) / np.max(np.abs(towards - centre) / (size / 2 + 1.5))
    return x, y


def _draw_box(axes: Axes, label: str, centre: Points, size: Points, fill: str) -> None:
    corner, shape = tuple(centre - size / 2), "round,pad=0,rounding_size=5"
    axes.add_patch(
        FancyBboxPatch(corner, size[0], size[1], boxstyle=shape, facecolor=fill, linewidth=0, zorder=3)
    )
    axes.text(centre[0], centre[1], label, ha="center", va="center", linespacing=1.1, zorder=4)
