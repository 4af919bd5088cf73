"""The library's messages, with flags in the place of Python's arguments."""

import ast
import json
import re
import shlex
from typing import Any

from sqlapriori.cli import flags

_ANY = "|".join(sorted(flags.names_of(flags.ALL), key=len, reverse=True))
_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_LITERAL = rf"{_QUOTED}|True|False|None|\[[^\]\n]*\]|\{{[^\n]*?\}}+"
# Many arguments are plain words too. Those count only where the sentence treats them as a name.
_NEVER_WORDS = "|".join(["tid", "sep", "con", "params", "prune", "exclude", *re.findall(r"\w+_\w+", _ANY)])
_BEFORE = r"\b(?:In|Unknown|[Pp]ass|[Cc]heck|passes|for|with|it in|out of)"
_AFTER = r"(?:must|needs|names|takes|cannot|holds|has no|is for|is empty|is an)\b"
_MENTION = re.compile(
    rf"""
      (?P<kept>^[ ]{{4}}.*|(?<!\w)(?:{_QUOTED}))
    | (?<![\w$.-])(?:
          (?P<set>{_ANY})=(?P<value>{_LITERAL})(?P<joined>,(?=[ ](?:{_ANY})=))?
        | (?<=,[ ]or[ ])(?P<other_option>\{{'\w+':[^}}\n]*\}})
        | (?P<name>{_NEVER_WORDS})\b(?P<equals>=)?
        | (?P<lead>{_BEFORE}[ ])(?P<led>{_ANY})(?=[:,.](?!\w)|[ ](?:and|or|too|to|')|$)
        | (?:^|(?<=[.][ ]))(?P<subject>{_ANY})(?=[ ](?-x:{_AFTER})|:)
        | (?P<filter>where|having|containing)(?=[ ](?:and|or)[ ](?:{_ANY})\b|[.][ ])
      )""",
    re.M | re.X,
)


def in_flags(message: str) -> str:
    """`min_count=2` reads `--min-count 2`. Quoted names and the user's own SQL stay as they are."""
    return _MENTION.sub(_as_flag, message)


def _as_flag(mention: re.Match[str]) -> str:
    if mention["kept"]:
        return mention[0]
    if value := mention["value"] or mention["other_option"]:
        flag = flags.spelled(mention["set"] or "csv_options")
        try:
            return _setting(flag, ast.literal_eval(value))
        except (ValueError, SyntaxError):
            return f"{flag} {value}"
    name = mention["name"] or mention["led"] or mention["subject"] or mention["filter"]
    return f"{mention['lead'] or ''}{flags.spelled(name)}{' ' if mention['equals'] else ''}"


def _setting(flag: str, value: Any) -> str:
    if value is True:
        return flag
    if isinstance(value, dict):
        return " ".join(f"{flag} {name}={_word(member)}" for name, member in value.items())
    if isinstance(value, list):
        return " ".join(f"{flag} {_word(member)}" for member in value)
    return f"{flag} {'none' if value is None else _word(value)}"


def _word(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    return "','" if text == "," else shlex.quote(text)  # a bare comma would read as punctuation
