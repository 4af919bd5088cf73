"""Text files with a basket on each line."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.options import Options
from sqlapriori.sources.cells import BLANKS, TEXT, fragment, trimmed
from sqlapriori.sources.csv_options import CsvOptions, unescaped
from sqlapriori.sources.delimited import explained, stacked
from sqlapriori.sources.files import File, Scratch, shown_as_one
from sqlapriori.sources.header import DELIMITERS, NO_DELIMITER, declared_delimiter, parse_rows
from sqlapriori.sources.source import Relation
from sqlapriori.sources.text import Survey, head_of, survey
from sqlapriori.templates import Table, column, query
from sqlapriori.workspace import Workspace


def open_basket_files(
    workspace: Workspace, files: Sequence[File], options: Options, scratch: Scratch
) -> Relation:
    """Rows (tid, item), where tid counts the lines that are not blank."""
    csv = CsvOptions.of(options)
    heads = {file: head_of(file, csv.encoding) for file in files}
    separator = (
        unescaped(options.sep) or csv.delim or declared_delimiter(heads[files[0]]) or _separator(heads)
    )
    surveys = [survey(file, csv.encoding, scratch, delimiter=separator) for file in files]
    are_integers = separator == " " and all(
        found.is_integers and found.file.format == "fimi" for found in surveys
    )
    parts = []
    for (file, head), found in zip(heads.items(), surveys, strict=True):
        skip = _lines_to_skip(file, head, separator, csv)
        with explained(file.shown):
            parts.append(_read_lines(workspace, found, separator, skip, csv))
    lines = stacked(workspace, parts)
    item: exp.Expr = column("cell")
    if any(found.has_quotes for found in surveys) and csv.quote:
        cells = fragment("split_quoted", line=column("line"), **_quoting(separator, csv.quote))
    else:
        cells = fragment("split", line=column("line"), separator=separator)
    if are_integers:
        item = fragment("integer", cell=item)
    elif not all(found.is_tidy for found in surveys):
        item = trimmed(item)
    with explained(shown_as_one(files)):
        numbered = workspace.table("lines", query("sources/numbered_lines", lines=lines))
        rows = workspace.table("items", query("sources/basket_items", lines=numbered, cells=cells, item=item))
    types = {
        "tid": exp.DType.BIGINT.into_expr(),
        "item": exp.DType.BIGINT.into_expr() if are_integers else TEXT,
    }
    return Relation.of(rows, types, stable=True, layout="baskets", is_exploded=True, spelling=csv.spelling)


def _read_lines(workspace: Workspace, found: Survey, separator: str, skip: int, csv: CsvOptions) -> Table:
    line: exp.Expr = column("line")
    if separator == " " and not found.is_tidy:
        line = fragment("tabs_as_spaces", line=line)
    arguments = csv.reader_arguments(skip=skip, comment=csv.comment or "", delim="\x1e")
    lines = workspace.table(
        "file",
        query(
            "sources/lines",
            line=line,
            path=found.file.pattern,
            options=arguments,
            padding=BLANKS + separator,
        ),
    )
    if found.has_odd_quotes and csv.quote:
        cell = _quoting(separator, csv.quote)
        unclosed = workspace.fetch(query("sources/unclosed_quote", lines=lines, **cell))
        if unclosed:
            raise DataError(
                f"In {found.file.shown!r}, a quote is not closed on the line {unclosed[0][0]!r:.80}. "
                "A basket takes one line. If quotes are ordinary characters, give csv_options={'quote': ''}."
            )
    return lines


def _quoting(separator: str, quote: str) -> dict[str, str]:
    """Patterns for a line whose cells may be in quotes."""
    sep, mark = (
        f"\\x{{{ord(text):x}}}" if len(text) == 1 else f"\\Q{text}\\E" for text in (separator, quote)
    )
    pad = "" if separator == " " else " *"
    inside = f"(?:[^{mark}]|{mark}{mark})*"
    return {
        "cell": f"({pad}{mark}{inside}{mark}{pad}|.*?){sep}",
        "closed": f"^{pad}{mark}({inside}){mark}{pad}$",
        "opened": f"^{pad}{mark}{inside}$",
        "separator": separator,
        "quote": quote,
    }


def _separator(heads: dict[File, str]) -> str:
    """The character that most lines hold outside quotes."""
    file = next(iter(heads))
    lines = [re.sub(r'"[^"]*"', "_", line).strip() for head in heads.values() for line in head.split("\n")]
    lines = [line for line in lines if line]
    if all(re.fullmatch(r"[\d \t]+", line) for line in lines):
        return " "
    uses = {delimiter: sum(delimiter in line for line in lines) for delimiter in DELIMITERS}
    best, rival = sorted(uses, key=lambda delimiter: -uses[delimiter])[:2]
    if not uses[best]:
        if file.format == "fimi":
            return " "
        if 2 * sum(" " in line for line in lines) <= len(lines):
            return NO_DELIMITER
        best, rival = " ", ","
    elif 2 * uses[rival] <= uses[best]:
        return best
    example = next((line for line in lines if best in line and rival in line), lines[0])
    raise DataError(
        f"It is not clear what separates the items of {file.shown!r}, on lines such as {example!r:.80}. "
        f"Give sep={best!r} or sep={rival!r}."
    )


def _lines_to_skip(file: File, head: str, separator: str, csv: CsvOptions) -> int:
    if csv.skip is not None or csv.header is not None:
        return (csv.skip or 0) + bool(csv.header)
    if declared_delimiter(head):
        return 1
    # Any line could be a basket. But words that never come again, set off from the rest, are not one.
    rows = parse_rows(head, separator, csv)
    gaps = [place for place in range(1, len(rows)) if rows[place].line > rows[place - 1].end]
    remarks = len(list(takewhile(lambda row: row.cells[0].startswith(("# ", "```")), rows[:10])))
    above = remarks or (gaps[0] if len(gaps) == 1 and gaps[0] <= 5 else 1)
    top = [cell for row in rows[:above] for cell in row.cells if cell]
    is_set_off = gaps == [above]
    is_header = (
        len(top) > 2
        and len({re.sub(r"\d+$", "#", cell) for cell in top[1:]}) == 1
        and re.fullmatch(r"\D+[12]", top[1])
    )
    below = {cell for row in rows[above:] for cell in row.cells}
    if len(rows) > 12 and (is_set_off or is_header or remarks) and below.isdisjoint(top):
        raise DataError(
            f"{file.shown!r} starts with {separator.join(top)!r:.60}, which looks like a title or a header. "
            f"Give csv_options={{'skip': {rows[above].line}}} to leave it out, "
            "or {'skip': 0} if it is a basket."
        )
    return 0
