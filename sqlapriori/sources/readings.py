"""Finds the one way in which all cells of a text column can be read as numbers, dates or the like."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlglot import exp

from sqlapriori.sources.cells import fragment
from sqlapriori.sources.source import Spelling
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace

_SAMPLE = 300
_TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_CLOCK = r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_ISO_DAY = r"\d{4}-\d\d?-\d\d?"


@dataclass(frozen=True, eq=False)
class Reading:
    """A way to read a cell, which gives NULL where it does not fit."""

    kind: str
    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    fix: str = ""
    """The `csv_options` that choose it over its rival."""

    def attempt(self, cell: exp.Expr) -> exp.Expr:
        cast = (
            {"value": exp.TryCast(this=cell.copy(), to=self.values["type"].copy())}
            if "type" in self.values
            else {}
        )
        return fragment(self.template, cell=cell, **self.values, **cast)

    def convert(self, cell: exp.Expr) -> exp.Expr:
        """For cells that are known to fit."""
        return (
            exp.Cast(this=cell, to=self.values["type"].copy())
            if "type" in self.values
            else self.attempt(cell)
        )


def _cast(kind: str, sql_type: str, pattern: str) -> Reading:
    return Reading(kind, "cast", {"type": exp.DataType.build(sql_type, dialect="duckdb"), "pattern": pattern})


def _grouped(point: str, thousands: str) -> Reading:
    pattern = rf"(\d+|[1-9]\d{{0,2}}([{thousands} '’\xa0\x{{202f}}]\d{{3}})+)?([{point}]\d+)?([eE][+-]?\d+)?"  # noqa: RUF001
    values = {"pattern": pattern, "point": point, "not_kept": rf"[^\d{point}eE+-]"}
    return Reading("number", "number", values, f"{{'decimal_separator': '{point}'}}")


def _dates(days: list[str], separators: str = "", fix: str = "") -> Reading:
    formats = [day + time for day in days for time in _TIMES]
    return Reading(
        "date", "date", {"formats": formats, "start": rf"^(\d+)[/{separators}](\d+)[/{separators}]"}, fix
    )


WHOLE = _cast("number", "BIGINT", r"[+-]?\d+")
_DECIMAL = _cast("number", "DOUBLE", r"(?i)[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)")
_POINT, _COMMA = _grouped(".", ","), _grouped(",", ".")
_DAY_FIRST = _dates(["%d/%m/%y", "%d/%m/%Y"], ".-", "{'dateformat': '%d/%m/%Y'} if the day comes first")
_MONTH_FIRST = _dates(["%m/%d/%y", "%m/%d/%Y"], "-", "{'dateformat': '%m/%d/%Y'} if the month does")
_RIVALS = {_POINT: _COMMA, _DAY_FIRST: _MONTH_FIRST}
_STANDARD = (
    _cast("truth value", "BOOLEAN", "(?i)true|false"),
    _cast("date", "DATE", _ISO_DAY),
    _cast("date", "TIMESTAMP", rf"{_ISO_DAY}([ T]{_CLOCK})?"),
    _cast("date", "TIMESTAMPTZ", rf"{_ISO_DAY}[ T]{_CLOCK}(Z| UTC|[+-]\d\d(:?\d\d)?)"),
    _cast("time", "TIME", _CLOCK),
)
_SPELLED = _dates(["%Y/%m/%d", "%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"], ".")


@dataclass(frozen=True)
class Finding:
    """What a column holds."""

    values: int = 0
    """How many different ones, counted exactly up to a few hundred."""
    example: str = ""
    is_code: bool = False
    """Digits that would not survive as a number: leading zeros, or too many."""
    has_times: bool = False
    reading: Reading | None = None
    doubt: str | None = None
    """Why it has no reading, though it looks like numbers or dates."""

    @property
    def kind(self) -> str | None:
        return self.reading.kind if self.reading else None

    def convert(self, cell: exp.Expr) -> exp.Expr:
        if self.reading is None:
            return cell if self.values else exp.Null()
        value = self.reading.convert(cell)
        is_day = "formats" in self.reading.values and not self.has_times
        return exp.Cast(this=value, to=exp.DType.DATE.into_expr()) if is_day else value


@dataclass(frozen=True)
class _Fit:
    share: float
    misfit: str | None
    disputed: str | None
    """A cell that the rival reading takes for something else."""


_Fits = dict[Reading, _Fit]


def find_readings(
    workspace: Workspace,
    rows: Rows,
    columns: Mapping[str, str],
    spelling: Spelling,
    *,
    numbers_only: bool = False,
) -> dict[str, Finding]:
    """For each column of `rows` in `columns`, which gives its name for messages. Every value is looked at."""
    names = list(columns)
    cells = workspace.table(
        "values", query("sources/distinct_cells", source=rows, cells=[column(name) for name in names])
    )
    readings = [reading for reading in _candidates(spelling) if reading.kind == "number" or not numbers_only]
    # Most readings fail on any sample, and failing is slow.
    tried = _try(workspace, query("sources/sample_cells", cells=cells, size=_SAMPLE), readings)
    findings = {name: Finding() for name in names}
    for place, (finding, fits) in tried.items():
        hopeful = [reading for reading in readings if fits[reading].misfit is None]
        if finding.values == _SAMPLE and hopeful:
            own = query("sources/column_cells", cells=cells, place=place)
            for attempt in (_decisive(hopeful, spelling), hopeful):
                finding, fits = _try(workspace, own, attempt)[place]
                if any(fit.misfit is None for fit in fits.values()):
                    break
        reading, doubt = _choose(columns[names[place]], fits, spelling)
        findings[names[place]] = replace(finding, reading=reading, doubt=doubt)
    return findings


def _candidates(spelling: Spelling) -> list[Reading]:
    numbers = {".": [_DECIMAL, _POINT], ",": [_COMMA], None: [_DECIMAL, _POINT, _COMMA]}[spelling.decimal]
    dates = [_DAY_FIRST, _MONTH_FIRST, _SPELLED]
    if not spelling.date_formats:
        return [WHOLE, *numbers, *_STANDARD, *dates]
    first = spelling.date_formats[0]
    given = Reading("date", "given_date", {"formats": list(spelling.date_formats)})
    # A format also tells the order of day and month, for columns with other separators or with a time.
    if "%d" in first and "%m" in first:
        dates.remove(_MONTH_FIRST if first.index("%d") < first.index("%m") else _DAY_FIRST)
    return [given, WHOLE, *numbers, *_STANDARD, *dates]


def _decisive(hopeful: list[Reading], spelling: Spelling) -> list[Reading]:
    """The first reading alone, if no other could matter once it fits."""
    is_settled = "type" in hopeful[0].values and not (hopeful[0] is _DECIMAL and spelling.semicolons)
    return hopeful[:1] if is_settled else hopeful


def _try(workspace: Workspace, cells: Rows, readings: list[Reading]) -> dict[int, tuple[Finding, _Fits]]:
    aliases = {reading: f"read_{place}" for place, reading in enumerate(readings)}
    figures = [
        fragment("fit", read=column(alias), rival=column(aliases.get(_RIVALS.get(reading, reading), alias)))
        for reading, alias in aliases.items()
    ]
    attempts = [named(reading.attempt(column("cell")), alias) for reading, alias in aliases.items()]
    found = workspace.fetch(query("sources/readings", cells=cells, attempts=attempts, figures=figures))
    return {
        row[0]: (
            Finding(*row[1:5]),
            {reading: _Fit(**fit) for reading, fit in zip(readings, row[5:], strict=True)},
        )
        for row in found
    }


def _choose(name: str, fits: _Fits, spelling: Spelling) -> tuple[Reading | None, str | None]:
    """The reading, or the doubt."""
    fitting = [reading for reading, fit in fits.items() if fit.misfit is None]
    if not fitting:
        best = max(fits, key=lambda reading: fits[reading].share)
        misfit = f"{fits[best].misfit!r:.60}"
        fix = ", name the format in csv_options={'dateformat': ...}" if best.kind == "date" else ""
        doubt = (
            f"Column {name!r} holds {best.kind}s, but also {misfit}. Correct it{fix}, "
            f"or if it means that the value is missing, give na_values=[{misfit}]."
        )
        return None, doubt if fits[best].share >= 0.5 else None
    # Where semicolons part the cells, 1.234 may be a thousand and more.
    leader = _POINT if fitting[0] is _DECIMAL and spelling.semicolons and _POINT in fitting else fitting[0]
    if (rival := _RIVALS.get(leader)) in fitting and fits[leader].disputed is not None:
        return None, (
            f"Column {name!r} can be read in two ways, as with {fits[leader].disputed!r}. "
            f"Give csv_options={leader.fix}, or {rival.fix}."
        )
    return fitting[0], None
