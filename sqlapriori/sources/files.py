"""Finds the files that a source names, and gives their bytes."""

import bz2
import glob
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from sqlapriori.errors import DataError, EngineError, UsageError, did_you_mean, optional_import
from sqlapriori.templates import query
from sqlapriori.workspace import Workspace

_FORMATS = {
    "text": ".csv .tsv .tab .txt .psv",
    "fimi": ".dat",
    "baskets": ".basket",
    "parquet": ".parquet .pq .parq",
    "json": ".json .jsonl .ndjson",
    "sheet": ".xlsx .xlsm .xlsb .xls .ods",
    "database": ".duckdb .ddb .db .sqlite",
}
_FORMAT_OF = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes.split()}
_URL = re.compile(r"[a-z][a-z0-9+]+://", re.I)


def _open_zip(path: str) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        members = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        if len(members) != 1:
            raise DataError(
                f"The archive holds {len(members)} files, not one. Unpack it, and give a file or a glob."
            )
        return archive.open(members[0])


_UNPACKERS: dict[str, Callable[[str], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda path: optional_import("pyarrow", "arrow").input_stream(path, "zstd"),
    ".zip": _open_zip,
}


@dataclass(frozen=True)
class File:
    shown: str
    """What the user calls it."""
    path: str
    format: str
    packing: str | None = None
    is_decoded: bool = False
    """Whether this package wrote it, in UTF-8."""

    @property
    def is_remote(self) -> bool:
        return bool(_URL.match(self.path))

    @property
    def pattern(self) -> str:
        """The path for DuckDB, which takes every path as a glob."""
        return self.path if self.is_remote else glob.escape(self.path)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        opener: Any = _UNPACKERS[self.packing] if self.packing else partial(open, mode="rb")
        with _readable(self.shown), opener(self.path) as stream:
            yield stream


class Scratch:
    """A temporary folder that is made on first use."""

    def __init__(self, copies: dict[str, str | None]) -> None:
        self._copies = copies
        self._folder: TemporaryDirectory[str] | None = None
        self._numbers = count()

    def path(self, original: str | None = None) -> str:
        """A new file's path. A script of the run reads `original` in its place."""
        self._folder = self._folder or TemporaryDirectory(prefix="sqlapriori-")
        path = os.path.join(self._folder.name, str(next(self._numbers)))
        self._copies[path] = original
        return path

    def keep(self, stream: IO[bytes]) -> str:
        with open(path := self.path(), "wb") as copy:
            shutil.copyfileobj(stream, copy)
        return path

    def holds(self, path: str) -> bool:
        return self._folder is not None and os.path.dirname(path) == self._folder.name

    def close(self) -> None:
        if self._folder is not None:
            self._folder.cleanup()


def shown_as_one(files: Sequence[File]) -> str:
    return files[0].shown + (f" or one of {len(files) - 1} more" if len(files) > 1 else "")


def looks_like_file(name: str) -> bool:
    return bool(_URL.match(name) or any(_suffixes(name)) or "/" in name)


def is_file_source(source: Any) -> bool:
    """A path, a list of paths, or an open file."""
    if isinstance(source, list | tuple):
        return bool(source) and all(isinstance(member, os.PathLike) for member in source)
    return (
        isinstance(source, str | os.PathLike | io.IOBase)
        or hasattr(type(source), "readline")
        or "_closer" in getattr(source, "__dict__", ())
    )


def find_files(workspace: Workspace, source: Any, scratch: Scratch) -> list[File]:
    if isinstance(source, list | tuple):
        return [file for path in source for file in find_files(workspace, path, scratch)]
    if not isinstance(source, str | os.PathLike):
        return [_streamed(str(getattr(source, "name", "the stream")), source, scratch)]
    name = os.fsdecode(source)
    with _readable(name):
        if name == "-":
            return [_streamed("standard input", getattr(sys.stdin, "buffer", sys.stdin), scratch)]
        if name.lower().startswith(("http://", "https://", "file://")):
            return [_downloaded(name, scratch)]
        if _URL.match(name):
            return _remote(workspace, name, scratch)
        return [_local(path, scratch) for path in _matches(os.path.expanduser(name))]


def _matches(name: str) -> list[str]:
    if os.path.isdir(name):
        parts = glob.glob(os.path.join(glob.escape(name), "**", "*.parquet"), recursive=True)
        if not (parts := sorted(filter(os.path.isfile, parts))):
            raise UsageError(
                f"{name!r} is a folder. Give a file, or a glob such as {os.path.join(name, '*.csv')!r}."
            )
        return parts
    if os.path.exists(name):
        return [name]
    if found := sorted(filter(os.path.isfile, glob.glob(name, recursive=True))):
        return found
    folder, base = os.path.split(name)
    if not os.path.isdir(folder or "."):
        hint = "Check the folder's name."
    elif looks_like_file(name) or glob.has_magic(name):
        hint = did_you_mean(base, sorted(os.listdir(folder or ".")))
    else:
        hint = "If this is a table or a SELECT, give its database as con."
    raise UsageError(f"There is no file {name!r}. {hint}")


def _local(path: str, scratch: Scratch) -> File:
    if _suffixes(path)[0] == "database":  # not opened: that would drop this process's lock on it
        raise UsageError(f"{path!r} is a database. Name the table in it: mine('table', con={path!r}).")
    if os.path.isfile(path):
        return _identified(path, path, os.path.abspath(path))
    with open(path, "rb") as pipe:
        return _streamed(path, pipe, scratch)


def _streamed(shown: str, stream: Any, scratch: Scratch) -> File:
    with _readable(shown):
        if isinstance(stream.read(0), bytes):
            return _identified(shown, shown, scratch.keep(stream))
        with open(path := scratch.path(), "w", encoding="utf-8", newline="") as copy:
            shutil.copyfileobj(stream, copy)
        name = shown if shown.lower().endswith(".dat") else ""
        return replace(_identified(shown, name, path), is_decoded=True)


def _downloaded(url: str, scratch: Scratch) -> File:
    from urllib.request import urlopen

    parts = urlsplit(url)
    shown = f"{parts.scheme}://{parts.hostname or ''}{parts.path}"  # a query may hold a secret
    with _readable(shown), urlopen(url, timeout=60) as response:
        path = scratch.keep(response)
        if getattr(response, "length", None):
            raise DataError(f"The download of {shown!r} was cut short. Try again.")
    return _identified(shown, unquote(parts.path), path)


def _remote(workspace: Workspace, url: str, scratch: Scratch) -> list[File]:
    """Files in an object store, reached through DuckDB and its secrets."""
    try:
        names = [name for (name,) in workspace.fetch(query("sources/glob", pattern=url))]
        if not names:
            raise UsageError(f"There is no file {url!r}. Check the address.")
        files = []
        for name in names:
            if _suffixes(name)[0] == "parquet":
                files.append(File(name, name, "parquet"))
            else:
                (content,) = workspace.fetch_row(query("sources/bytes", path=name))
                files.append(_identified(name, name, scratch.keep(io.BytesIO(content))))
    except EngineError as error:
        raise UsageError(f"{url!r} cannot be read: {error}") from error
    return files


def _suffixes(name: str) -> tuple[str | None, str | None]:
    """The format and the compression that a name tells of."""
    path = Path(name.lower())
    packing = path.suffix if path.suffix in _UNPACKERS else None
    return _FORMAT_OF.get(Path(path.stem).suffix if packing else path.suffix), packing


def _identified(shown: str, name: str, path: str) -> File:
    """By its name, or where that tells nothing, as on standard input, by its first bytes."""
    known, packing = _suffixes(name)
    if known:
        return File(shown, path, known, packing)
    with open(path, "rb") as stream:
        packing = packing or (".gz" if stream.read(2) == b"\x1f\x8b" else None)
    with File(shown, path, "text", packing).open() as stream:
        start = stream.read(64)
    signatures = {
        "parquet": rb"PAR1",
        "sheet": rb"PK\x03\x04",
        "json": rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*["\[{])',
    }
    known = next((name for name, signature in signatures.items() if re.match(signature, start)), "text")
    return File(shown, path, known, packing)


@contextmanager
def _readable(shown: str) -> Iterator[None]:
    from http.client import HTTPException

    try:
        yield
    except (UsageError, DataError):
        raise
    except UnicodeError as error:
        raise DataError(
            f"{shown!r} is not {getattr(error, 'encoding', 'valid')} text. "
            "Name its encoding, such as encoding='cp1252' for a file from Excel, or encoding='utf-16'."
        ) from error
    except (gzip.BadGzipFile, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        raise DataError(f"{shown!r} cannot be unpacked: {error}. Check that the file is whole.") from error
    except (OSError, ValueError, HTTPException) as error:
        raise UsageError(f"{shown!r} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
