"""From the words of a command line to the values that the library takes.

A reader is given all uses of its flag, and raises `ValueError` with a sentence for the user.
"""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

_PIECE = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|.""", re.S)
_NAMED_SQL = re.compile(r"(\w+)=(?!'[^']*'$|[-\d.]+$)(.+)", re.S)


def number(text: str) -> int | float:
    """The library checks the range, and says which flag suits a number that is out of it."""
    try:
        exact = Decimal(text.removesuffix("%"))
        exact = exact / 100 if text.endswith("%") else exact
        return int(exact) if text.lstrip("-").isdecimal() else float(exact)
    except (ArithmeticError, ValueError):
        raise ValueError(f"{text!r} is not a number.") from None


def items(texts: Sequence[str]) -> list[Any]:
    """Never split, since an item's name may hold a comma."""
    return [item for text in texts for item in _json_or(text, list, [text])]


def names(texts: Sequence[str]) -> list[Any]:
    return [name for text in texts for name in _json_or(text, list, _split(text))]


def name_or_names(texts: Sequence[str]) -> Any:
    """One stands alone: a list of one column would give `column=value` items."""
    listed = names(texts)
    return listed[0] if len(listed) == 1 and _json_or(texts[0], list, None) is None else listed


def names_and_formulas(texts: Sequence[str]) -> list[Any]:
    """Each `NAME=SQL` as a dict of its own, among the plain names."""
    found = []
    for text in texts:
        whole = _json_or(text, dict, None)
        for name in names([text]) if whole is None else [whole]:
            match = _NAMED_SQL.fullmatch(name) if isinstance(name, str) else None
            found.append({match[1]: match[2]} if match else name)
    return found


def groups(texts: Sequence[str]) -> list[str] | dict[str, str]:
    listed = names_and_formulas(texts)
    if not any(isinstance(entry, dict) for entry in listed):
        return listed
    entries = (entry if isinstance(entry, dict) else {str(entry): entry} for entry in listed)
    return {name: sql for entry in entries for name, sql in entry.items()}


def pairs(texts: Sequence[str]) -> dict[str, Any]:
    """`NAME=VALUE`. A value is text unless it is JSON, so `007` stays text and `7` is a number."""
    found: dict[str, Any] = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if (whole := _json_or(text, dict, None)) is not None:
            found |= whole
        elif name and equals:
            value = value.lower() if value in ("True", "False") else value
            found[name] = _json_or(value, object, value)
        else:
            raise ValueError(f"{text!r} is not NAME=VALUE.")
    return found


def bins(texts: Sequence[str]) -> Any:
    """A count or edges, for all columns or as `COLUMN=...` for each."""
    by_column: dict[str, Any] = {}
    for text in texts:
        if (whole := _json_or(text, dict, None)) is not None:
            by_column |= whole
            continue
        name, _, edges = text.rpartition("=")
        numbers = [number(edge.strip()) for edge in edges.strip("[]").split(",")]
        by_column[name] = numbers[0] if len(numbers) == 1 else numbers
    if "" in by_column and len(texts) > 1:
        raise ValueError("Give it once for all columns, or as COLUMN=... each time.")
    return by_column.get("", by_column)


def _split(text: str) -> list[str]:
    """At the commas outside brackets and quotes, so that `substr(code, 1, 2)` stays whole."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts] if len(parts) > 1 else parts


def _json_or(text: str, kind: type, otherwise: Any) -> Any:
    try:
        value = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return otherwise
    return value if isinstance(value, kind) else otherwise
