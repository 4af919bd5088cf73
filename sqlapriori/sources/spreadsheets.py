"""Workbooks, read as the CSV file that saving their sheet would give."""

import csv
from collections.abc import Collection
from datetime import datetime, time
from typing import Any

from sqlapriori.errors import DataError, UsageError, did_you_mean, optional_import
from sqlapriori.sources.files import File, Scratch


def sheet_as_text(file: File, sheet: str | int | None, wanted: Collection[str], scratch: Scratch) -> File:
    calamine = optional_import("python_calamine", "excel")
    try:
        with file.open() as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            visible = [
                part.name
                for part in book.sheets_metadata
                if part.visible == calamine.SheetVisibleEnum.Visible
            ]
            names = visible if sheet is None else [_sheet_name(book.sheet_names, sheet)]
            sheets = {name: _rows(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names}
    except calamine.CalamineError as error:
        raise DataError(
            f"{file.shown!r} cannot be read as a workbook: {error}. Save it again as .xlsx."
        ) from error
    with open(path := scratch.path(), "w", encoding="utf-8", newline="") as copy:
        rows = _the_data(file, sheets, wanted)
        csv.writer(copy, lineterminator="\n").writerows([_text(cell) for cell in row] for row in rows)
    return File(file.shown, path, "text", is_decoded=True)


def _sheet_name(names: list[str], sheet: str | int) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if str(sheet) not in names:
        raise UsageError(f"There is no sheet {sheet!r}. {did_you_mean(str(sheet), names)}")
    return str(sheet)


def _rows(sheet: Any) -> list[list[Any]]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    # An order's number is often one cell merged down its lines.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    first = sheet.start[1] if sheet.start else 0
    return [row[first:] for row in rows] if first else rows


def _the_data(file: File, sheets: dict[str, list[list[Any]]], wanted: Collection[str]) -> list[list[Any]]:
    """The one sheet that holds the columns of the call."""
    merits = {
        name: len({str(cell).strip().casefold() for row in rows[:30] for cell in row} & set(wanted))
        for name, rows in sheets.items()
        if rows
    }
    best = [name for name, merit in merits.items() if merit == max(merits.values())]
    if len(best) > 1:
        raise UsageError(
            f"{file.shown!r} has data on the sheets {', '.join(map(repr, best))}. "
            f"Choose one: csv_options={{'sheet': {best[0]!r}}}."
        )
    return sheets[best[0]] if best else []


def _text(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e18:  # a workbook has no integers
        return int(cell)
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell
