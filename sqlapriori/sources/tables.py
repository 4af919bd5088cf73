"""Tables, views and SELECTs of the user's database."""

import re
from contextlib import suppress
from dataclasses import dataclass

from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlapriori.errors import EngineError, UsageError, did_you_mean
from sqlapriori.filters.expressions import parse_expression
from sqlapriori.options import Options
from sqlapriori.sources.files import looks_like_file
from sqlapriori.sources.source import Relation
from sqlapriori.templates import identifier, query
from sqlapriori.workspace import Workspace

_SELECT = re.compile(r"(\s|\(|--[^\n]*\n|/\*.*?\*/)*+(select|with|from|values)[\s(*]", re.I | re.S)


@dataclass(frozen=True)
class _Entry:
    """A table or view in the catalog."""

    database: str
    schema: str
    name: str
    is_view: bool
    is_in_search_path: bool
    is_internal: bool

    def answers_to(self, parts: list[str]) -> bool:
        database, schema, name = self.database.lower(), self.schema.lower(), self.name.lower()
        spellings = [[database, schema, name], [database, name], [schema, name]]
        return [part.lower() for part in parts] in spellings + [[name]] * self.is_in_search_path

    @property
    def shown(self) -> str:
        qualifier = self.database if self.schema == "main" else self.schema
        return self.name if self.is_in_search_path else f"{qualifier}.{self.name}"


def open_named(workspace: Workspace, text: str, options: Options, argument: str) -> Relation:
    """The table or view of this name, or the rows of this SELECT."""
    stable: bool | None
    if _SELECT.match(text):
        rows, stable = _select(workspace, text, options, argument), False
    else:
        rows, stable = _table(workspace, text, argument)
    try:
        types = workspace.columns(rows)
        stable = workspace.engine.is_stored(workspace.render(rows)) if stable is None else stable
        return Relation.of(rows, types, stable=stable)
    except EngineError as error:
        problem = re.split(r"\n+LINE \d+:", str(error))[0]
        raise UsageError(f"In {argument}: {problem}") from error


def _table(workspace: Workspace, text: str, argument: str) -> tuple[exp.Table, bool | None]:
    parts = [text]
    with suppress(SqlglotError, ValueError):
        parsed = exp.to_table(text, dialect=workspace.engine.dialect.name)
        if all(isinstance(part, exp.Identifier) for part in parsed.parts) and not parsed.alias:
            parts = [part.name for part in parsed.parts] or parts
    stable = None
    if (catalog := _catalog(workspace)) is not None:
        if any(entry.answers_to([text]) for entry in catalog):
            parts = [text]
        # A view may be costly, or give other rows each time.
        stable = not any(entry.is_view for entry in _lookup(catalog, parts, argument))
    names = dict(zip(("this", "db", "catalog"), map(identifier, reversed(parts)), strict=False))
    # Under its own name, which the user's filters may qualify columns with.
    return exp.Table(**names, alias=exp.TableAlias(this=identifier(parts[-1]))), stable


def _select(workspace: Workspace, text: str, options: Options, argument: str) -> exp.Table:
    bare = re.sub(r";\s*(--[^\n']*\s*)?$", "", text)
    select = parse_expression(argument, f"({bare}\n)", workspace.engine.dialect, options.params)
    if (catalog := _catalog(workspace)) is not None:
        own = {
            alias.name.lower()
            for alias in select.find_all(exp.TableAlias)
            if isinstance(alias.parent, exp.CTE)
        }
        for table in select.find_all(exp.Table):
            if isinstance(table.this, exp.Identifier) and table.name.lower() not in own:
                parts = [part.name for part in table.parts]
                if not (table.this.quoted and looks_like_file(table.name)):
                    _lookup(catalog, parts, argument)
    return exp.Table(this=select)


def _catalog(workspace: Workspace) -> list[_Entry] | None:
    """Asked first, because naming a missing table would abort the caller's open DuckDB transaction."""
    if workspace.engine.dialect.name != "duckdb":
        return None
    return [_Entry(*row) for row in workspace.fetch(query("sources/catalog"))]


def _lookup(catalog: list[_Entry], parts: list[str], argument: str) -> list[_Entry]:
    if found := [entry for entry in catalog if entry.answers_to(parts)]:
        return found
    name = ".".join(parts)
    if looks_like_file(name):
        hint = f"With con, a string names a table. To read a file, pass pathlib.Path({name!r})."
    else:
        same = [entry.shown for entry in catalog if entry.name.lower() == parts[-1].lower()]
        hint = did_you_mean(name, same or [entry.shown for entry in catalog if not entry.is_internal])
    raise UsageError(f"In {argument}: there is no table or view {name!r}. {hint}")
