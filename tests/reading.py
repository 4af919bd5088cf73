"""Reads a source as `mine` does, without mining it."""

import duckdb

from sqlapriori.engines import choose_engine
from sqlapriori.options import Options
from sqlapriori.sources import open_lines
from sqlapriori.workspace import Workspace

_SHARED = duckdb.connect()


def read_rows(source, con=None, **arguments):
    """The rows of `Lines`, as dicts."""
    workspace = Workspace(choose_engine(source, con or _SHARED))
    with workspace.step(user_database=True):
        rows = open_lines(workspace, source, Options(**arguments), has_con=con is not None).rows
        names = list(workspace.columns(rows))
        return [dict(zip(names, row, strict=True)) for row in workspace.fetch(rows)]


def read(source, con=None, **arguments):
    """Each basket's items, by its id."""
    baskets = {}
    for row in read_rows(source, con, **arguments):
        tid = tuple(row["tid"].values()) if isinstance(row["tid"], dict) else row["tid"]
        if tid is not None:
            baskets.setdefault(tid, set()).update({row["item"]} - {None})
    return baskets


def in_order(source, con=None, **arguments):
    return [items for _, items in sorted(read(source, con, **arguments).items())]
