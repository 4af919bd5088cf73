"""Results for a person at a terminal."""

import sys
from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sqlapriori.cli.messages import in_flags
from sqlapriori.results.base import Result
from sqlapriori.results.summary import Summary, percent
from sqlapriori.results.text import cell_text
from sqlapriori.terminal import printable

_ROWS = 20
_SHARES = ("support", "confidence")
_HEADINGS = {"antecedent": "baskets with", "consequent": "also have"}
_ON_REQUEST = (
    "antecedent_count",
    "consequent_count",
    "consequent_value",
    "leverage",
    "conviction",
    "p_value",
    "size",
)
_NARROWEST_NAMES = 16
_PIPE_WIDTH = 120


def notice(text: str) -> None:
    print(printable(text, keep_lines=True), file=sys.stderr)


def digest(summary: Summary, notes: Sequence[str]) -> None:
    """What a person should know when the rows go elsewhere."""
    facts = [f"{caption}: {fact}" for caption, fact in summary.facts if caption == "Threshold"]
    for line in [summary.headline, *facts, *_warnings(summary), *notes]:
        notice(printable(line))


def table(result: Result, summary: Summary, notes: Sequence[str], given: Mapping[str, Any]) -> None:
    """The summary and the first rows. Where the user chose a number of rows, they all come."""
    console, notes = _console(), list(notes)
    console.print(_text(summary.headline, "bold"))
    for caption, fact in summary.facts:
        console.print(_text(f"{caption}: ", "dim") + _text(fact))
    for warning in _warnings(summary):
        console.print(_text(warning, "yellow"))
    rows = result._head(len(result) if given.keys() & ("top", "diverse") else _ROWS, labelled=True)
    if rows:
        asked = f"{given.get('sort')} {given.get('result_where')} {given.get('measures')}"
        groups = result._run.group_names
        names = [name for name in rows[0] if name not in _ON_REQUEST or name in asked or name in groups]
        drawn, hidden = _grid(rows, names, console.width)
        console.print(drawn)
        if len(rows) < len(result):
            order = given.get("sort") or result._order[0][0]
            by = "" if order.startswith("_") else f" by {order}"
            notes.append(f"The first {len(rows)} of {len(result):,}{by}. A pipe or --output gets them all.")
        if hidden:
            notes.append(f"No room for {', '.join(hidden)}: widen the terminal, or use --output.")
    for note in notes:
        console.print(_text(note, "dim"))


def levels(result: Result) -> None:
    if rows := result.levels.rename(columns=lambda name: name.replace("_", " ", 2)).to_dict("records"):
        console = _console(stderr=True)
        console.print(_grid(rows, list(map(str, rows[0])), console.width)[0])


def _warnings(summary: Summary) -> list[str]:
    # A list of items is not prose: `kind=x` there is an item of the table layout.
    return [line if line.startswith("In every") else in_flags(line) for line in summary.warnings]


def _grid(rows: Sequence[Mapping[Any, Any]], names: Sequence[str], width: int) -> tuple[Table, list[str]]:
    """Also the last columns, if they had to go. Names wrap; a number is never cut."""
    grid, hidden = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True), []
    columns: list[list[Text]] = []
    for name in names:
        is_number = all(isinstance(row[name], Number | None) for row in rows)
        heading, cells = _text(_HEADINGS.get(name, name)), [_cell(name, row[name]) for row in rows]
        longest = max(cell_len(cell.plain) for cell in (heading, *cells))
        width -= 2 + (longest if is_number else min(longest, _NARROWEST_NAMES))
        if width < 0 and len(columns) > 1:
            hidden.append(name)
            continue
        grid.add_column(heading, justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
        columns.append(cells)
    for line in zip(*columns, strict=True):
        grid.add_row(*line)
    return grid, hidden


def _cell(name: str, value: Any) -> Text:
    if isinstance(value, list):
        # Coloured, since names may hold commas and plus signs of their own.
        return Text(" + ", "cyan").join(_text(str(item), "default") for item in value)
    if isinstance(value, float) and name in _SHARES:
        return _text(f"{value:.1%}" if 0.001 <= value <= 0.999 else percent(value))
    if isinstance(value, Number) and name in ("lift", "seconds", "value", "consequent_value"):
        return _text(f"{value:,.2f}")
    return _text(f"{value:,}" if name.endswith("count") and isinstance(value, int) else cell_text(value))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return Console(file=stream, width=None if stream.isatty() else _PIPE_WIDTH)
