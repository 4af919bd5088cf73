"""The lift matrix, and the comparison of groups."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import Rectangle
from sqlglot import exp

from sqlapriori.display.listing import Listing, Row
from sqlapriori.display.words import rough_percent
from sqlapriori.plots import canvas
from sqlapriori.plots.canvas import Chart, fitted, text_width
from sqlapriori.plots.choice import DEPTH, largest_groups, leading, members, one_group
from sqlapriori.results.stored import sort_keys
from sqlapriori.results.summary import counted
from sqlapriori.templates import column, query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

_MOST_GROUPS = 14
_CELL_WIDTH, _CELL_HEIGHT = 0.44, 0.34
_SLANT = 40


def matrix(result: "Result", n: int | None) -> Chart:
    if result._noun == "rule":
        return _rule_matrix(result, n or 14, of_pairs=False)
    with result.where("size = 2") as pairs, cast(Any, pairs).rules(min_confidence=0) as rules:
        if not len(rules):
            return canvas.notice("No pairs to draw", "None of these itemsets has exactly two items.")
        return _rule_matrix(rules, n or 14, of_pairs=True)


def _rule_matrix(rules: "Result", n: int, *, of_pairs: bool) -> Chart:
    chosen = one_group(rules)
    between = query("plots/matrix", source=chosen.rows, ranked=leading(rules, chosen.rows, n), n=n)
    rows = list(Listing(rules).rows(n * n, between))
    canvas.choose_fonts([chosen.caption, *_names(rows)])
    down, across = (_related_together(rows, side) for side in (0, 1))
    places = [{side: place for place, side in enumerate(sides)} for sides in (down, across)]
    lifts = {
        (places[0][tuple(row.codes[0])], places[1][tuple(row.codes[1])]): row.figures["lift"]
        for row in rows
        if row.figures["lift"] is not None
    }
    if not lifts:
        return canvas.notice("No lift to draw", "No basket holds a side of these rules.")

    noun, shown, total = "rule", len(rows), len(rules)
    if of_pairs:
        pairs = {frozenset(row.codes[0] + row.codes[1]) for row in rows}
        noun, shown, total = "pair", len(pairs), total // 2
    part = (
        f"{shown:,} of {counted(total, noun)}, around those that rank first"
        if shown < total
        else counted(total, noun)
    )
    caption = f"{chosen.caption}{part}. A blank means that there is no such {noun} in the result."
    chart, axes = _grid(
        "Lift: how many times as often as by chance",
        caption,
        [fitted(name, 40, 2) for name in down.values()],
        [fitted(name, 38) for name in across.values()],
    )
    if not of_pairs:
        axes.set(ylabel="If", xlabel="Then")
    _fill(axes, lifts, canvas.lift_colours(list(lifts.values())), canvas.lift_text)
    return chart


def _related_together(rows: list[Row], side: int) -> dict[tuple[str, ...], str]:
    """One side's itemsets with their names, ordered so that families of items form blocks."""
    graph = nx.Graph((left, right) for row in rows for left in row.codes[0] for right in row.codes[1])
    place = {item: number for number, item in enumerate(nx.dfs_preorder_nodes(graph))}
    names = {tuple(row.codes[side]): " + ".join(row.names[side]) for row in rows}
    return {
        items: names[items]
        for items in sorted(names, key=lambda items: sorted(map(place.__getitem__, items)))
    }


def groups(result: "Result", n: int | None) -> Chart:
    n, listing, (largest, present) = n or 12, Listing(result), largest_groups(result, _MOST_GROUPS)
    compared = query(
        "plots/compared",
        source=result._rows,
        chosen=[group.number for group in largest],
        sides=[column(side) for side in listing.sides],
        same_sides=exp.and_(*(column(side, "source").eq(column(side, "best")) for side in listing.sides)),
        members=members(result),
        order=sort_keys(result._order),
        depth=max(n, DEPTH),
        n=n,
    )
    rows = list(listing.rows(n * len(largest), compared))
    canvas.choose_fonts([*_names(rows), *listing.group_names, *(" ".join(group.values) for group in largest)])

    largest.sort(key=lambda group: group.number)  # months read best in their own order
    across = {group.number: place for place, group in enumerate(largest)}
    names = {str(row.codes): _whole_name(row) for row in rows}
    down = {key: place for place, key in enumerate(names)}
    measure = "confidence" if listing.noun == "rule" else "support"
    shares = {
        (down[str(row.codes)], across[row.group_number]): row.figures[measure]
        for row in rows
        if row.figures[measure] is not None
    }

    notes = [
        (len(rows) < len(result), f"The top {counted(len(down), listing.noun)} across these groups."),
        (len(largest) < present, f"The {len(largest)} largest of {present:,} groups."),
        (len(rows) < len(down) * len(across), "A blank is not zero: it is not in that group's result."),
        (len(shares) < len(rows), "A rule is blank where no basket has its If items."),
        (True, "In brackets, each group's baskets."),
    ]
    chart, axes = _grid(
        fitted(f"{measure.title()} by {' and '.join(listing.group_names)}", 60),
        " ".join(note for applies, note in notes if applies),
        list(names.values()),
        [f"{fitted(', '.join(group.values), 26)} ({group.n_baskets:,})" for group in largest],
    )
    _fill(axes, shares, canvas.share_colours([0, *shares.values()]), rough_percent)
    return chart


def _whole_name(row: Row) -> str:
    sides = [" + ".join(side) for side in row.names]
    if len(sides) == 1:
        return fitted(sides[0], 48, 2)
    space = " " if sum(map(len, sides)) <= 40 else "\n"
    return f"{space}\N{RIGHTWARDS ARROW} ".join(fitted(side, 52) for side in sides)


def _names(rows: list[Row]) -> list[str]:
    return [name for row in rows for side in row.names for name in side]


def _grid(title: str, caption: str, down: list[str], across: list[str]) -> tuple[Chart, Axes]:
    """An empty grid, in a figure that is sized for its labels."""
    stacked = [fitted(name, 12, 3) for name in across]
    upright = len(across) <= 6 and not any("\N{HORIZONTAL ELLIPSIS}" in name for name in stacked)
    longest, slant = text_width(*across) / 72, np.radians(_SLANT)
    cell = text_width(*stacked) / 72 + 0.2 if upright else _CELL_WIDTH
    left = max(text_width(*down) / 72, 0 if upright else longest * np.cos(slant))
    below = 0.5 if upright else longest * np.sin(slant) + 0.15
    chart, axes = canvas.new_chart(
        title,
        caption,
        left + max(cell, _CELL_WIDTH) * len(across) + 0.8,
        _CELL_HEIGHT * len(down) + below + 0.45,
    )
    slanted: dict[str, Any] = (
        {} if upright else {"rotation": _SLANT, "ha": "right", "rotation_mode": "anchor"}
    )
    axes.set_xticks(range(len(across)), stacked if upright else across, parse_math=False, **slanted)
    axes.set_yticks(range(len(down)), down, parse_math=False, linespacing=1.0)
    axes.set(xlim=(-0.5, len(across) - 0.5), ylim=(len(down) - 0.5, -0.5), facecolor="#f5f7fa")
    axes.hlines(np.arange(len(down)) + 0.5, -0.5, len(across), color="white", zorder=2)
    axes.vlines(np.arange(len(across)) + 0.5, -0.5, len(down), color="white", zorder=2)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=5)
    return chart, axes


def _fill(
    axes: Axes,
    cells: Mapping[tuple[int, int], float],
    colours: ScalarMappable,
    written: Callable[[float], str],
) -> None:
    for (down, across), value in cells.items():
        red, green, blue, _ = colours.to_rgba(np.array([value]))[0]
        axes.add_patch(Rectangle((across - 0.5, down - 0.5), 1, 1, facecolor=(red, green, blue)))
        ink = "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.54 else canvas.INK
        axes.text(across, down, written(value), ha="center", va="center_baseline", size=8, color=ink)
