"""A result's trace as a script that a plain SQL shell can run."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

import sqlglot
from sqlglot import exp

from sqlapriori.rendering import TABLE_PREFIX
from sqlapriori.templates import Rows
from sqlapriori.workspace import Statement, Workspace

_WORKING_NAME = re.compile(rf"{TABLE_PREFIX}_\d+_(\w+)")
_HEADER = """\
-- The SQL that sqlapriori ran. The last statement gives the result.
-- Python chose each step from the counts before it, so the script fits the data as it was then."""
_WIDTH = 90
_CLAUSES = {"SELECT", "FROM", "WHERE", "GROUP_BY", "HAVING", "QUALIFY", "ORDER_BY", "LIMIT", "UNION"}
_JOIN_WORDS = {"LEFT", "RIGHT", "FULL", "INNER", "OUTER", "CROSS", "SEMI", "ANTI", "JOIN"}


def script_of(workspace: Workspace, result: Rows) -> str:
    """A statement for each table that was made, and a last one for the rows of `result`."""
    dialect = workspace.engine.dialect.name
    made = {ran.table: ran for ran in workspace.trace if ran.table is not None}
    final = workspace.render(result)
    drops = _last_uses(made, final)
    parts = []
    for name, ran in made.items():
        select = _laid_out(ran.select, dialect)
        if dialect == "duckdb":
            lines = [f'CREATE OR REPLACE TEMP TABLE "{name}" AS', f"{select};"]
            lines += [f'DROP TABLE "{done}";' for done in drops[name]]
        else:  # on Spark, a cached table breaks when one that it was made from is dropped
            lines = [f"CACHE TABLE {name} AS", f"{select};"]
        parts.append("\n".join([ran.explanation, *lines]).lstrip())
    parts.append(f"-- The result.\n{_laid_out(final, dialect)};\n")

    body, frame_notes = _with_plain_names("\n\n".join(parts), made)
    body, file_notes = _with_original_files(body, workspace.copies)
    return "\n".join([_HEADER, *frame_notes, *file_notes, "", body])


def _last_uses(made: Mapping[str, Statement], final: str) -> Mapping[str | None, list[str]]:
    """For each table, those that nothing reads after it is made."""
    last_reader: dict[str, str | None] = {name: name for name in made}
    for reader, select in [*((name, ran.select) for name, ran in made.items()), (None, final)]:
        last_reader |= {read[0]: reader for read in _WORKING_NAME.finditer(select) if read[0] in made}
    finished = defaultdict(list)
    for name, reader in last_reader.items():
        finished[reader].append(name)
    return finished


def _with_plain_names(body: str, made: Mapping[str, Statement]) -> tuple[str, list[str]]:
    """Working tables numbered from 1. One that no statement made stood for data in Python."""
    numbers = {name: number for number, name in enumerate(made, 1)}
    frames: dict[str, str] = {}

    def plain(name: re.Match[str]) -> str:
        if name[0] in numbers:
            return f"sa{numbers[name[0]]}_{name[1]}"
        return frames.setdefault(name[0], f"sa_input_{len(frames) + 1}")

    body = _WORKING_NAME.sub(plain, body)
    return body, [
        f"-- {name} was data in Python. Register it under that name first, with the columns read below."
        for name in frames.values()
    ]


def _with_original_files(body: str, copies: Mapping[str, str | None]) -> tuple[str, list[str]]:
    """The temporary copies that were read are gone."""
    notes: list[str] = []
    for copy, original in copies.items():
        if _quoted(copy) not in body:
            continue
        if original is None:
            original = f"sa_input_file_{len(notes) + 1}"
            notes.append(
                f"-- '{original}' was a temporary copy of the input, unpacked and, if text, in UTF-8. "
                "Put the path of such a file in its place."
            )
        body = body.replace(_quoted(copy), _quoted(original))
        body = re.sub(r"(compression\s+=\s+)'none'", r"\1'auto'", body)
    return body, notes


def _quoted(text: str) -> str:
    return exp.Literal.string(text).sql("duckdb")


def _laid_out(select: str, dialect: str) -> str:
    """A line for each clause. Only the gaps between tokens change, so users' SQL stays as they wrote it."""
    tokens = sqlglot.tokenize(select, read=dialect)
    kinds = [*(token.token_type.name for token in tokens), ""]
    pieces, width = [select[: tokens[0].end + 1]], 0
    is_query = [True]  # for each open bracket
    for place, (before, token) in enumerate(pairwise(tokens), 1):
        previous, kind, following = kinds[place - 1 : place + 2]
        gap, text = select[before.end + 1 : token.start], select[token.start : token.end + 1]
        if previous == "L_PAREN":
            is_query.append(kind in ("SELECT", "WITH"))
        if kind == "R_PAREN" and len(is_query) > 1:
            is_query.pop()
        starts_clause = (kind in _CLAUSES and (previous, kind) != ("DISTINCT", "FROM")) or (
            kind in _JOIN_WORDS
            and previous not in _JOIN_WORDS
            and (kind == "JOIN" or following in _JOIN_WORDS)
        )
        indent = "  " * (sum(is_query) - 1)
        if gap.strip() or "\n" in gap:  # a user's comment or line break
            width = 0
        elif starts_clause and is_query[-1] and (gap or previous == "L_PAREN"):
            gap, width = f"\n{indent}", len(indent)
        elif gap and width > _WIDTH and (previous == "COMMA" or kind in ("AND", "OR", "WHEN", "PLUS", "ON")):
            gap, width = f"\n{indent}    ", len(indent)
        pieces += [gap, text]
        width += len(text) + 1
    return "".join(pieces) + select[tokens[-1].end + 1 :]
