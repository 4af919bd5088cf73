"""Any line of a basket file could be a basket, so one that looks like a title stops the run."""

import re
from itertools import takewhile

from sqlapriori.errors import DataError
from sqlapriori.sources.files import File
from sqlapriori.sources.header import Row

_ENOUGH_BASKETS = 12
_MOST_TITLE_LINES = 5
_LETTER = re.compile(r"[^\W\d_]")
_COLUMN_NAME = re.compile(r"(item|product|basket|transaction|order)([ _]?(\(?s\)?|id|list))?|t?id", re.I)


def refuse_words_above_numbers(file: File, lines: list[str], comment: str | None) -> None:
    filled = [
        (place, line)
        for place, line in enumerate(lines)
        if re.search(r"\w", line) and not (comment and line.startswith(comment))
    ]
    above = len(list(takewhile(lambda each: _LETTER.search(each[1]), filled)))
    below = filled[above:]
    if (
        0 < above <= _MOST_TITLE_LINES
        and len(below) >= _ENOUGH_BASKETS
        and not any(_LETTER.search(line) for _, line in below)
    ):
        raise _looks_like_a_title(file, filled[0][1], below[0][0])


def refuse_title(file: File, rows: list[Row], separator: str) -> None:
    """Words that never come again, and that are set off from the rest or read as column names."""
    gaps = [place for place in range(1, len(rows)) if rows[place].line > rows[place - 1].end]
    remarks = len(list(takewhile(lambda row: row.cells[0].startswith(("# ", "```")), rows[:10])))
    above = remarks or (gaps[0] if len(gaps) == 1 and gaps[0] <= _MOST_TITLE_LINES else 1)
    top = [cell for row in rows[:above] for cell in row.cells if cell]
    is_numbered = (
        len(top) > 2
        and len({re.sub(r"\d+$", "#", cell) for cell in top[1:]}) == 1
        and re.fullmatch(r"\D+[12]", top[1])
    )
    stands_out = gaps == [above] or remarks or is_numbered or all(map(_COLUMN_NAME.fullmatch, top))
    below = {cell for row in rows[above:] for cell in row.cells}
    if len(rows) > _ENOUGH_BASKETS and stands_out and below.isdisjoint(top):
        raise _looks_like_a_title(file, separator.join(top), rows[above].line)


def _looks_like_a_title(file: File, title: str, lines: int) -> DataError:
    return DataError(
        f"{file.shown!r} starts with {title!r:.60}, which looks like a title or a header. "
        f"Give csv_options={{'skip': {lines}}} to leave it out, or {{'skip': 0}} if it is a basket."
    )
