"""A result as HTML for Jupyter, VS Code and marimo."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING

from sqlapriori.display.listing import Listing, Measure, Row
from sqlapriori.display.words import figure
from sqlapriori.terminal import printable

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

_WHOLE_UP_TO = 25
_FIRST_ROWS = 10
DETAILS = ("antecedent_count", "consequent_count", "conviction")
"""Columns that a screen leaves out to stay narrow."""


def as_html(result: "Result") -> str:
    listing, summary = Listing(result), result._summary()
    rows = list(listing.rows(len(result) if len(result) <= _WHOLE_UP_TO else _FIRST_ROWS))
    facts = "".join(f"<span><i>{_text(caption)}</i> {_text(fact)}</span>" for caption, fact in summary.facts)
    parts = [
        f"<style>{asset('notebook.css')}</style>",
        f'<div class="sa-headline">{_text(summary.headline)}</div>',
        f'<div class="sa-facts">{facts}</div>',
        *(f'<div class="sa-warning">{_text(warning)}</div>' for warning in summary.warnings),
    ]
    if rows:
        parts.append(_table(listing, rows))
    if rest := len(result) - len(rows):
        hint = "Narrow them with .where() and .top(), or take them all with .df()."
        parts.append(f'<div class="sa-facts"><i>and {rest:,} more. {hint}</i></div>')
    # The last two classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'<div class="sa-result tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def asset(name: str) -> str:
    return files("sqlapriori.display").joinpath("assets", name).read_text("utf-8")


def _table(listing: Listing, rows: list[Row]) -> str:
    measures = [measure for measure in listing.measures() if measure.key not in DETAILS]
    header = [f'<th class="sa-words">{_text(name)}</th>' for name in (*listing.group_names, *listing.sides)]
    header += [f"<th{_aligned(of)}{_tooltip(of.help)}>{_text(of.key)}</th>" for of in measures]
    barred = "support" if listing.noun == "itemset" else "confidence"
    full = 1 if barred == "confidence" else max(row.figures[barred] or 0 for row in rows) or 1
    lines = []
    for row in rows:
        cells = [f'<td class="sa-group">{_text(value)}</td>' for value in row.group]
        cells += [_side(row, place) for place in range(len(row.names))]
        cells += [_figure(row, measure, full if measure.key == barred else None) for measure in measures]
        lines.append(f"<tr{_tooltip(row.sentence)}>{''.join(cells)}</tr>")
    return f"<table><thead><tr>{''.join(header)}</tr></thead><tbody>{''.join(lines)}</tbody></table>"


def _side(row: Row, place: int) -> str:
    chips: Iterable[str] = (
        f'<span class="sa-item"{"" if name == code else _tooltip(code)}>{_text(name)}</span>'
        for name, code in zip(row.names[place], row.codes[place], strict=True)
    )
    # Where a host strips the style sheet, the hidden commas still keep the names apart.
    listed = '<span class="sa-comma">, </span>'.join(chips)
    return f'<td class="sa-words{" sa-then" if place else ""}">{listed}</td>'


def _figure(row: Row, measure: Measure, full: float | None) -> str:
    value = row.figures[measure.key]
    bar = f'<span class="sa-bar" style="--share:{value / full:.0%}"></span>' if full and value else ""
    return f"<td{_aligned(measure)}>{_text(figure(value, measure.style))}{bar}</td>"


def _aligned(measure: Measure) -> str:
    return ' class="sa-words"' if measure.style == "text" else ""


def _tooltip(text: str) -> str:
    return f' title="{_text(text)}"' if text else ""


def _text(text: str) -> str:
    return escape(printable(text))
