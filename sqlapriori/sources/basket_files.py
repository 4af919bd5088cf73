"""Text files with a basket on each line."""

import re
from collections.abc import Sequence

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.options import Options
from sqlapriori.sources.basket_titles import refuse_title, refuse_words_above_numbers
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
    skips = {file: _lines_to_skip(head, csv) for file, head in heads.items()}
    bodies = {file: head.split("\n")[skips[file] or 0 :] for file, head in heads.items()}
    unsettled = [file for file in files if skips[file] is None]
    for file in unsettled:  # before a title's commas can pass for the separator
        refuse_words_above_numbers(file, bodies[file], csv.comment)
    separator = (
        unescaped(options.sep) or csv.delim or declared_delimiter(heads[files[0]]) or _separator(bodies)
    )
    for file in unsettled:
        refuse_title(file, parse_rows(heads[file], separator, csv), separator)
    surveys = [
        survey(file, csv.encoding, scratch, delimiter=separator, skip=skips[file] or 0) for file in files
    ]
    are_integers = separator == " " and all(
        found.is_integers and found.file.format == "fimi" for found in surveys
    )
    parts = []
    for file, found in zip(files, surveys, strict=True):
        with explained(file.shown):
            parts.append(_read_lines(workspace, found, separator, skips[file] or 0, csv))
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


def _separator(bodies: dict[File, list[str]]) -> str:
    """The character that most lines hold outside quotes."""
    file = next(iter(bodies))
    lines = [re.sub(r'"[^"]*"', "_", line).strip() for body in bodies.values() for line in body]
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


def _lines_to_skip(head: str, csv: CsvOptions) -> int | None:
    """`None` if neither the call nor the file says."""
    if csv.skip is not None or csv.header is not None:
        return (csv.skip or 0) + bool(csv.header)
    return 1 if declared_delimiter(head) else None
