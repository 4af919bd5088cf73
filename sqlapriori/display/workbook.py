"""A result as an Excel workbook."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlapriori.display.listing import Listing, Measure, Row
from sqlapriori.display.words import figure
from sqlapriori.errors import UsageError, optional_import

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

MOST_ROWS = 2**20 - 1
_MOST_LETTERS = 2**15 - 1
_TITLES = {"items": "Items", "antecedent": "If", "consequent": "Then"}
_NUMBER_FORMATS = {"count": "#,##0", "share": "0.00%", "ratio": "#,##0.00", "number": "General"}
_WIDTH = {"group": 16, "names": 36, "sentence": 72, "figure": 13, "codes": 20}


def write_workbook(result: "Result", path: Path) -> None:
    if len(result) > MOST_ROWS:
        raise UsageError(
            f"A sheet holds {MOST_ROWS:,} rows, and there are {len(result):,} {result._noun}s. "
            "Write .top(10_000) of them, or write a .csv or .parquet file."
        )
    xlsxwriter, listing = optional_import("xlsxwriter", "excel"), Listing(result)
    measures, summary = listing.measures(), result._summary()
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet = _Sheet(book, f"{listing.noun.title()}s", _header(listing, measures))
        for row in listing.rows(MOST_ROWS):
            sheet.add(_cells(listing, row))
        sheet.cells.autofilter(0, 0, len(result), len(sheet.styles) - 1)

        settings = _Sheet(book, "Settings", [("Setting", "text", 22), ("Value", "text", 100)])
        meanings = [(measure.title, measure.help) for measure in measures if measure.help]
        for line in [("Result", summary.headline), *listing.about(summary), (None, None), *meanings]:
            settings.add(list(line))


def _header(listing: Listing, measures: list[Measure]) -> list[tuple[str, str, int]]:
    sides = [_TITLES[side] for side in listing.sides]
    return [
        *((name, "text", _WIDTH["group"]) for name in listing.group_names),
        *((side, "text", _WIDTH["names"]) for side in sides),
        *([("In words", "text", _WIDTH["sentence"])] if sides else []),
        *(
            (measure.title, measure.style, _WIDTH["codes" if measure.style == "text" else "figure"])
            for measure in measures
        ),
        *((f"{side} (codes)", "text", _WIDTH["codes"]) for side in sides if listing.has_labels),
    ]


def _cells(listing: Listing, row: Row) -> list[Any]:
    codes = map(", ".join, row.codes if listing.has_labels else [])
    words = [row.sentence] if row.names else []
    return [*row.group, *map(", ".join, row.names), *words, *row.figures.values(), *codes]


class _Sheet:
    """A sheet that is filled a row at a time, under a header of (title, style, width)."""

    def __init__(self, book: Any, name: str, header: list[tuple[str, str, int]]) -> None:
        self.cells, self.styles = book.add_worksheet(name), [style for _, style, _ in header]
        self._formats = {
            style: book.add_format({"num_format": code, "valign": "top", "align": "right"})
            for style, code in _NUMBER_FORMATS.items()
        }
        # Formatted as text, a name stays text even after someone edits its cell.
        self._formats["text"] = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        heading = book.add_format(
            {"bold": True, "font_color": "white", "bg_color": "#1F4E9C", "text_wrap": True, "valign": "top"}
        )
        self._line = 0
        self.cells.freeze_panes(1, 0)
        for place, (title, _, width) in enumerate(header):
            self.cells.set_column(place, place, width)
            self._write_text(place, title, heading)

    def add(self, values: list[Any]) -> None:
        self._line += 1
        for place, (value, style) in enumerate(zip(values, self.styles, strict=True)):
            if value is None:
                continue
            if style != "text" and math.isfinite(value):
                self.cells.write_number(self._line, place, value, self._formats[style])
            else:
                self._write_text(place, figure(value, style), self._formats[style])

    def _write_text(self, place: int, text: str, cell_format: Any) -> None:
        if len(text) > _MOST_LETTERS:
            raise UsageError(
                f"A cell holds {_MOST_LETTERS:,} characters, and {text[:40]!r}... has {len(text):,}. "
                "Use label for shorter names, or write a .csv or .parquet file."
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for markup of its own; in pieces it is escaped.
            self.cells.write_rich_string(self._line, place, text[0], text[1], text[2:], cell_format)
        else:
            self.cells.write_string(self._line, place, text, cell_format)
