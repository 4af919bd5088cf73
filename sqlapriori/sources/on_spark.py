"""What a run on Spark cannot read."""

import os
from typing import Any

from sqlapriori.errors import UsageError
from sqlapriori.options import Options
from sqlapriori.sources.files import is_file_source, looks_like_file


def refuse_files(source: Any, options: Options) -> None:
    """The file readers are DuckDB's. Called before any work."""
    for argument, given in {
        "source": source,
        "item_info": options.item_info,
        "taxonomy": options.taxonomy,
    }.items():
        if (
            looks_like_file(given) and os.path.isfile(given)
            if isinstance(given, str)
            else is_file_source(given)
        ):
            raise file_refusal(argument)
    for argument in ("encoding", "csv_options"):
        if getattr(options, argument) is not None:
            raise UsageError(f"{argument} does not work on Spark. Leave it out, and give it to spark.read.")


def file_refusal(argument: str) -> UsageError:
    return UsageError(
        f"On Spark, {argument} is a table, a SELECT or a frame, not a file. Open the file with spark.read "
        "first, or select from it, as in SELECT * FROM parquet.`path`."
    )
