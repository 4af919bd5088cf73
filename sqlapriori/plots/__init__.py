"""Charts of a result. SQL chooses or merges what is drawn, so only a few rows reach matplotlib."""

from typing import TYPE_CHECKING

from sqlapriori.errors import UsageError, optional_import
from sqlapriori.options import check_choice, check_count

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from sqlapriori.results.base import Result

KINDS = ("items", "scatter", "matrix", "network", "levels", "groups")


def plot(result: "Result", kind: str | None, n: int | None) -> "Figure":
    if result._noun not in ("rule", "itemset"):
        raise UsageError("Charts show rules or itemsets. For recommendations, plot their .df().")
    kind = _default_kind(result) if kind is None else kind
    check_choice("kind", kind, KINDS)
    n = None if n is None else check_count("n", n)
    if kind == "scatter" and result._noun != "rule":
        raise UsageError("Itemsets have no confidence to plot. Use .rules().plot(kind='scatter').")
    if kind == "groups" and not result._run.group_names:
        raise UsageError("kind='groups' compares the groups of a run. Pass by= to mine() or evaluate().")
    for package in ("matplotlib", "networkx"):
        optional_import(package, "plot")

    from sqlapriori.plots import bars, canvas, grids, network, scatter

    draw = {
        "items": bars.items,
        "scatter": scatter.scatter,
        "matrix": grids.matrix,
        "network": network.network,
        "levels": bars.levels,
        "groups": grids.groups,
    }[kind]
    with result._step(), canvas.house_style():
        if not len(result) and kind != "levels":
            return canvas.notice(f"No {result._noun}s to draw", result._summary().why_empty or "")
        return draw(result, n)


def _default_kind(result: "Result") -> str:
    if result._run.groups.rows > 1:
        return "groups"
    return "network" if result._noun == "rule" else "items"
