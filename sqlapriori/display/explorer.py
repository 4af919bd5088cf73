"""A result as one web page that works offline."""

import json
import math
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from sqlapriori.display.listing import Listing
from sqlapriori.display.notebook import DETAILS, asset
from sqlapriori.display.words import SENTENCES
from sqlapriori.errors import UsageError

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

MOST_ROWS = 50_000
"""About 8 MB, which can still be mailed. The page says so when there were more."""

_POINTING = "Point at a link to read it; click a name to keep only its rows."
_WORDING = {
    "rule": {
        "subject": "If \N{RIGHTWARDS ARROW} Then",
        "share": "confidence",
        "legend": f"Arrows run from If to Then. Bolder is more lift. {_POINTING}",
    },
    "itemset": {
        "subject": "Items",
        "share": "support",
        "legend": f"Two linked boxes make one itemset. Bolder is more support. {_POINTING}",
    },
}


def write_explorer(result: "Result", path: Path) -> None:
    if result._noun not in _WORDING:
        raise UsageError("The explorer shows rules or itemsets. Write recommendations as .xlsx or .csv.")
    listing, summary = Listing(result), result._summary()
    notes = [summary.why_empty] if summary.why_empty else []
    if len(result) > MOST_ROWS:
        notes.append(f"This page holds only the first {MOST_ROWS:,}, by {_leading_key(result)}.")
    page = Template(asset("explorer.html")).substitute(
        title=escape(summary.headline),
        part=escape(" ".join(notes)),
        about="".join(
            f"<dt>{escape(key)}</dt><dd>{escape(text)}</dd>" for key, text in listing.about(summary)
        ),
        # No "<" is left in the JSON, so no name can end the script element that holds it.
        data=json.dumps(_data(listing), separators=(",", ":"), allow_nan=False).replace("<", r"\u003c"),
        style=asset("explorer.css"),
        script="\n".join(map(asset, ("layout.js", "network.js", "explorer.js"))),
    )
    path.write_text(page, "utf-8")


def _leading_key(result: "Result") -> str:
    key = result._order[0][0]
    return key if key in result._columns else "the order of the result"


def _data(listing: Listing) -> dict[str, Any]:
    measures = [measure for measure in listing.measures() if measure.key not in DETAILS]
    rows = list(listing.rows(MOST_ROWS))
    groups = dict(sorted({row.group_number: ", ".join(row.group) for row in rows}.items()))
    places = {number: place for place, number in enumerate(groups)}
    items: dict[tuple[str, str], int] = {}
    packed = []
    for row in rows:
        sides = [
            [items.setdefault(item, len(items)) for item in zip(names, codes, strict=True)]
            for names, codes in zip(row.names, row.codes, strict=True)
        ]
        figures = [_json_value(row.figures[measure.key], measure.style) for measure in measures]
        packed.append([places[row.group_number], sides, row.overall, *figures])
    return {
        **_WORDING[listing.noun],
        "noun": listing.noun,
        "sentences": SENTENCES[listing.noun],
        "columns": [measure._asdict() for measure in measures],
        "groupTitle": ", ".join(listing.group_names),
        "groups": list(groups.values()) if listing.group_names else [],
        "items": list(items),
        "rows": packed,
    }


def _json_value(value: Any, style: str) -> Any:
    if value is None or style == "text":
        return value if value is None else str(value)
    if math.isnan(value):
        return None
    return value if math.isfinite(value) else json.dumps(value)
