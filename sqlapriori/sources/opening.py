"""Chooses the reader for whatever the user gave."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from sqlapriori.errors import UsageError
from sqlapriori.options import Options
from sqlapriori.sources.basket_files import open_basket_files
from sqlapriori.sources.csv_options import CsvOptions
from sqlapriori.sources.delimited import Delimited, explained
from sqlapriori.sources.files import File, Scratch, find_files, is_file_source, shown_as_one
from sqlapriori.sources.frames import open_object
from sqlapriori.sources.json_files import open_json
from sqlapriori.sources.on_spark import file_refusal
from sqlapriori.sources.source import Relation, Source
from sqlapriori.sources.spreadsheets import sheet_as_text
from sqlapriori.sources.tables import open_named
from sqlapriori.templates import Rows, query
from sqlapriori.workspace import Workspace

_TEXT_FORMATS = {"text", "fimi", "baskets"}


def open_source(
    workspace: Workspace,
    source: Any,
    options: Options,
    scratch: Scratch,
    *,
    is_name: bool,
    wanted: Collection[str],
    argument: str = "source",
) -> Source:
    """With `is_name`, a string names a table. `wanted` holds the column names of the call, in lower case."""
    if isinstance(source, str) and is_name:
        return open_named(workspace, source, options, argument)
    if not is_file_source(source):
        return open_object(workspace, source, options, argument)
    if workspace.engine.is_distributed:
        raise file_refusal(argument)
    files = find_files(workspace, source, scratch)
    formats = {"text" if file.format in _TEXT_FORMATS else file.format for file in files}
    if len(formats) > 1:
        raise UsageError(f"The files are of several formats ({', '.join(sorted(formats))}). Narrow the glob.")
    if formats == {"parquet"}:
        return _open_parquet(workspace, files, scratch)
    if formats == {"json"}:
        return open_json(workspace, files, options, wanted, scratch)
    if formats == {"sheet"}:
        files = [sheet_as_text(file, CsvOptions.of(options).sheet, wanted, scratch) for file in files]
        options = replace(options, csv_options={**(options.csv_options or {}), "delim": ","})
    is_basket_format = files[0].format != "text" and options.tid is None and options.item is None
    if options.layout == "baskets" or (options.layout is None and is_basket_format):
        return open_basket_files(workspace, files, options, scratch)
    return Delimited.of(workspace, files, options, wanted, scratch)


def _open_parquet(workspace: Workspace, files: list[File], scratch: Scratch) -> Relation:
    if packed := next((file for file in files if file.packing), None):
        raise UsageError(f"{packed.shown!r} is Parquet inside an archive. Unpack it first.")
    rows: Rows = query("sources/parquet", paths=[file.pattern for file in files], by_name=len(files) > 1)
    is_lasting = not any(scratch.holds(file.path) or file.is_remote for file in files)
    with explained(shown_as_one(files)):
        return Relation.of(rows, workspace.columns(rows), stable=is_lasting)
