"""Rules, or itemsets, as links between the names of their items."""

from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch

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
_MOST_LOOPS = 2
_MOST_NAMES_A_BOX = 4
_DOT = 9.0
_THEN = "#fdebd7"


def network(result: "Result", n: int | None) -> Chart:
    chosen, is_rule = one_group(result), result._noun == "rule"
    source, thinned = leading(result, chosen.rows, n or 0), len(result) > (n or _WHOLE_UP_TO)
    rows = list(Listing(result).rows(n or 20, query("plots/links", ranked=source) if thinned else source))
    if not rows:
        return canvas.notice("No links to draw", "None of these itemsets has two items or more.")
    graph, drawn = _graph(rows, _MOST_LOOPS if thinned else None)
    labels = [label for _, label in graph.nodes(data="label")]
    canvas.choose_fonts([chosen.caption, *filter(None, labels)])
    sizes = np.array([_size(label) for label in labels])
    centres, whole = lay_out(graph.to_undirected(), sizes)

    caption = counted(len(result), result._noun)
    if drawn < len(result):
        caption = f"{drawn:,} of {caption}" + ", each the first to link an item" * thinned
    caption += ". Arrows run from If to Then" if is_rule else ". A line joins a pair"
    caption += ", and a dot a larger set." if None in labels else "."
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
        if labels[end] is None:
            axes.add_patch(Circle(centres[end], _DOT / 2, color=colour, zorder=2))
    for node, label in enumerate(labels):
        if label is not None:
            fill = _THEN if is_rule and graph.in_degree(node) else canvas.PALE
            _draw_box(axes, label, centres[node], sizes[node], fill)
    return chart


def _graph(rows: list[Row], most_loops: int | None) -> tuple[Any, int]:
    """The graph, and how many rows it shows.

    A rule is one arrow between its two sides, which stays far clearer than a knot of single items. An
    itemset of three items or more is a node without a label, which its items point to.
    """
    graph, drawn, loops = nx.DiGraph(), 0, 0
    for row in rows:
        boxes = list(zip(row.codes, row.names, strict=True))
        if len(boxes) == 1:
            boxes = [([code], [name]) for code, name in zip(*boxes[0], strict=True)]
        nodes = [tuple(codes) for codes, _ in boxes]
        closed = max(sum(node in graph for node in nodes) - 1, 0)
        if most_loops is not None and loops + closed > most_loops:
            continue
        for node, (_, names) in zip(nodes, boxes, strict=True):
            graph.add_node(node, label=_label(names))
        links = [tuple(nodes)] if len(nodes) == 2 else [(node, drawn) for node in nodes]
        graph.add_edges_from(links, strength=row.figures["lift" if len(row.codes) == 2 else "support"] or 0.0)
        drawn, loops = drawn + 1, loops + closed
    return nx.convert_node_labels_to_integers(graph), drawn


def _label(names: list[str]) -> str:
    if len(names) == 1:
        return canvas.fitted(names[0], 17, 3)
    shown = names if len(names) <= _MOST_NAMES_A_BOX else names[: _MOST_NAMES_A_BOX - 1]
    rest = [f"{len(names) - len(shown)} more"] if len(shown) < len(names) else []
    return "\n+ ".join(canvas.fitted(name, 21, 2) for name in [*shown, *rest])


def _size(label: str | None) -> tuple[float, float]:
    return (_DOT, _DOT) if label is None else (canvas.text_width(label) + 13, 11 * label.count("\n") + 18)


def _rim(centre: Points, size: Points, towards: Points) -> tuple[float, float]:
    """Where the line from the middle of a box towards another leaves it."""
    reach = size / 2 + 1.5 if size[1] > _DOT else size / 4
    x, y = centre + (towards - centre) / np.max(np.abs(towards - centre) / reach)
    return x, y


def _draw_box(axes: Axes, label: str, centre: Points, size: Points, fill: str) -> None:
    corner, shape = tuple(centre - size / 2), "round,pad=0,rounding_size=5"
    axes.add_patch(FancyBboxPatch(corner, *size, boxstyle=shape, facecolor=fill, linewidth=0, zorder=3))
    axes.text(centre[0], centre[1], label, ha="center", va="center", linespacing=1.1, zorder=4)
