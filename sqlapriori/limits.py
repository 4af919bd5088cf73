"""What to tell a user whose run has too many itemsets."""

from itertools import accumulate, takewhile
from math import comb

from sqlapriori.baskets import Baskets
from sqlapriori.errors import TooManyResults
from sqlapriori.options import Options
from sqlapriori.sources import Lines
from sqlapriori.templates import column, query
from sqlapriori.terminal import printable
from sqlapriori.workspace import Workspace


def too_many_itemsets(
    workspace: Workspace, options: Options, baskets: Baskets, lines: Lines, size: int, group: int | None
) -> TooManyResults:
    """The itemsets below `size` are known to fit. Every number that the message suggests is sure to."""
    limit = options.max_results or 0
    advice = ["Lower top_k" if options.top_k else "Raise min_support or min_count"]
    if not lines.group_names and not options.top_k:
        # However the commonest few items combine, they stay within the limit.
        few = (limit + 1).bit_length() - 1
        for (count,) in workspace.fetch(query("auto/item_count", items=baskets.items, place=few)):
            advice[0] += f" (min_count={count + 1} is sure to fit)"
    if not options.needs_supersets:
        n_items = baskets.items.rows
        totals = accumulate(comb(n_items, chosen) for chosen in range(1, n_items + 1))
        if fitting := max(size - 1, len(list(takewhile(lambda total: total <= limit, totals)))):
            advice.append(f"set max_size={fitting}")
    if options.kind == "all" and not options.top_k:
        advice.append("try kind='closed' or kind='maximal'")
    where = _culprit(workspace, baskets, lines.group_names, group) if lines.group_names else ""
    return TooManyResults(
        f"There are more than max_results={limit:,} itemsets{where}. "
        f"{', '.join(advice)}, or raise max_results."
    )


def _culprit(workspace: Workspace, baskets: Baskets, names: tuple[str, ...], group: int | None) -> str:
    surely = "most of them" if group is not None else "probably most of them"
    if group is None:
        group = workspace.fetch_row(query("auto/fullest_group", items=baskets.items))[0]
    by = [column(f"by_{place}") for place in range(len(names))]
    values = workspace.fetch_row(query("auto/group", groups=baskets.groups, by=by, grp=group))
    shown = ", ".join(
        f"{name}={'NULL' if value is None else value}" for name, value in zip(names, values, strict=True)
    )
    return f", {surely} in the group {printable(shown)}"
