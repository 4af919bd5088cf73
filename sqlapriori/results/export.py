"""Results as files."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, BinaryIO

from sqlglot import exp

from sqlapriori.engines.duckdb import DUCKDB, DuckDBEngine, PrivateEngine
from sqlapriori.errors import EngineError, UsageError
from sqlapriori.templates import column, named, query, select_tree
from sqlapriori.transfer import carried
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

Writer = Callable[["Result", Path], None]
"""Fills a new file. `write` puts it in its place afterwards, so a writer need not be careful."""

# Apostrophes count too, so that taking one off again is never ambiguous.
_FORMULA = r"^'*[-=+@\t\r\n]"


def write(result: "Result", path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all, in the format of its suffix."""
    writer = writer_for(path)
    with _atomically(Path(os.path.realpath(os.path.expanduser(path))), Path(path).suffix.lower()) as draft:
        writer(result, draft)


def writer_for(path: Any) -> Writer:
    """Also a check of the path, for callers who want its faults before they mine."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise UsageError(f"write takes a file's path, such as 'rules.csv', not {path!r}.")
    shown, target = os.fspath(path), Path(os.path.expanduser(path))
    if target.suffix.lower() not in WRITERS:
        raise UsageError(
            f"Cannot tell a format from {shown!r}. End the name with one of {', '.join(WRITERS)}."
        )
    if not os.path.isdir(target.parent):
        raise UsageError(f"Cannot write {shown!r}: there is no such folder on this machine. Create it first.")
    if os.path.exists(target) and not os.path.isfile(target):
        raise UsageError(f"Cannot write {shown!r}: it is not an ordinary file. Choose another name.")
    return WRITERS[target.suffix.lower()]


def stream_csv(result: "Result", output: BinaryIO) -> None:
    """Send what `write` puts in a .csv file to an open file, such as `sys.stdout.buffer`."""
    with TemporaryDirectory(prefix="sqlapriori-") as folder:
        draft = Path(folder, "result.csv")
        _write_csv(result, draft)
        with draft.open("rb") as written:
            shutil.copyfileobj(written, output)


@contextmanager
def _atomically(path: Path, suffix: str) -> Iterator[Path]:
    try:
        # Beside the file, since a rename is atomic only within one file system.
        with TemporaryDirectory(prefix=".sqlapriori-", dir=path.parent) as folder:
            draft = Path(folder, f"draft{suffix}")
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise EngineError(
            f"Cannot write {str(path)!r}: {error.strerror or error}. "
            "Check that its folder is writable and has room, and that no program holds the file open."
        ) from error


def _write_csv(result: "Result", path: Path) -> None:
    def cell(name: str, kind: exp.DataType) -> tuple[str, exp.Expr]:
        heading = f"'{name}" if re.match(_FORMULA, name) else name
        if kind.is_type(*exp.DataType.NESTED_TYPES):
            return heading, _converted("json_text", name)
        if kind.is_type(*exp.DataType.TEXT_TYPES, exp.DType.ENUM):
            return heading, _converted("inert_text", name)
        return heading, column(name)

    _copy(result, path, "FORMAT csv, HEADER true", cell)


def _write_json(result: "Result", path: Path) -> None:
    def cell(name: str, kind: exp.DataType) -> tuple[str, exp.Expr]:
        is_float = kind.is_type(*exp.DataType.FLOAT_TYPES)
        return name, _converted("finite", name) if is_float else column(name)

    _copy(result, path, "FORMAT json, ARRAY true", cell)


def _write_parquet(result: "Result", path: Path) -> None:
    def cell(name: str, kind: exp.DataType) -> tuple[str, exp.Expr]:
        # DuckDB would round a HUGEINT, such as a sum of integers, to a double.
        exact = exp.DataType.build("DECIMAL(38, 0)")
        kept = kind.transform(lambda part: exact if part.this is exp.DType.INT128 else part)
        return name, column(name) if kept == kind else exp.Cast(this=column(name), to=kept)

    _copy(result, path, "FORMAT parquet", cell)


def _write_workbook(result: "Result", path: Path) -> None:
    from sqlapriori.display.workbook import write_workbook

    write_workbook(result, path)


def _write_explorer(result: "Result", path: Path) -> None:
    from sqlapriori.display.explorer import write_explorer

    write_explorer(result, path)


def _copy(
    result: "Result", path: Path, options: str, cell: Callable[[str, exp.DataType], tuple[str, exp.Expr]]
) -> None:
    """Have DuckDB write the rows in order. `cell` gives each column's heading and value."""
    with result._step() as origin:
        own = origin.engine
        engine = own if isinstance(own, DuckDBEngine) and own.writes_files else PrivateEngine()
        workspace = Workspace(engine)
        with workspace.step():
            cells = (cell(name, kind) for name, kind in origin.columns(result._public).items())
            columns = [named(value, heading) for heading, value in cells]
            rows = result._in_order(columns, carried(result._rows, origin, workspace))
            engine.write_file(workspace.render(rows), str(path), options)


def _converted(how: str, name: str) -> exp.Expr:
    return select_tree(query(f"export/{how}", value=column(name), formula=_FORMULA), DUCKDB)


WRITERS: dict[str, Writer] = {
    ".csv": _write_csv,
    ".parquet": _write_parquet,
    ".json": _write_json,
    ".xlsx": _write_workbook,
    ".html": _write_explorer,
}
