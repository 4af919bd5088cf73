"""Finds a table's delimiter, header and footer from the first and last lines of its file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Any
from unicodedata import normalize

from sqlapriori.errors import DataError
from sqlapriori.sources.cells import BLANKS
from sqlapriori.sources.csv_options import CsvOptions

DELIMITERS = (",", ";", "\t", "|")
NO_DELIMITER = "\x1f"
"""Stands in where a whole line is one cell."""

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;]*\n')
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|totaal|totale)( général)?:?", re.I)
_FIGURE = re.compile(r"[\W\d]*")


@dataclass(frozen=True)
class Row:
    line: int
    """How many lines of the file lie above it."""
    end: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        """Its width without padding."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


@dataclass(frozen=True)
class Shape:
    delimiter: str
    skip: int
    """Lines above the first row of data."""
    titles: list[str]
    sample: list[list[str]]


def parse_rows(text: str, delimiter: str, options: CsvOptions) -> list[Row]:
    """The rows of a few lines that are not blank."""
    if len(delimiter) > 1 or delimiter == options.quote:
        text, delimiter = text.replace(delimiter, NO_DELIMITER), NO_DELIMITER
    escape = options.escape if options.escape not in (options.quote, delimiter) else None
    quoting: Any = csv.QUOTE_MINIMAL if options.quote else csv.QUOTE_NONE
    settings = {"quotechar": options.quote or None, "escapechar": escape or None, "quoting": quoting}
    rows, line = [], 0
    with suppress(csv.Error, ValueError):  # the engine's reader reports what is wrong, and where
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", **settings
        )
        for cells in reader:
            row = Row(line, reader.line_num, [_tidied(cell) for cell in cells])
            if row.filled and not (options.comment and row.cells[0].startswith(options.comment)):
                rows.append(row)
            line = reader.line_num
    return rows


def _tidied(cell: str) -> str:
    return normalize("NFC", cell.strip(BLANKS)).replace("\xa0", " ")


def declared_delimiter(head: str) -> str | None:
    """From a first line such as `sep=;`, which is there for Excel."""
    return match[1] if (match := _SEP_LINE.match(head)) else None


def find_shape(head: str, options: CsvOptions, wanted: Collection[str], item_separator: str | None) -> Shape:
    """`wanted` holds names, in lower case, that the call expects of the header."""
    declared = declared_delimiter(head)
    skip = int(declared is not None) if options.skip is None else options.skip
    body = "\n".join(head.split("\n")[skip:])
    given = options.delim or declared
    candidates = [given] if given else sorted(DELIMITERS, key=lambda delimiter: delimiter == item_separator)
    shapes = [_shape(body, skip, delimiter, options, wanted) for delimiter in candidates]

    def merit(shape: Shape) -> tuple[int, bool, int, int]:
        width = len(shape.titles)
        regular = sum(len(cells) == width for cells in shape.sample) - shape.skip
        return _named(shape.titles, wanted), width > 1, regular, width

    best = max(shapes, key=merit)
    if given or len(best.titles) > 1:
        return best
    spaced = _shape(body, skip, " ", options, wanted)
    if _named(spaced.titles, wanted) > max(1, _named(best.titles, wanted)):
        return spaced
    return _shape(body, skip, NO_DELIMITER, options, wanted)


def _shape(body: str, skip: int, delimiter: str, options: CsvOptions, wanted: Collection[str]) -> Shape:
    rows = parse_rows(body, delimiter, options)
    if options.header is False or not rows:
        width = max((row.reach for row in rows), default=0)
        titles = [*options.names, *[""] * (width - len(options.names))]
        return Shape(delimiter, skip, titles, [row.cells for row in rows])
    place = 0 if options.skip is not None else _header_place(rows, wanted)
    header, sample = rows[place], [row.cells for row in rows[place + 1 :]]
    return Shape(delimiter, skip + header.end, [*options.names, *header.cells[len(options.names) :]], sample)


def _header_place(rows: list[Row], wanted: Collection[str]) -> int:
    """The first row with the most wanted names; with none, the first that is wider than a title."""
    named = [_named(row.cells, wanted) for row in rows[:30]]
    width = median_low([row.reach for row in rows[len(rows) // 2 :]])
    wide = [2 * row.filled > width or (row.reach == width and row.filled == width - 1) for row in rows[:30]]
    for place, (row, below) in enumerate(pairwise(rows[:30])):
        # Details of an export end at a blank line, and a row of group names has gaps.
        has_gaps = not all(row.cells[1 : row.reach]) or row.reach < width
        if has_gaps and _is_all_words(below, rows[place + 2 :]):
            wide[place] = False
    return max(range(len(named)), key=lambda place: (named[place], wide[place]))


def _is_all_words(row: Row, below: list[Row]) -> bool:
    """Whether a row reads as a header: each cell a word that its column never repeats."""
    repeats = any(
        cell == other for later in below for cell, other in zip(row.cells, later.cells, strict=False) if cell
    )
    return (
        len(below) > 2 and not repeats and not any(_FIGURE.fullmatch(cell) for cell in row.cells[: row.reach])
    )


def _named(cells: list[str], wanted: Collection[str]) -> int:
    return len({cell.casefold() for cell in cells if cell.casefold() in wanted})


def check_header(shown: str, shape: Shape) -> None:
    """Refuse to take a row of data for the header."""
    rows = [cells for cells in shape.sample if cells != shape.titles]
    recurring = {
        place
        for cells in rows
        for place, cell in enumerate(cells[: len(shape.titles)])
        if cell == shape.titles[place] != ""
    }
    if 2 * len(recurring) > len(shape.titles):
        raise DataError(
            f"The first row of {shown!r} ({_shortened(shape.titles)}) looks like data, not column names. "
            "Give csv_options={'header': False}, or {'header': True} if it is the header."
        )


def find_footer(shown: str, tail: str, shape: Shape, options: CsvOptions) -> list[list[str]]:
    """The last rows, as many as the user says are not data. One that looks like a total stops the run."""
    last_lines = "\n".join(tail.rstrip("\n\x1a \t,;").split("\n")[-(options.skipfooter or 1) - 20 :])
    rows = parse_rows(last_lines, shape.delimiter, options)
    if options.skipfooter is not None or len(shape.sample) < 2 or not rows:
        return [row.cells for row in rows[::-1][: options.skipfooter or 0]]
    first, *others = filter(None, rows[-1].cells)
    is_total = _TOTAL.fullmatch(first) and others and all(map(_FIGURE.fullmatch, others))
    is_note = len(rows[-1].cells) == 1 < len(shape.titles) and re.search(r"[\s`(]", first)
    if is_total or is_note:
        # A word that the column is full of, such as a brand named Total, is data.
        uses = Counter(cell for cells in shape.sample for cell in cells)
        if uses[first] <= 1 and (is_total or sum(len(cells) == 1 for cells in shape.sample) <= 1):
            raise DataError(
                f"The last row of {shown!r} ({_shortened(rows[-1].cells)}) looks like a total or a note. "
                "Give csv_options={'skipfooter': 1} to leave it out, or {'skipfooter': 0} if it is data."
            )
    return []


def _shortened(cells: list[str]) -> str:
    return ", ".join(f"{cell!r:.30}" for cell in cells[:5]) + (", ..." if len(cells) > 5 else "")
