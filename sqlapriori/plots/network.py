"""Rules, or itemsets, as links between the names of their items."""

from typing import TYPE_CHECKING, Any, NamedTuple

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
_DOT = 9.0
_LINK_LENGTH = 66.0


class _Link(NamedTuple):
    start: int
    end: int
    strength: float


def network(result: "Result", n: int | None) -> Chart:
    chosen, is_rule = one_group(result), result._noun == "rule"
    source = leading(result, chosen.rows, n or 0)
    thinned = len(result) > (n or _WHOLE_UP_TO)
    rows = list(Listing(result).rows(n or 20, query("plots/links", ranked=source) if thinned else source))
    if not rows:
        return canvas.notice("No links to draw", "None of these itemsets has two items or more.")

    names = {
        code: name
        for row in rows
        for side in zip(row.codes, row.names, strict=True)
        for code, name in zip(*side, strict=True)
    }
    canvas.choose_fonts([chosen.caption, *names.values()])
    labels = [canvas.fitted(name, 17, 3) for name in names.values()]
    links = _links(rows, {code: place for place, code in enumerate(names)})
    graph = nx.Graph()
    for start, end, _ in links:
        graph.add_edge(start, end, weight=_LINK_LENGTH * (1 if max(start, end) < len(labels) else 0.72))
    boxes = [(canvas.text_width(label) + 13, 11 * label.count("\n") + 18) for label in labels]
    sizes = np.array(boxes + [(_DOT, _DOT)] * (len(graph) - len(boxes)))
    centres, whole = lay_out(graph, sizes)

    caption = chosen.caption + counted(len(result), result._noun)
    if len(rows) < len(result):
        caption = f"{chosen.caption}{len(rows):,} of {counted(len(result), result._noun)}"
        caption += ": the first to link each item" * thinned
    caption += ". Arrows run from If to Then" if is_rule else ". A line joins a pair"
    caption += "; a dot joins several items." if len(sizes) > len(labels) else "."
    chart, axes = canvas.new_chart(
        "What goes with what", caption, whole[0] / 72 + 1.25, max(whole[1] / 72 + 0.2, 2)
    )
    axes.set(xlim=(0, whole[0]), ylim=(whole[1], 0), aspect="equal")
    axes.set_axis_off()

    strengths = [link.strength for link in links]
    colours = canvas.lift_colours(strengths) if is_rule else canvas.share_colours(strengths)
    canvas.add_scale(axes, colours, *(("Lift", canvas.lift_text) if is_rule else ("Support", rough_percent)))
    for start, end, strength in sorted(links, key=lambda link: link.strength):
        colour = colours.to_rgba(np.array([strength]))[0]
        ends = [_rim(centres[one], sizes[one], centres[other]) for one, other in ((start, end), (end, start))]
        style = "-|>" if is_rule and end < len(labels) else "-"
        look: dict[str, Any] = {
            "color": colour,
            "linewidth": 1.7,
            "mutation_scale": 11,
            "shrinkA": 0,
            "shrinkB": 0,
        }
        axes.add_patch(FancyArrowPatch(*ends, arrowstyle=style, **look))
        if end >= len(labels):
            axes.add_patch(Circle(centres[end], _DOT / 2, color=colour, zorder=2))
    for label, centre, size in zip(labels, centres, sizes, strict=False):
        _draw_name(axes, label, centre, size)
    return chart


def _links(rows: list[Row], nodes: dict[str, int]) -> list[_Link]:
    """A pair is one link. A larger row gets a junction, numbered after the items."""
    links, junction = [], len(nodes)
    for row in rows:
        strength = row.figures.get("lift", row.figures["support"]) or 0.0
        sources, targets, *_ = [*([nodes[code] for code in side] for side in row.codes), []]
        if len(both := sources + targets) == 2:
            links.append(_Link(both[0], both[1], strength))
            continue
        links += [_Link(source, junction, strength) for source in sources]
        links += [_Link(junction, target, strength) for target in targets]
        junction += 1
    return links


def _rim(centre: Points, size: Points, towards: Points) -> tuple[float, float]:
    """Where the line from the middle of a box towards another leaves it."""
    reach = size / 2 + 1.5 if size[1] > _DOT else size / 4
    x, y = centre + (towards - centre) / np.max(np.abs(towards - centre) / reach)
    return x, y


def _draw_name(axes: Axes, label: str, centre: Points, size: Points) -> None:
    corner = tuple(centre - size / 2)
    shape = "round,pad=0,rounding_size=5"
    axes.add_patch(
        FancyBboxPatch(corner, *size, boxstyle=shape, facecolor=canvas.PALE, linewidth=0, zorder=3)
    )
    axes.text(centre[0], centre[1], label, ha="center", va="center", linespacing=1.1, zorder=4)
