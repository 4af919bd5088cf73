"""A result as plain text."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from rich.cells import cell_len, set_cell_size

from sqlapriori.results.summary import Summary
from sqlapriori.terminal import printable

LABEL_COLUMNS = {"items": "labels", "antecedent": "antecedent_labels", "consequent": "consequent_labels"}
"""Each column of items, with the column that holds their names after a run with `label`."""

_WIDEST_CELL = 48


def as_text(summary: Summary, columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> str:
    lines = [summary.headline, *(f"{caption}: {fact}" for caption, fact in summary.facts), *summary.warnings]
    if rows:
        printed = [_aligned(name, [row[name] for row in rows]) for name in columns]
        lines += ["", *("  ".join(cells).rstrip() for cells in zip(*printed, strict=True))]
    if summary.length > len(rows):
        lines.append(f"... and {summary.length - len(rows):,} more")
    return "\n".join(map(printable, lines))


def cell_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return (
            f"{value:,.2f}"
            if abs(value) >= 100
            else f"{value:.4f}"
            if abs(value) >= 0.001
            else f"{value:.2g}"
        )
    return "NULL" if value is None else str(value)


def _aligned(name: str, values: Sequence[Any]) -> list[str]:
    cells = [printable(name), *(printable(cell_text(value)) for value in values)]
    width = min(max(map(cell_len, cells)), _WIDEST_CELL)
    if all(isinstance(value, Number | None) for value in values):
        return [cell.rjust(width) for cell in cells]
    cut = (cell if cell_len(cell) <= width else set_cell_size(cell, width - 3) + "..." for cell in cells)
    return [set_cell_size(cell, width) for cell in cut]
