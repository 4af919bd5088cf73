"""From whatever the user has to a row per (basket, item)."""

from typing import Any

from sqlglot import exp

from sqlapriori.options import Options
from sqlapriori.sources.lines import Lines
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace

__all__ = ["Lines", "open_lines", "open_table"]


def open_lines(workspace: Workspace, source: Any, options: Options, *, has_con: bool) -> Lines:
    """Read the source in its layout. With `has_con`, a string names a table or is a SELECT."""
    rows = open_table(workspace, source, options, has_con=has_con)
    tid, item = column(str(options.tid or "tid")), column(str(options.item or "item"))
    return Lines(query("sources/long", source=rows, tid=tid, item=item), item_name=item.name)


def open_table(workspace: Workspace, source: Any, options: Options, *, has_con: bool) -> Rows:
    """A lookup table such as `item_info`, whose key column is read as items are."""
    return exp.to_table(source) if isinstance(source, str) else workspace.register("frame", source)
