"""CSV and its kin. Every cell is read as text, so nothing is retyped on the way in."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlapriori.errors import DataError, EngineError, UsageError
from sqlapriori.options import Options
from sqlapriori.sources.cells import BLANKS, TEXT, fragment, trimmed, without_missing
from sqlapriori.sources.csv_options import CsvOptions, unescaped
from sqlapriori.sources.files import File, Scratch
from sqlapriori.sources.header import Shape, check_header, find_footer, find_shape
from sqlapriori.sources.source import Sheet, Source, Types, find_name, titles_by_name
from sqlapriori.sources.text import head_of, survey, unclosed_quote
from sqlapriori.templates import Rows, Table, column, identifier, literal, named, query, union_all
from sqlapriori.workspace import Workspace

_UNCLOSED = (
    "a quote is not closed, or text follows it. Mend the line, or give csv_options={'quote': ''} "
    "if quotes are ordinary characters, or {'escape': '\\\\'} if a backslash protects them."
)


@dataclass(kw_only=True)
class Delimited(Source):
    """One or more files with the same columns, each with a delimiter and a column order of its own."""

    workspace: Workspace
    options: CsvOptions
    scratch: Scratch
    shapes: dict[File, Shape]
    is_onehot: bool

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        files: Sequence[File],
        options: Options,
        wanted: Collection[str],
        scratch: Scratch,
    ) -> "Delimited":
        csv = CsvOptions.of(options)
        shapes = {
            file: find_shape(head_of(file, csv.encoding), csv, wanted, unescaped(options.sep))
            for file in files
        }
        shapes = {file: shape for file, shape in shapes.items() if shape.titles}
        if not shapes:
            raise DataError(f"{files[0].shown!r} is empty: it has not even a header. Check the export.")
        first = next(iter(shapes.values()))
        titles = {
            name: title for shape in shapes.values() for name, title in titles_by_name(shape.titles).items()
        }
        names = list({name.casefold(): name for name in reversed(titles)}.values())[::-1]
        has_row_numbers = csv.header is not False and first.titles[0] in ("", "Unnamed: 0")
        return cls(
            names=names,
            index=names[:1] if has_row_numbers and any(cells[0] for cells in first.sample) else (),
            titles={name: title for name, title in titles.items() if title},
            spelling=replace(
                csv.spelling, semicolons=any(shape.delimiter == ";" for shape in shapes.values())
            ),
            workspace=workspace,
            options=csv,
            scratch=scratch,
            shapes=shapes,
            is_onehot=options.layout == "onehot",
        )

    def likely_types(self) -> Types:
        shape = next(iter(self.shapes.values()))
        types = dict.fromkeys(self.names, TEXT)
        for name, *cells in zip(titles_by_name(shape.titles), *shape.sample, strict=False):
            if cells and {cell.lower() for cell in cells} <= {"true", "false"}:
                types[name] = exp.DType.BOOLEAN.into_expr()
        return types

    def read(self, names: Sequence[str]) -> Sheet:
        for name in self.options.types:
            self.require("csv_options", name)
        parts = []
        for file, shape in self.shapes.items():
            with explained(file.shown):
                parts.append(self.workspace.table("file", self._rows(file, shape, names)))
        rows = stacked(self.workspace, parts)
        types = self.workspace.columns(rows) if self.options.types else dict.fromkeys(names, TEXT)
        return Sheet(rows, types, stable=True)

    def _rows(self, file: File, shape: Shape, names: Sequence[str]) -> Rows:
        options, own = self.options, list(titles_by_name(shape.titles))
        if options.header is None and not self.is_onehot:
            check_header(file.shown, shape)
        found = survey(file, options.encoding, self.scratch, delimiter=shape.delimiter)
        cells = [column(f"c{place}") for place in range(len(own))]
        chosen = []
        for name in names:
            if (match := find_name(name, own)) is None:
                raise DataError(
                    f"{file.shown!r} has no column {name!r}, as the other files do. Narrow the glob."
                )
            cell: exp.Expr = cells[own.index(match)]
            cell = without_missing(cell if found.is_tidy else trimmed(cell), options.missing)
            chosen.append(named(self._declared(name, cell), name))
        not_data = find_footer(file.shown, found.tail, shape, options)
        if options.header is not False and len(own) > 1:
            not_data.append(shape.titles)  # files joined end to end repeat it
        conditions = [_differs(cells, row) for row in not_data]
        if not self._writes_absent_as_empty(shape):
            conditions.append(fragment("is_filled", first=cells[0], cells=cells, blanks=BLANKS))
        escape = options.quote if options.escape is None else options.escape
        # DuckDB cannot pad short rows in parallel if a quoted cell may span lines. And on one thread,
        # it takes a quote that is never closed for the end of the file.
        may_span_lines = found.has_odd_quotes or options.quote != '"' or escape != '"'
        if (
            may_span_lines
            and options.quote
            and (line := unclosed_quote(found.file, shape.skip, shape.delimiter, options.quote, escape))
        ):
            raise DataError(f"In {file.shown!r}, line {line}: {_UNCLOSED}")
        arguments = options.reader_arguments(
            delim=shape.delimiter,
            quote=options.quote,
            escape=escape,
            comment=options.comment or "",
            skip=shape.skip,
            null_padding=True,
            parallel=not (may_span_lines and options.quote),
        )
        return query(
            "sources/csv",
            columns=chosen,
            path=found.file.pattern,
            types=text_columns(cell.name for cell in cells),
            options=arguments,
            condition=exp.and_(exp.true(), *conditions),
        )

    def _declared(self, name: str, cell: exp.Expr) -> exp.Expr:
        given = find_name(name, list(map(str, self.options.types)))
        return cell if given is None else exp.Cast(this=cell, to=_sql_type(self.options.types[given]))

    def _writes_absent_as_empty(self, shape: Shape) -> bool:
        """In such a one-hot file, a row of bare separators is a basket with nothing in it."""
        return self.is_onehot and len({cell for cells in shape.sample for cell in cells if cell}) == 1


def text_columns(names: Iterable[str]) -> exp.Struct:
    """The `columns` argument of a reader."""
    return exp.Struct(
        expressions=[exp.PropertyEQ(this=identifier(name), expression=literal("VARCHAR")) for name in names]
    )


def stacked(workspace: Workspace, parts: list[Table]) -> Table:
    """One table of the rows of many, a few at a time so that no statement grows too deep."""
    while len(parts) > 1:
        parts = [workspace.table("files", union_all(parts[at : at + 50])) for at in range(0, len(parts), 50)]
    return parts[0]


@contextmanager
def explained(shown: str) -> Iterator[None]:
    """A reader's failure in terms of the user's file, without DuckDB's advice to skip rows."""
    try:
        yield
    except EngineError as error:
        message = str(error)
        if re.search(
            r"Out of Memory|Permission Error|Interrupt|aborted|No space", message.partition("\n")[0]
        ):
            raise
        line = re.search(r"CSV Error on Line: (\d+)\n(?:Original Line: ?\n?(.{0,80}))?", message)
        place = f"{shown!r}, line {line[1]} ({line[2]!r})" if line else repr(shown)
        if counts := re.search(r"Expected Number of Columns: (\d+) Found", message):
            problem = (
                f"more cells than the {counts[1]} of the header. Quote cells that hold the delimiter. "
                "If each line is a basket, give layout='baskets'."
            )
        elif "unterminated quote" in message:
            problem = _UNCLOSED
        elif "Maximum line size" in message:
            problem = "the line is very long. If that is right, raise csv_options={'max_line_size': ...}."
        else:
            problem = re.split(r"\n+(?:LINE \d+:|Possible fixes|Try )", message)[0]
            problem = (
                re.sub(r' in file "[^"]*sqlapriori-[^"]*"', "", problem) + " Check the file and its format."
            )
        raise DataError(f"In {place}: {problem}") from error


def _differs(cells: Sequence[exp.Expr], row: list[str]) -> exp.Expr:
    """The condition that a line is not this row, which its first few filled cells tell."""
    filled = [(cell, text) for cell, text in zip(cells, row, strict=False) if text][:6]
    tests = [fragment("cell_differs", cell=cell, text=text, blanks=BLANKS) for cell, text in filled]
    return exp.or_(*tests) if tests else exp.true()


def _sql_type(name: str) -> exp.DataType:
    try:
        return exp.DataType.build(str(name), dialect="duckdb")
    except (SqlglotError, ValueError) as error:
        raise UsageError(f"In csv_options, types: {name!r} is not a SQL type such as 'DOUBLE'.") from error
