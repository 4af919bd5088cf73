"""From whatever the user has to a row per (basket, item)."""

import os
from contextlib import closing
from dataclasses import replace
from typing import Any

from sqlapriori.filters.expressions import parse_filters
from sqlapriori.options import Options, as_list
from sqlapriori.sources.cells import plain_value
from sqlapriori.sources.files import Scratch, looks_like_file
from sqlapriori.sources.layouts import read_lines
from sqlapriori.sources.lines import Lines
from sqlapriori.sources.opening import open_source
from sqlapriori.sources.request import names_in_call, parse_formulas, resolve
from sqlapriori.sources.typed import with_types
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace

__all__ = ["Lines", "open_lines", "open_table"]

_SHARED_CSV_OPTIONS = ("decimal_separator", "thousands", "dateformat", "timestampformat")


def open_lines(workspace: Workspace, source: Any, options: Options, *, has_con: bool) -> Lines:
    """Read the source in its layout. With `has_con`, a string names a table or is a SELECT."""
    formulas = parse_formulas(options, workspace.engine.dialect)
    with closing(Scratch(workspace.copies)) as scratch:
        opened = open_source(
            workspace, source, options, scratch, is_name=has_con, wanted=names_in_call(options, formulas)
        )
        return read_lines(
            workspace, opened, resolve(opened, options, formulas, workspace.engine.dialect), options
        )


def open_table(
    workspace: Workspace, source: Any, options: Options, *, has_con: bool, argument: str | None = None
) -> Rows:
    """A lookup table such as `item_info`, whose key column is read as items are.

    A file's columns stay text, except those that the filters on items compute with.
    """
    argument = argument or ("taxonomy" if source is options.taxonomy else "item_info")
    is_file = isinstance(source, str) and looks_like_file(source) and os.path.isfile(source)
    shared = {
        name: value for name, value in (options.csv_options or {}).items() if name in _SHARED_CSV_OPTIONS
    }
    own = replace(options, layout="long", sep=None, csv_options=shared)
    keys = {str(name).casefold() for name in ("item", *as_list(options.item))}
    with closing(Scratch(workspace.copies)) as scratch:
        opened = open_source(
            workspace, source, own, scratch, is_name=has_con and not is_file, wanted=keys, argument=argument
        )
        sheet = opened.read([*opened.ids, *(name for name in opened.names if name not in opened.ids)])
        types = sheet.types
        if opened.spelling is not None:
            filters = parse_filters(options, workspace.engine.dialect)
            expressions = [filters[name] for name in ("item_where", "having") if name in filters]
            keep = [name for name in types if name.casefold() in keys] or list(types)[:1]
            sheet = with_types(
                workspace, sheet, opened.spelling, expressions, options.params, keep=keep
            ).sheet
        columns = [named(plain_value(column(name), sheet.types[name]), name) for name in types]
        rows = query("common/project", columns=columns, source=sheet.rows)
        return rows if sheet.stable else workspace.table(argument, rows)
