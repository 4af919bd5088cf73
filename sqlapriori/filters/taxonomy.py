"""Mining across the levels of a hierarchy (Srikant and Agrawal): each line also stands for its ancestors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.filters.item_info import as_item
from sqlapriori.filters.screens import Screen
from sqlapriori.sources import Lines
from sqlapriori.templates import Rows, Table, column, named, query, select_tree
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Generalised:
    """Lines whose items are text, and may be ancestors."""

    lines: Lines
    nodes: Table
    """(leaf, item): what each of the source's items stands for."""
    screen: Screen | None
    """Rejects an item together with its own ancestor. One level alone needs none."""


def generalise(
    workspace: Workspace, lines: Lines, leaves: Rows, taxonomy: Rows, level: str | None
) -> Generalised:
    """`leaves` are the items that pass `item_where`: only they bring their ancestors into a basket."""
    key, *levels = workspace.columns(taxonomy)
    if not levels:
        raise UsageError(f"taxonomy needs the item first and then a column per level, but has only {key!r}.")
    chosen = levels if level is None else [_level_named(level, [key, *levels])]
    types = workspace.columns(lines.rows)
    ancestors = [query("filters/ancestor", prefix=f"{name}=", name=column(name)) for name in chosen]
    leaf = as_item(column(key), types["item"])
    paths = workspace.table(
        "paths",
        query("filters/paths", taxonomy=taxonomy, key=leaf, ancestors=ancestors),
    )
    nodes = workspace.table(
        "nodes",
        query(
            "filters/nodes",
            leaves=workspace.table("leaves", leaves),
            paths=paths,
            with_leaves=level is None or chosen == [key],
            with_ancestors=chosen != [key],
        ),
    )
    columns = [
        named(select_tree(query("filters/ancestor_label"), workspace.engine.dialect), name)
        if name == "label"
        else column(name, "lines")
        for name in types
        if name != "item"
    ]
    rows = query("filters/generalised", lines=lines.rows, nodes=nodes, columns=columns)
    generalised = replace(lines, rows=rows, item_columns=(*lines.item_columns, *levels))
    if level is not None:
        return Generalised(generalised, nodes, None)

    def unrelated(facts: Sequence[Sequence[exp.Expr]]) -> exp.Expr:
        tests = [query("filters/holds_ancestor", above=above) for above in facts[0]]
        return exp.not_(exp.or_(*(select_tree(test, workspace.engine.dialect) for test in tests)))

    lineage = workspace.table("lineage", query("filters/lineage", paths=paths))
    return Generalised(generalised, nodes, Screen(lineage, ["above"], unrelated))


def _level_named(level: str, names: Sequence[str]) -> str:
    for name in names:
        if name.casefold() == level.casefold():
            return name
    raise UsageError(f"In level: the taxonomy has no column {level!r}. {did_you_mean(level, names[1:])}")
