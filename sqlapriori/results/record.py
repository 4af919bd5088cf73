"""What a saved table's comment holds: all that a result knows besides its rows, as JSON."""

import json
import os
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.results.run import Run
from sqlapriori.templates import column, query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

FORMAT = 1
"""Raised when a reader of the format before would misread a table. A new key needs no new format."""

PROFILE_FIGURES = ("n_baskets", "empty_baskets", "median_size", "largest_size", "rows_without_tid")
_MAKER = "sqlapriori"
_TABLE_ARGUMENTS = ("item_info", "taxonomy")


def comment_of(result: "Result") -> str:
    run = result._run
    keys = [_text(f"by_{place}") for place in range(len(run.group_names))]
    figures = [column("n_baskets"), column("min_count"), *keys]
    groups = query("results/ordered", columns=figures, source=run.groups, order=column("grp"))
    record = {
        "made_by": _MAKER,
        "format": FORMAT,
        "holds": f"{result._noun}s",
        "rows": len(result),
        "settings": settings_of(run.options),
        "own": {name.lstrip("_"): getattr(result, name) for name in result._saved_attributes},
        "history": result._history,
        "order": result._order,
        "n_baskets": run.n_baskets,
        "min_count": run.min_count,
        "group_names": run.group_names,
        "groups": result._workspace.peek(groups),
        "item_columns": run.item_columns,
        "profile": _profile(result, run),
        "levels": [asdict(level) for level in run.levels],
        "stats": run.stats,
    }
    return json.dumps(record, default=_plain, skipkeys=True)


def read_record(name: str, comment: str | None) -> dict[str, Any] | None:
    """`None` if the comment is not a saved result's."""
    try:
        record = json.loads(comment or "")
    except ValueError:
        return None
    if not isinstance(record, dict) or record.get("made_by") != _MAKER:
        return None
    if record.get("format") != FORMAT:
        raise DataError(
            f"{name!r} was saved in format {record.get('format')!r}, and this version of sqlapriori reads "
            f"format {FORMAT}. Upgrade sqlapriori, or query the table with plain SQL."
        )
    return record


def settings_of(options: Any) -> dict[str, Any]:
    """The fields of a dataclass of arguments that differ from their defaults. A frame is only named."""
    settings = {}
    for field in fields(options):
        value = getattr(options, field.name)
        if field.name in _TABLE_ARGUMENTS and not isinstance(value, str | os.PathLike | None):
            value = f"<{type(value).__name__}>"
        if not isinstance(value, str | int | float | None) or value != field.default:
            settings[field.name] = value
    return settings


def _profile(result: "Result", run: Run) -> dict[str, Any] | None:
    if run.profile is None:
        return None
    labels = run.labels or query("results/no_labels", items=run.profile.commonest)
    commonest = query("results/commonest", commonest=run.profile.commonest, labels=labels)
    as_text = query("common/project", columns=[_text("item"), _text("label"), column("n")], source=commonest)
    figures = {name: getattr(run.profile, name) for name in PROFILE_FIGURES}
    return figures | {"commonest": result._workspace.peek(as_text)}


def _text(name: str) -> exp.Expr:
    # The engine reads its own text back to the same value, whatever the type.
    return exp.cast(column(name), "TEXT").as_(name)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "keys"):
        return dict(value)
    return list(value) if isinstance(value, set | frozenset | range) else str(value)
