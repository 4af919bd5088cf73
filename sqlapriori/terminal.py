"""Users' text, made safe to show in a terminal."""

import re

# Control characters start escape sequences; the rest break a line or reorder the text around them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, *, keep_lines: bool = False) -> str:
    r"""The text with whatever could steer a terminal written as its Python escape, such as `\x1b`."""
    if keep_lines:
        return "\n".join(map(printable, text.split("\n")))
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode("ascii"), text)
