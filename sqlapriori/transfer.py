"""Rows on their way out of a run: into another engine, or into an ordinary table."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlglot import exp

from sqlapriori.engines.base import Engine
from sqlapriori.errors import EngineError, UsageError
from sqlapriori.filters.values import checked_text
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace

_PART = r'"(?:[^"]|"")+"|`[^`]+`|[^."`][^.]*'


def table_name(name: str) -> exp.Table:
    """`table`, `schema.table` or `database.schema.table`. A part in double quotes may hold dots."""
    if not isinstance(name, str) or not re.fullmatch(rf"(?:(?:{_PART})\.){{0,2}}(?:{_PART})", name):
        raise UsageError(f"A table's name reads like 'rules' or 'reports.rules', not {name!r}.")
    parts = [
        part[1:-1].replace('""', '"') if part[0] in '"`' else part
        for part in re.findall(_PART, checked_text("the table's name", name))
    ]
    catalog, schema, table = ["", "", *parts][-3:]
    return exp.table_(table, schema or None, catalog or None, quoted=True)


def carried(rows: Rows, origin: Workspace, target: Workspace) -> Rows:
    """The rows as `target` can read them, once and in no set order. They stream; Python sees none."""
    if target.engine is origin.engine:
        return rows
    if target.engine.dialect.name == origin.engine.dialect.name:
        with suppress(EngineError):  # temporary names are unique, so they bind only on their own connection
            target.columns(rows)
            return rows
    arriving = target.register("carried", origin.engine.stream(origin.render(rows)))
    # Arrow has no HUGEINT, UUID or ENUM.
    types = origin.columns(rows).items()
    columns = [named(exp.Cast(this=column(name), to=kind), name) for name, kind in types]
    return query("common/project", columns=columns, source=arriving)


@contextmanager
def saving_into(engine: Engine) -> Iterator[Workspace]:
    """A workspace that can write to the engine's database."""
    with engine.call(), engine.for_saving() as writer:
        workspace = Workspace(writer)
        with workspace.step():
            yield workspace


def save_table(
    target: Workspace, name: str, rows: Rows, *, replace: bool, comment: str | None = None
) -> None:
    """Store rows inside `saving_into`. Mistakes are caught first, as a failure would abort a transaction."""
    place = target.engine.locate(table_name(name))
    if place.is_read_only:
        raise UsageError(
            f"Cannot save {name!r}: the database is open read-only. Open it for writing, "
            "pass another database as con, or write a file."
        )
    if place.holds == "view":
        raise UsageError(f"{name!r} is a view, which saving does not replace. Choose another name.")
    if place.holds and not replace:
        raise UsageError(f"The table {name!r} exists already. Choose another name, or pass replace=True.")
    target.engine.save(place.table, target.render(rows), comment, replace)
