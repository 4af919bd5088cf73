"""One pass over a text file, which leaves UTF-8 with one kind of line end for DuckDB to parse."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import TextIO

from sqlapriori.errors import DataError, UsageError
from sqlapriori.sources.files import File, Scratch

_CHUNK = 1 << 20
_HEAD = re.compile(r"(?:.*\n?){1,200}")
_ALL_BUT_QUOTES_AND_LINE_ENDS = bytes(set(range(256)) - set(b'"\n'))


@dataclass
class Survey:
    """What the whole of a file holds, which decides how little work reading it can take."""

    file: File
    tail: str = ""
    has_quotes: bool = False
    has_odd_quotes: bool = False
    """On some line. A quoted cell may then go on to the next."""
    is_tidy: bool = True
    """ASCII without a space or tab, so no cell needs trimming."""
    is_integers: bool = True
    """Nothing but digits and white space."""


@contextmanager
def decoded(file: File, encoding: str | None) -> Iterator[TextIO]:
    with file.open() as stream, io.TextIOWrapper(stream, _codec(file, encoding)) as text:
        yield text


def head_of(file: File, encoding: str | None) -> str:
    """The first lines."""
    with decoded(file, encoding) as text:
        start = next(_chunks(text), "")
    if start.count("\0") > len(start) // 8:
        raise DataError(
            f"{file.shown!r} is not text as it stands. If it is UTF-16, give encoding='utf-16-le'."
        )
    return match[0] if (match := _HEAD.match(start)) else ""


def survey(
    file: File, encoding: str | None, scratch: Scratch, *, delimiter: str = "", skip: int = 0
) -> Survey:
    """Look the file over, but for its first `skip` lines, and copy it if DuckDB cannot take it as it is."""
    if file.packing or _codec(file, encoding) != "utf-8-sig":
        file = _as_utf8(file, encoding, scratch)
    found = Survey(file)
    blanks = [blank for blank in " \t\x1a" if blank != delimiter]
    with decoded(file, encoding) as text:
        for chunk in _chunks(text, skip):
            found.tail = (found.tail + chunk[-20_000:])[-20_000:]
            found.is_tidy = found.is_tidy and chunk.isascii() and not any(blank in chunk for blank in blanks)
            found.is_integers = found.is_integers and not chunk.encode().translate(None, b"0123456789 \t\n")
            if not found.has_odd_quotes and '"' in chunk:
                quotes = chunk.encode().translate(None, _ALL_BUT_QUOTES_AND_LINE_ENDS)
                found.has_quotes, found.has_odd_quotes = True, b'"' in quotes.replace(b'""', b"")
        has_mixed_line_ends = isinstance(text.newlines, tuple)
    if has_mixed_line_ends:
        found.file = _as_utf8(file, encoding, scratch)
    return found


def unclosed_quote(file: File, skip: int, delimiter: str, quote: str, escape: str) -> int | None:
    """The line on which a quoted cell begins that runs to the end of the file."""
    edge, mark, guard = re.escape(delimiter[-1]), re.escape(quote), re.escape(escape or quote)
    inside = f"[^{mark}{guard}]++|{mark}{mark}" + (f"|{guard}." if guard != mark else "")
    within_a_cell = f"(?<=[^\\n{edge}])(?<![\\n{edge}] )(?<!^ ){mark}"
    closed = re.compile(f"(?:[^{mark}]++|{within_a_cell}|{mark}(?:{inside})*+{mark})*+", re.S)
    opened, line = None, skip + 1
    with decoded(file, None) as text:
        for chunk in _chunks(text, skip):
            scanned = chunk if opened is None else quote + chunk
            end = match.end() if (match := closed.match(scanned)) else 0
            if end == len(scanned):
                opened = None
            elif opened is None or end:
                opened = line + scanned.count("\n", 0, end)
            line += chunk.count("\n")
    return opened


def without_mark(file: File, encoding: str | None, scratch: Scratch) -> File:
    """The file in UTF-8 with no byte-order mark, for a reader that takes any line end."""
    with file.open() as stream:
        has_mark = stream.read(3) == codecs.BOM_UTF8
    if has_mark or file.packing or _codec(file, encoding) != "utf-8-sig":
        return _as_utf8(file, encoding, scratch)
    with decoded(file, encoding) as text:
        deque(iter(lambda: text.read(_CHUNK), ""), maxlen=0)  # for the error that names `encoding`
    return file


def _as_utf8(file: File, encoding: str | None, scratch: Scratch) -> File:
    """A copy in plain UTF-8, with no byte-order mark and with line feeds."""
    is_native = file.path.endswith((".gz", ".zst", ".json", ".jsonl", ".ndjson"))
    original = file.pattern if is_native and _codec(file, encoding) == "utf-8-sig" else None
    with (
        decoded(file, encoding) as text,
        open(path := scratch.path(original), "w", encoding="utf-8", newline="") as copy,
    ):
        copy.writelines(_chunks(text))
    return replace(file, path=path, packing=None, is_decoded=True)


def _chunks(text: TextIO, skip: int = 0) -> Iterator[str]:
    deque(islice(text, skip), maxlen=0)
    while chunk := text.read(_CHUNK):
        yield chunk + text.readline()


def _codec(file: File, encoding: str | None) -> str:
    try:
        name = codecs.lookup(encoding or "utf-8").name
        "".encode(name)
    except (LookupError, ValueError) as error:
        raise UsageError(f"Unknown encoding {encoding!r}. Give a codec's name, such as 'cp1252'.") from error
    return "utf-8-sig" if name == "utf-8" or file.is_decoded else name
