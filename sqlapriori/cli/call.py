"""What a command line asks for, checked before any mining."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from sqlapriori.cli import flags
from sqlapriori.engines import choose_engine
from sqlapriori.engines.spark import start_session
from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.filters.expressions import parse_expression
from sqlapriori.options import Options, check_choice, check_count
from sqlapriori.results.export import writer_for
from sqlapriori.rules.measures import Measures
from sqlapriori.rules.options import RuleOptions, check_number
from sqlapriori.rules.significance import ADJUSTMENTS
from sqlapriori.templates import Dialect, query
from sqlapriori.transfer import table_name
from sqlapriori.workspace import Workspace

EVALUATING = ("evaluate", "evaluate_where", "evaluate_by")
RECOMMENDING = ("recommend", "recommend_for")
_FOR_RULES = (*flags.names_of([*flags.RULES, *flags.APPLYING]), "significant", "non_redundant", "diverse")
_NEEDS = {
    "replace": ("save",),
    "alpha": ("significant",),
    "adjust": ("significant",),
    "across": ("item_info",),
    "per_group": ("top", "diverse"),
    "suggestions": RECOMMENDING,
}
_CLASHES = {
    "table": ("query",),
    "itemsets": _FOR_RULES,
    "spark": ("con", "memory_limit", "threads"),
    "ascending": ("diverse",),
    "recommend": ("recommend_for", *EVALUATING),
    "recommend_for": EVALUATING,
}
_DATABASES = (".duckdb", ".ddb", ".db")


@dataclass(frozen=True)
class Call:
    source: Any
    con: Any
    given: Mapping[str, Any]
    """The flags that were used, by their Python names."""

    @classmethod
    def of(cls, sources: Sequence[str], given: Mapping[str, Any]) -> "Call":
        _check_together(given)
        _check_values(given)
        call = cls(*_source_and_con(sources, given), given)
        call._check_destinations(sources)
        return call

    @property
    def mining(self) -> dict[str, Any]:
        """The arguments of `mine`."""
        arguments = _mining(self.given)
        for name, lookup in self.among("item_info", "taxonomy").items():
            arguments[name] = named_source(lookup)
        return arguments | {"con": self.con}

    def among(self, *names: str) -> dict[str, Any]:
        return {name: self.given[name] for name in names if name in self.given}

    def _check_destinations(self, sources: Sequence[str]) -> None:
        given = self.given
        if output := given.get("output"):
            inputs = [*sources, *self.among("item_info", "taxonomy", "evaluate", "recommend_for").values()]
            if any(_same_file(output, name) for name in inputs):
                raise UsageError(f"--output {output!r} is also an input. Choose another name.")
        if self.source == "-" and "evaluate" not in given and self.among(*EVALUATING):
            raise UsageError("Standard input cannot be read twice. Name a file to --evaluate on.")
        for name in self.among("save", "keep_tables"):
            if self.con is None:
                raise UsageError(
                    f"{flags.spelled(name)} needs a database. Name a DuckDB file with --con, "
                    "or write a file with --output."
                )
        if "save" in given:
            target, workspace = table_name(given["save"]), Workspace(choose_engine(None, self.con))
            with workspace.step(user_database=True):
                is_taken = workspace.engine.locate(target).holds
            if is_taken and given["save"].casefold() == str(self.source).casefold():
                raise UsageError(f"--save {given['save']!r} is the table being mined. Choose another name.")
            if is_taken and not given.get("replace"):
                raise UsageError(f"{given['save']!r} exists already. Choose another name, or add --replace.")


def named_source(name: str) -> Any:
    """A file if there is one, also beside a database. Otherwise the library decides what the name means."""
    return Path(name) if os.path.isfile(name) and Path(name).suffix else name


def _mining(given: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {field.name: given[field.name] for field in fields(Options) if field.name in given}
    return arguments | {"max_results": None} if given.get("max_results") == "none" else arguments


def _check_together(given: Mapping[str, Any]) -> None:
    for name in given:
        if name in _NEEDS and not given.keys() & _NEEDS[name]:
            raise UsageError(f"{flags.spelled(name)} needs {' or '.join(map(flags.spelled, _NEEDS[name]))}.")
        for other in _CLASHES.get(name, ()):
            if other in given:
                raise UsageError(f"{flags.spelled(name)} cannot go with {flags.spelled(other)}. Drop one.")


def _check_values(given: Mapping[str, Any]) -> None:
    """The library would refuse these too, but only after mining."""
    options, dialect = Options(**_mining(given)), Dialect("spark" if "spark" in given else "duckdb")
    rules: dict[str, Any] = {
        name: given.get(name) for name in flags.names_of(flags.RULES) if name != "measures"
    }
    rules["min_confidence"] = given.get("min_confidence", 0)
    RuleOptions(**rules, max_results=options.max_results)
    Measures.parse(given.get("measures"), dialect)
    check_number("alpha", given.get("alpha", 1), 1)
    check_choice("adjust", given.get("adjust", "none"), (*ADJUSTMENTS, "none"))
    for name in given.keys() & ("top", "diverse", "suggestions"):
        check_count(name, given[name])
    for name in given.keys() & ("result_where", "sort", "evaluate_where"):
        parse_expression(name, given[name], dialect, options.params)
    if "output" in given:
        writer_for(given["output"])


def _source_and_con(sources: Sequence[str], given: Mapping[str, Any]) -> tuple[Any, Any]:
    inside, con = given.get("table", given.get("query")), given.get("con")
    has_engine = con is not None or "spark" in given
    if inside is not None and len(sources) != (0 if has_engine else 1):
        raise UsageError("--table and --query read one database: give it as SOURCE, or as --con or --spark.")
    if inside is None and not sources:
        raise UsageError("Give a SOURCE: a file, a DuckDB file with --table, or - for standard input.")
    if "spark" in given:
        con = start_session(given["spark"])
    if inside is not None:
        return inside, con if has_engine else sources[0]
    if len(sources) > 1:
        return [Path(name) for name in sources], con
    [name] = sources
    if not has_engine and Path(name).suffix.lower() in _DATABASES:
        raise UsageError(f"{name!r} is a database. Add --table or --query. {did_you_mean('', _tables(name))}")
    return Path(name) if has_engine and name == "-" else named_source(name), con


def _tables(database: str) -> list[str]:
    workspace = Workspace(choose_engine(None, database))
    with workspace.step(user_database=True):
        return [name for (name,) in workspace.fetch(query("cli/tables"))]


def _same_file(one: str, other: str) -> bool:
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)
