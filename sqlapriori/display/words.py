"""Rules and figures in plain words."""

import math
from collections.abc import Sequence
from typing import Any

from sqlapriori.results.text import cell_text

SENTENCES = {
    "rule": (
        "{share} of baskets with {first} also had {last}, against {overall} overall.",
        "No basket had {first}.",
    ),
    "itemset": ("{share} of baskets had {first}.", "There were no baskets."),
}
"""For a row whose share is known, and for one with no basket to measure it on."""


def in_words(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def rough_percent(share: float) -> str:
    """Two digits, or as many as keep a rare thing from reading 0% and a near certainty 100%."""
    edge = min(abs(share), 1 - share) * 100
    digits = max(0, (share < 0.5) - math.floor(math.log10(edge) + 1e-9)) if 0 < edge < 9.95 else 0
    return f"{share * 100 * (1 + 1e-12):.{digits}f}%"  # halves go up, as they do in a browser


def figure(value: Any, style: str) -> str:
    """A value in the style of its `Measure`."""
    if value is None or style == "text":
        return "" if value is None else cell_text(value)
    if not math.isfinite(value):
        return str(value).replace("inf", "\N{INFINITY}")
    if style == "share":
        return rough_percent(value)
    if style == "number" and abs(value) < 1:
        return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:.4f}"
    return f"{value:,.{0 if style == 'count' else 2}f}"
