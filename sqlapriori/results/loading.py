"""Reopens a saved result."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from sqlglot import exp

from sqlapriori.baskets import Profile
from sqlapriori.engines import choose_engine
from sqlapriori.errors import DataError, UsageError, did_you_mean
from sqlapriori.job import Level
from sqlapriori.options import Options
from sqlapriori.results.base import Result
from sqlapriori.results.itemsets import Itemsets
from sqlapriori.results.recommendations import Recommendations
from sqlapriori.results.record import PROFILE_FIGURES, read_record
from sqlapriori.results.rules import Rules
from sqlapriori.results.run import Run
from sqlapriori.results.text import LABEL_COLUMNS
from sqlapriori.templates import Rows, Table, column, identifier, literal, named, query, union_all
from sqlapriori.transfer import table_name
from sqlapriori.workspace import Workspace

Types = Mapping[str, exp.DataType]

_CLASSES: dict[str, tuple[type[Result], tuple[str, ...]]] = {
    "itemsets": (Itemsets, ("items", "size", "count", "support")),
    "rules": (Rules, ("antecedent", "consequent", "count", "antecedent_count", "consequent_count", "lift")),
    "recommendations": (Recommendations, ("item", "antecedent")),
}
"""Each class of result, with the columns that it cannot do without."""
_BIGINT, _TEXT = exp.DType.BIGINT.into_expr(), exp.DType.TEXT.into_expr()


def load(name: str, con: Any = None) -> Any:
    """The `Itemsets` or `Rules` that `save` stored in `con`: a connection, a file's path or a SparkSession.

    It is a snapshot of that table alone. Nothing is counted again, so the source may have changed or gone.
    """
    if con is None:
        raise UsageError(f"Say which database holds {name!r}, as in load({name!r}, con='shop.duckdb').")
    workspace = Workspace(choose_engine(None, con))
    with workspace.step(user_database=True):
        table, record = _find(workspace, name)
        try:
            return _reopen(workspace, name, table, record)
        except (KeyError, IndexError, TypeError, AttributeError) as error:
            raise DataError(
                f"The comment of {name!r} is damaged ({error!r}). Mine and save it again."
            ) from error


def _find(workspace: Workspace, name: str) -> tuple[exp.Table, dict[str, Any]]:
    place = workspace.engine.locate(table_name(name))
    if place.holds is None:
        saved = []
        for other, comment in workspace.engine.comments().items():
            with suppress(DataError):
                saved += [other] if read_record(other, comment) else []
        hint = did_you_mean(name, saved) if saved else "This database has no saved result."
        raise UsageError(f"There is no table {name!r}. {hint}")
    record = read_record(name, place.comment)
    if record is None:
        raise UsageError(
            f"{name!r} was not made by save(), or has lost the comment that holds its settings. "
            "Query it with plain SQL, or pass it to mine() if it holds baskets."
        )
    return place.table, record


def _reopen(workspace: Workspace, name: str, table: exp.Table, record: dict[str, Any]) -> Result:
    kind, own_columns = _CLASSES[record["holds"]]
    group_names, types = record["group_names"], workspace.columns(table)
    needed = [*group_names, *own_columns, *(key for key, _ in kind._order if key != "_grp")]
    if missing := [wanted for wanted in needed if wanted not in types]:
        raise DataError(
            f"{name!r} has lost its column {missing[0]!r} since it was saved. Mine and save it again."
        )

    groups = _groups(workspace, record, types)
    same = [
        exp.NullSafeEQ(this=column(key, "saved"), expression=column(f"by_{place}", "groups"))
        for place, key in enumerate(group_names)
    ]
    loaded = query("results/loaded", saved=table, groups=groups, same_group=exp.and_(exp.true(), *same))
    rows = workspace.table("loaded", loaded)
    if group_names and rows.rows != workspace.count(table):
        raise DataError(
            f"{name!r} has rows of a group that was not mined. Delete them, or mine and save it again."
        )

    result = kind(workspace, _run(workspace, record, rows, groups, types), rows, list(types), rows.rows)
    _restore_state(result, record)
    if isinstance(result, Itemsets):
        is_complete = _holds_all_subsets(workspace, result, record)
        run = replace(result._run, known=result._counted, known_is_complete=is_complete)
        result._contents = replace(result._open, run=run)
    return result


def _restore_state(result: Result, record: dict[str, Any]) -> None:
    result._history = tuple(record["history"])
    # The key of a `top` by an expression is no public column, so it was not saved.
    if all(key in (*result._columns, "_grp") for key, _ in record["order"]):
        result._order = tuple((key, bool(highest_first)) for key, highest_first in record["order"])
    for attribute in result._saved_attributes:
        if attribute.lstrip("_") in record["own"]:
            setattr(result, attribute, record["own"][attribute.lstrip("_")])


def _run(workspace: Workspace, record: dict[str, Any], rows: Table, groups: Table, types: Types) -> Run:
    own = [name for name in types if name not in record["group_names"]]
    item_lists = [name for name in LABEL_COLUMNS if name in own]
    labels: list[Rows] = [
        query("results/saved_labels", items=column(items), labels=column(LABEL_COLUMNS[items]), saved=rows)
        for items in item_lists
        if LABEL_COLUMNS[items] in own
    ]
    profile = None
    if record["profile"] is not None:
        columns = {"item": types[item_lists[0]].expressions[0], "label": _TEXT, "n": _BIGINT}
        commonest = workspace.table("commonest", _listed(record["profile"]["commonest"], columns))
        profile = Profile(**{name: record["profile"][name] for name in PROFILE_FIGURES}, commonest=commonest)
        if labels:
            labels.append(
                query("common/project", columns=[column("item"), column("label")], source=commonest)
            )
    return Run(
        Options(**_known_fields(Options, record["settings"])),
        groups,
        record["n_baskets"],
        record["min_count"],
        group_names=tuple(record["group_names"]),
        item_columns=tuple(record["item_columns"]),
        levels=[Level(**_known_fields(Level, level)) for level in record["levels"]],
        stats=record["stats"],
        profile=profile,
        labels=workspace.table("labels", query("results/one_label", labels=union_all(labels)))
        if labels
        else None,
    )


def _groups(workspace: Workspace, record: dict[str, Any], types: Types) -> Table:
    columns = {"grp": exp.DType.INT.into_expr(), "n_baskets": _BIGINT, "min_count": _BIGINT}
    columns |= {f"by_{place}": types[name] for place, name in enumerate(record["group_names"])}
    numbered = [[number, *group] for number, group in enumerate(record["groups"])]
    return workspace.table("groups", _listed(numbered, columns))


def _holds_all_subsets(workspace: Workspace, itemsets: Itemsets, record: dict[str, Any]) -> bool:
    options = itemsets._run.options
    narrowed = itemsets._history or options.kind != "all" or options.min_size > 1
    filtered = any(given is not None for given in (options.having, options.containing, options.prune))
    if not narrowed and not filtered and len(itemsets) == record["rows"]:
        return True
    return not workspace.fetch_row(query("results/missing_subsets", itemsets=itemsets._counted))[0]


def _listed(rows: Sequence[Sequence[Any]], columns: Types) -> Rows:
    """A few rows of plain values, each column cast to its type."""
    tuples = [exp.Tuple(expressions=list(map(literal, row))) for row in rows or [[None] * len(columns)]]
    alias = exp.TableAlias(this=identifier("listed"), columns=list(map(identifier, columns)))
    typed = [named(exp.Cast(this=column(name), to=kind.copy()), name) for name, kind in columns.items()]
    select = exp.Select(expressions=typed, from_=exp.From(this=exp.Values(expressions=tuples, alias=alias)))
    return select if rows else select.where(exp.false())


def _known_fields(kind: Any, values: dict[str, Any]) -> dict[str, Any]:
    return {field.name: values[field.name] for field in fields(kind) if field.name in values}
