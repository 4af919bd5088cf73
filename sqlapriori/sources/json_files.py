"""JSON and JSON Lines."""

from collections.abc import Collection, Sequence

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.options import Options
from sqlapriori.sources.cells import as_text, fragment, plain_value
from sqlapriori.sources.csv_options import CsvOptions
from sqlapriori.sources.delimited import explained, text_columns
from sqlapriori.sources.files import File, Scratch, shown_as_one
from sqlapriori.sources.source import Relation, Types
from sqlapriori.sources.text import without_mark
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace

_SAMPLE = 2048


def open_json(
    workspace: Workspace, files: Sequence[File], options: Options, wanted: Collection[str], scratch: Scratch
) -> Relation:
    """Types come from every line, since DuckDB would round a later value to fit the type of a sample."""
    paths = [without_mark(file, options.encoding, scratch).pattern for file in files]
    with explained(shown_as_one(files)):
        guessed = workspace.columns(query("sources/json", paths=paths, sample=_SAMPLE))
        is_complete = options.layout in (None, "long") and set(wanted) <= {
            name.casefold() for name in guessed
        }
        if is_complete and not any(kind.is_type(*exp.DataType.NESTED_TYPES) for kind in guessed.values()):
            rows = _checked(workspace, paths, guessed)
        else:
            stored = workspace.table("file", query("sources/json", paths=paths, sample=-1))
            if not stored.rows:
                raise DataError(
                    f"{files[0].shown!r} is empty, so its columns are not known. Check the export."
                )
            types = workspace.columns(stored)
            columns = [named(plain_value(column(name), kind), name) for name, kind in types.items()]
            rows = query("common/project", columns=columns, source=stored)
    return Relation.of(rows, workspace.columns(rows), stable=True, spelling=CsvOptions.of(options).spelling)


def _checked(workspace: Workspace, paths: list[str], guessed: Types) -> Rows:
    """Flat records in one pass. Beside each field goes the text of any value that is not of its type."""
    columns, misfits = [], {}
    for place, (name, kind) in enumerate(guessed.items()):
        is_whole = kind.is_type(*exp.DataType.INTEGER_TYPES)
        if not is_whole and not kind.is_type(exp.DType.DOUBLE, exp.DType.BOOLEAN):
            columns.append(named(column(name), name))
            continue
        value = exp.TryCast(this=column(name), to=exp.DType.BIGINT.into_expr() if is_whole else kind.copy())
        template = "unless_castable" if kind.is_type(exp.DType.DOUBLE) else "unless_same_text"
        misfits[name] = f"_sa_misfit_{place}"
        columns += [
            named(value, name),
            named(fragment(template, cell=column(name), value=value), misfits[name]),
        ]
    stored = workspace.table(
        "file", query("sources/json_texts", columns=columns, paths=paths, types=text_columns(guessed))
    )
    counts = [exp.Count(this=column(misfit)) for misfit in misfits.values()]
    found = workspace.fetch_row(query("common/project", columns=counts, source=stored)) if counts else ()
    mixed = {
        name: exp.Coalesce(this=column(misfit), expressions=[as_text(column(name))])
        for (name, misfit), count in zip(misfits.items(), found, strict=True)
        if count
    }
    return query(
        "common/project",
        columns=[named(mixed.get(name, column(name)), name) for name in guessed],
        source=stored,
    )
