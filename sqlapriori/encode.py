"""From lines to ranked baskets."""

from sqlglot import exp

from sqlapriori.baskets import Baskets, Profile
from sqlapriori.filters.constraints import Constraints
from sqlapriori.options import Options
from sqlapriori.templates import column, query
from sqlapriori.workspace import Workspace


def encode(workspace: Workspace, constraints: Constraints, options: Options) -> tuple[Baskets, Profile]:
    keys = [column(f"by_{place}") for place in range(len(constraints.lines.group_names))]
    lines = workspace.table(
        "lines", query("encode/lines", lines=constraints.lines.rows, by=keys, order=keys or [exp.Null()])
    )
    groups = workspace.table(
        "groups",
        query(
            "encode/groups",
            lines=lines,
            by=keys,
            min_support=options.min_support or 1e-18,
            min_count=options.min_count or 1,
        ),
    )
    counts = workspace.table("counts", query("encode/counts", lines=lines))
    items = workspace.table(
        "items", query("encode/items", counts=constraints.allowed_items(counts), groups=groups)
    )
    horizontal = workspace.table("horizontal", query("encode/horizontal", lines=lines, items=items))
    n_baskets, empty, median, largest = workspace.fetch_row(query("encode/profile", lines=lines))
    commonest = workspace.table("commonest", query("encode/commonest", counts=counts))
    return Baskets(groups, items, horizontal), Profile(n_baskets, empty, median, largest, 0, commonest)
