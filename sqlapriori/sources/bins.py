"""Items `column=value`, with numbers put into bins."""

import math
from collections.abc import Mapping
from itertools import pairwise
from numbers import Real
from typing import Any

from sqlglot import exp

from sqlapriori.errors import DataError, UsageError
from sqlapriori.options import Options, as_list, check_count
from sqlapriori.sources.cells import as_text, fragment, item_value
from sqlapriori.sources.readings import find_readings
from sqlapriori.sources.selection import Selection
from sqlapriori.sources.source import Source, is_float, is_number, is_text
from sqlapriori.templates import Rows, column, literal, query

_DEFAULT_BINS = 4
_MOST_CATEGORIES = 10

_Wish = int | list[float] | None
"""A count, edges, or the default."""


def table_items(
    selection: Selection, source: Source, options: Options
) -> tuple[Rows, list[exp.Expr], dict[str, list[float] | None]]:
    """The rows to mine, over them an expression for each column's item, and each column's edges."""
    workspace, names = (
        selection.workspace,
        {f"cell_{place}": name for place, name in enumerate(selection.request.cells)},
    )
    written = {cell: selection.written(name) for cell, name in names.items()}
    kinds = {cell: kind for cell, (_, kind) in written.items()}
    missing = as_list(options.na_values)
    sheet = selection.rows(
        {cell: item_value(value, kind, missing) for cell, (value, kind) in written.items()}
    )
    wishes = _wishes(source, names, options, by_default=selection.request.layout == "table")
    rows = sheet.rows if sheet.stable or not wishes else workspace.table("rows", sheet.rows)
    numbers: dict[str, exp.Expr] = {cell: column(cell) for cell in wishes if is_number(kinds[cell])}
    if source.spelling and (texts := {cell: names[cell] for cell in wishes if is_text(kinds[cell])}):
        for cell, found in find_readings(workspace, rows, texts, source.spelling, numbers_only=True).items():
            is_asked_for = _is_named(source, names[cell], options)
            if (
                found.doubt
                and (wishes[cell] is not None or found.values > _MOST_CATEGORIES)
                and (is_asked_for or not found.is_code)
            ):
                raise DataError(
                    f"{found.doubt} To keep it as a category, give bins={{{names[cell]!r}: None}}."
                )
            if (found.reading and (is_asked_for or not found.is_code)) or not found.values:
                numbers[cell] = found.convert(column(cell))
    for cell in wishes:
        if cell not in numbers and _is_named(source, names[cell], options):
            raise UsageError(f"In bins: column {names[cell]!r} does not hold numbers. Leave it out of bins.")
    numbers = {
        cell: exp.Cast(this=number, to=exp.DType.DOUBLE.into_expr()) for cell, number in numbers.items()
    }
    edges = _edges(selection, rows, numbers, wishes)
    items = []
    for cell, name in names.items():
        prefix = f"{source.title(name)}="
        if cell in edges:
            items.append(_binned(prefix, numbers[cell], edges[cell]))
        else:
            text = (
                fragment("float_text", cell=column(cell)) if is_float(kinds[cell]) else as_text(column(cell))
            )
            items.append(exp.DPipe(this=literal(prefix), expression=text))
    return rows, items, {name: edges.get(cell) for cell, name in names.items()}


def _is_named(source: Source, name: str, options: Options) -> bool:
    return isinstance(options.bins, Mapping) and any(
        source.find(str(given)) == name for given in options.bins
    )


def _wishes(source: Source, names: dict[str, str], options: Options, *, by_default: bool) -> dict[str, _Wish]:
    """For each column that is to be binned if it holds numbers."""
    if not isinstance(options.bins, Mapping):
        wish = None if options.bins is None else _checked("bins", options.bins)
        return dict.fromkeys(names, wish) if by_default or wish is not None else {}
    given = {source.require("bins", name): wish for name, wish in options.bins.items()}
    if unused := [name for name in given if name not in names.values()]:
        raise UsageError(f"In bins: column {unused[0]!r} gives no items. Check tid, columns and exclude.")
    wishes: dict[str, _Wish] = {
        cell: None for cell, name in names.items() if by_default and name not in given
    }
    return wishes | {
        cell: _checked(f"bins[{name!r}]", given[name])
        for cell, name in names.items()
        if given.get(name) is not None
    }


def _checked(argument: str, wish: Any) -> int | list[float]:
    if isinstance(wish, Real):
        return check_count(argument, wish)
    edges = as_list(wish)
    are_numbers = len(edges) > 1 and all(isinstance(edge, Real) for edge in edges)
    # The last bin holds its upper edge, so it may be one value.
    if not (are_numbers and all(a < b for a, b in pairwise(edges[:-1])) and edges[-2] <= edges[-1]):
        raise UsageError(
            f"{argument} must be a count, or two or more rising edges such as [0, 18, 65], not {wish!r}."
        )
    return list(map(float, edges))


def _edges(
    selection: Selection, rows: Rows, numbers: dict[str, exp.Expr], wishes: dict[str, _Wish]
) -> dict[str, list[float]]:
    edges = {cell: wish for cell in numbers if isinstance(wish := wishes[cell], list)}
    counts = {cell: wish for cell in numbers if not isinstance(wish := wishes[cell], list)}
    if counts:
        sizes = [count or _DEFAULT_BINS for count in counts.values()]
        found = query(
            "sources/bin_edges", source=rows, numbers=[numbers[cell] for cell in counts], bins=sizes
        )
        cells = list(counts)
        for place, values, starts, highest in selection.workspace.fetch(found):
            if values > (counts[cells[place]] or _MOST_CATEGORIES):
                edges[cells[place]] = [*sorted(starts), highest]
    return edges


def _binned(prefix: str, number: exp.Expr, edges: list[float]) -> exp.Expr:
    """Bins hold their lower edge, the last its upper edge too. What lies outside gets its own bin."""
    shown = [str(int(edge)) if edge.is_integer() and abs(edge) < 1e16 else repr(edge) for edge in edges]
    labels = [f"(-inf, {shown[0]})", *(f"[{low}, {high})" for low, high in pairwise(shown))]
    if math.isfinite(edges[-1]):
        labels[-1] = labels[-1][:-1] + "]"
    tests: list[exp.Expr] = [exp.LT(this=number.copy(), expression=literal(edge)) for edge in edges[:-1]]
    tests += [test(this=number.copy(), expression=literal(edges[-1])) for test in (exp.LTE, exp.GT)]
    labels.append(f"({shown[-1]}, inf)")
    return exp.Case(
        ifs=[
            exp.If(this=test, true=literal(prefix + label)) for test, label in zip(tests, labels, strict=True)
        ]
    )
