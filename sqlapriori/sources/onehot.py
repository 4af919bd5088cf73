"""The layout with a column per item."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.options import Options, as_list
from sqlapriori.sources.cells import as_text, item_value
from sqlapriori.sources.request import Request
from sqlapriori.sources.selection import Selection
from sqlapriori.sources.source import ROW_NUMBER, Sheet, Source, is_float, is_number
from sqlapriori.templates import Rows, column, literal, query, union_all
from sqlapriori.workspace import Workspace

_WORD = 30
"""Columns to an integer."""


def onehot_lines(workspace: Workspace, source: Source, request: Request, options: Options) -> Sheet:
    """Each row's marks are packed into a few integers, so that only the cells that are set become rows."""
    sparse, sparse_cells = source.sparse_cells(request.cells)
    dense = [name for name in request.cells if name not in sparse]
    selection = Selection.of(
        workspace, source, request, options, dense, numbered=not request.tid or bool(sparse)
    )
    cells = {name: selection.written(name) for name in dense}
    if options.columns is None and dense and dense[0] == source.names[0]:
        _refuse_ids(selection, dense[0])
    texts = {name: as_text(cell) for name, (cell, kind) in cells.items() if _is_spelled(kind)}
    present = _spellings_of_present(selection, source, texts, options) if texts else None
    marked = [
        present.mark(texts[name]) if present and name in texts else _mark(cell, kind, options)
        for name, (cell, kind) in cells.items()
    ]
    payload: dict[str, exp.Expr] = {"position": column(ROW_NUMBER)} if sparse else {}
    if marked:
        payload["words"] = exp.Array(
            expressions=[_packed(marked[at : at + _WORD]) for at in range(0, len(marked), _WORD)]
        )
    rows = workspace.table("marks", selection.rows(payload).rows)
    extras = [column(name) for name in selection.extras]
    are_numbers = all(isinstance(source.title(name), Integral) for name in request.cells)

    def items(names: Sequence[str]) -> Rows:
        titles = [int(source.title(name)) if are_numbers else str(source.title(name)) for name in names]
        return query("sources/onehot_items", titles=titles, count=len(titles))

    parts: list[Rows] = []
    if dense:
        parts.append(query("sources/onehot", rows=rows, items=items(dense), extras=extras, width=_WORD))
    if sparse_cells is not None:
        parts.append(
            query(
                "sources/onehot_sparse",
                rows=rows,
                cells=sparse_cells,
                items=items(list(sparse)),
                extras=extras,
            )
        )
    return Sheet(union_all(parts), {}, stable=False)


def _is_spelled(kind: exp.DataType) -> bool:
    return not is_number(kind) and not kind.is_type(exp.DType.BOOLEAN)


def _mark(cell: exp.Expr, kind: exp.DataType, options: Options) -> exp.Expr:
    """Whether the item is there: true, or a quantity above zero."""
    if kind.is_type(exp.DType.BOOLEAN):
        return cell
    is_plain = not is_float(kind) and options.na_values is None
    return exp.GT(
        this=cell if is_plain else item_value(cell, kind, as_list(options.na_values)), expression=literal(0)
    )


def _spellings_of_present(
    selection: Selection, source: Source, texts: dict[str, exp.Expr], options: Options
) -> "_Spellings":
    """Sort the few different texts that the cells hold."""
    found = selection.workspace.fetch(
        query(
            "sources/onehot_texts",
            source=selection.sheet.rows,
            cells=list(texts.values()),
            missing=["", *map(str, as_list(options.na_values))],
        )
    )
    for text, is_present, place in found:
        if is_present is None:
            name = source.title(list(texts)[place])
            raise DataError(
                f"Column {name!r} holds {text!r:.60}, which is neither a quantity nor true or false. "
                f"Give the column as tid, or exclude=[{name!r}], or na_values=[{text!r:.60}]. "
                "For items column=value, give layout='table'."
            )
    present = [text for text, is_present, _ in found if is_present]
    absent = [text for text, is_present, _ in found if not is_present]
    return _Spellings(present, True) if len(present) <= len(absent) else _Spellings(absent, False)


@dataclass(frozen=True)
class _Spellings:
    """The texts that mean present, or those that mean absent if they are fewer, as with quantities."""

    texts: list[str]
    mean_present: bool

    def mark(self, cell: exp.Expr) -> exp.Expr:
        if not self.texts:
            return exp.false() if self.mean_present else cell.is_(exp.Null()).not_()
        listed = exp.In(this=cell, expressions=[literal(text) for text in self.texts])
        return listed if self.mean_present else exp.Not(this=listed)


def _packed(marks: list[exp.Expr]) -> exp.Expr:
    bits = [
        exp.Case(ifs=[exp.If(this=mark, true=literal(1 << bit))], default=literal(0))
        for bit, mark in enumerate(marks)
    ]
    word: exp.Expr = bits[0]
    for bit in bits[1:]:
        word = exp.Add(this=word, expression=bit)
    return word


def _refuse_ids(selection: Selection, name: str) -> None:
    """Row numbers would pass for quantities, and make an item that nearly every basket holds."""
    cell, kind = selection.written(name)
    if kind.is_type(exp.DType.BOOLEAN):
        return
    rows, values = selection.workspace.fetch_row(
        query("sources/distinct_start", source=selection.sheet.rows, cell=cell)
    )
    if values == rows and (rows >= 10 or (rows > 2 and name.casefold().endswith(("id", "no", "index")))):
        raise DataError(
            f"Column {name!r} differs on every row, like an id. "
            f"Give tid={name!r}, or if it is an item, list it in columns."
        )
