"""Turns each layout into a row per (basket, item)."""

import re

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.options import Options, as_list
from sqlapriori.sources.bins import table_items
from sqlapriori.sources.cells import TEXT, as_text, fragment, item_value, trimmed
from sqlapriori.sources.csv_options import unescaped
from sqlapriori.sources.lines import Lines
from sqlapriori.sources.onehot import onehot_lines
from sqlapriori.sources.request import Request, Term, unclear_layout
from sqlapriori.sources.selection import Selection
from sqlapriori.sources.source import Sheet, Source, is_list, is_text
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace

_MEMBERS = r"""(?:'[^']*+'|"[^"]*+"|[^][{}])*+"""
_PRINTED_LIST = re.compile(rf"\[{_MEMBERS}\]|\{{{_MEMBERS}\}}|set\(\)")


def read_lines(workspace: Workspace, source: Source, request: Request, options: Options) -> Lines:
    if request.layout == "long" and not request.tid:
        raise unclear_layout(source, request)
    if request.layout is not None and not request.tid and source.ids:
        request.tid = [Term("tid", name) for name in source.ids]
    if request.item is None or source.is_exploded:
        _refuse_row_columns(request)
    bins = None
    if request.layout == "onehot":
        sheet = onehot_lines(workspace, source, request, options)
    else:
        selection = Selection.of(workspace, source, request, options, request.cells, numbered=not request.tid)
        if request.item is not None:
            sheet = _from_item(selection, source, request.item, options)
        elif request.layout == "baskets":
            sheet = _from_padded_rows(selection, options)
        else:
            rows, items, bins = table_items(selection, source, options)
            sheet = _exploded(selection, rows, exp.Array(expressions=items), column("cell"))
    has_column_items = bool(request.cells) and request.layout in ("table", "long")
    is_column = request.item is not None and request.item.sql is None
    return Lines(
        sheet.rows if sheet.stable else workspace.table("source", sheet.rows),
        layout=(source.layout if source.is_exploded else request.layout) or "long",
        item_name=request.item.name if request.item and is_column else "item",
        group_names=tuple(term.name for term in request.by),
        has_label=request.label is not None,
        has_value="value" in request.formulas,
        bins=bins,
        item_columns=tuple(str(source.title(name)) for name in request.cells) if has_column_items else (),
    )


def _from_item(selection: Selection, source: Source, term: Term, options: Options) -> Sheet:
    request, missing = selection.request, as_list(options.na_values)
    item, kind = selection.value_of(term)
    separator = None if source.is_exploded else unescaped(options.sep)
    if request.layout is None:
        request.layout = "list" if is_list(kind) or separator is not None else "long"
    if request.layout == "long":
        if not request.tid:
            raise unclear_layout(source, request)
        if is_list(kind) or separator is not None:
            raise UsageError(
                "In layout='long' a cell is one item. For several in a cell, give layout='list'."
            )
        return selection.rows({"item": item_value(item, kind, missing)})
    _refuse_row_columns(request)
    if is_list(kind):
        member = kind.expressions[0] if kind.expressions else TEXT
        cell = item_value(column("cell"), member, missing)
        return _exploded(selection, selection.rows({"items": item}).rows, column("items"), cell)
    text = item if is_text(kind) else as_text(item)
    rows = selection.rows({"items": text}).rows
    is_duckdb = selection.workspace.engine.dialect.name == "duckdb"
    if separator in (None, ",", ", ") and _holds_printed_lists(selection.workspace, rows):
        if not is_duckdb:
            raise UsageError(
                f"{term.name!r} holds lists written as text. On Spark, parse them in item, "
                "as in from_json(column, 'array<string>')."
            )
        items = fragment("printed_list", cell=column("items"))
        return _exploded(selection, rows, items, item_value(column("cell"), TEXT, missing))
    if separator is None:
        raise UsageError(f"{term.name!r} is not a list. Give the text between its items, such as sep=','.")
    pieces = exp.Split(this=column("items"), expression=exp.Literal.string(separator))
    cell = trimmed(column("cell")) if is_duckdb else exp.Trim(this=column("cell"))
    return _exploded(selection, rows, pieces, item_value(cell, TEXT, missing))


def _holds_printed_lists(workspace: Workspace, rows: Rows) -> bool:
    sample = workspace.fetch(query("sources/first_cells", source=rows))
    return bool(sample) and all(_PRINTED_LIST.fullmatch(text.strip()) for (text,) in sample)


def _from_padded_rows(selection: Selection, options: Options) -> Sheet:
    """A basket in each row of a table, an item in each cell."""
    cells = [selection.written(name) for name in selection.request.cells]
    items = [item_value(cell, kind, as_list(options.na_values)) for cell, kind in cells]
    if any(is_text(kind) or kind.is_type(exp.DType.ENUM) for _, kind in cells):
        items = [as_text(item) for item in items]
    rows = selection.rows({"items": exp.Array(expressions=items)}).rows
    return _exploded(selection, rows, column("items"), column("cell"))


def _exploded(selection: Selection, rows: Rows, items: exp.Expr, item: exp.Expr) -> Sheet:
    """A row for each member of the list `items`. `item` makes an item of the column `cell`."""
    extras = [column(name) for name in selection.extras]
    return Sheet(
        query("sources/explode", source=rows, items=items, item=item, extras=extras), {}, stable=False
    )


def _refuse_row_columns(request: Request) -> None:
    """A row's label and value belong to its one item."""
    if "value" in request.formulas:
        raise UsageError(
            "value needs the long layout, with one item on each row. Leave it out, or reshape the data."
        )
    if request.label is not None:
        raise UsageError(
            "A row has several items here, so its columns cannot name them. Take label from item_info."
        )
