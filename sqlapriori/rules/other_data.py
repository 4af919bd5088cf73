"""Reads data that rules were not mined from, in the way that their own data was read."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyRelation
from sqlglot import exp

from sqlapriori.baskets import Baskets, Profile
from sqlapriori.encode import encode
from sqlapriori.engines import choose_engine
from sqlapriori.engines.duckdb import PrivateEngine
from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.filters.constraints import Constraints
from sqlapriori.filters.item_info import as_item
from sqlapriori.options import Options
from sqlapriori.sources import Lines, open_lines
from sqlapriori.templates import column, named, query
from sqlapriori.workspace import Workspace

_SHAPE = ("tid", "item", "layout", "sep", "columns", "exclude", "bins")
_FILE = ("encoding", "csv_options")
_ITEMS = ("na_values", "taxonomy", "level", "params")
ROWS = ("where", "basket_having")
READING = (*_SHAPE, *_FILE, *_ITEMS, *ROWS, "by")
"""The arguments of `mine` that say what the baskets are."""


def reading_options(
    mined: Options,
    source: Any,
    given: Mapping[str, Any],
    *,
    allowed: tuple[str, ...],
    inherited: tuple[str, ...],
) -> Options:
    """The `given` arguments over the `inherited` ones of the mining run that can apply to this source."""
    for name in given:
        if name not in allowed:
            raise UsageError(f"There is no argument {name!r} here. {did_you_mean(name, ['con', *allowed])}")
    dropped: set[str] = set()
    if not isinstance(source, str | os.PathLike):
        dropped.update(_FILE)
    if given.get("layout", mined.layout) != mined.layout and mined.layout is not None:
        dropped.update(_SHAPE)
    if isinstance(source, list | tuple | Iterator):  # plain baskets have no columns to refer to
        dropped.update(_SHAPE, ROWS, ("by", "value"))
    settings = {name: getattr(mined, name) for name in inherited if name not in dropped} | dict(given)
    taxonomy = settings.get("taxonomy")
    if isinstance(taxonomy, str) and taxonomy.startswith("<"):
        raise UsageError("The taxonomy was a frame, which is not saved with the rules. Pass taxonomy again.")
    return Options(**{"max_results": mined.max_results, **settings}, min_count=1)


@contextmanager
def meeting_place(home: Workspace, source: Any, con: Any) -> Iterator[tuple[Workspace, bool]]:
    """A workspace that can read the source, and whether a string then names a table."""
    if con is None and not isinstance(source, DuckDBPyRelation):
        yield home, type(home.engine) is not PrivateEngine
        return
    workspace = Workspace(choose_engine(source, con), list(home.trace))
    with workspace.step(user_database=True):
        yield workspace, con is not None


def read_other(
    workspace: Workspace, source: Any, options: Options, item_type: exp.DataType, *, has_con: bool
) -> Lines:
    """The source's lines, with any ancestors, in the type that the rules' items have."""
    lines = open_lines(workspace, source, options, has_con=has_con)
    constraints = Constraints.build(workspace, lines, options, has_con=has_con)
    lines, types = constraints.lines, workspace.columns(constraints.lines.rows)
    if types["item"] != item_type:
        item = named(as_item(column("item"), item_type), "item")
        columns = [item if name == "item" else column(name) for name in types]
        lines = replace(lines, rows=query("common/project", columns=columns, source=lines.rows))
    return lines


def encode_all(workspace: Workspace, lines: Lines, options: Options) -> tuple[Baskets, Profile]:
    """Baskets with every item, as `reading_options` sets no threshold and no filter on items."""
    return encode(workspace, Constraints(workspace, options, lines), options)
