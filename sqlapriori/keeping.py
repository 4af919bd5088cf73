"""`keep_tables`: a run's working tables with real item names, as ordinary tables under a prefix."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from sqlglot import exp

from sqlapriori.engines.base import Engine, Place
from sqlapriori.engines.duckdb import PrivateEngine
from sqlapriori.errors import SqlaprioriError, UsageError
from sqlapriori.job import Job
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.transfer import saving_into, table_name
from sqlapriori.workspace import Workspace

_MARK = "A working table of sqlapriori's keep_tables. The next run with this prefix replaces it."
_LAYOUTS = ("horizontal", "vertical")
_STEPS = ("joined", "pruned", "frequent", "aprioritid")


def check_prefix(engine: Engine, prefix: str) -> None:
    """Refuse, before any mining, a prefix that could not be used."""
    if type(engine) is PrivateEngine:
        raise UsageError(
            "keep_tables needs a database to keep them in. Pass con: a connection or a DuckDB file's path."
        )
    with saving_into(engine) as target:
        for name in _LAYOUTS:
            _free_place(target, prefix, name)


def keep_tables(job: Job, prefix: str, mined: Rows) -> None:
    """Save all tables or none, in place of those that an earlier run kept under this prefix."""
    tables = dict(_readable_tables(job, mined))
    with saving_into(job.workspace.engine) as target:
        places = {name: _free_place(target, prefix, name) for name in tables}
        for place in _kept_earlier(target, prefix):
            target.engine.remove(place.table)
        saved = []
        try:
            for name, rows in tables.items():
                target.engine.save(places[name].table, target.render(rows), _MARK, replace=True)
                saved.append(places[name])
        except BaseException:
            with suppress(SqlaprioriError):  # the first error is the one to report
                for place in saved:
                    target.engine.remove(place.table)
            raise


def _readable_tables(job: Job, mined: Rows) -> Iterator[tuple[str, Rows]]:
    lines = job.constraints.lines
    keys = [column(f"by_{place}") for place in range(len(lines.group_names))]
    by = [named(key, name) for key, name in zip(keys, lines.group_names, strict=True)]
    yield "horizontal", query("keep/horizontal", lines=lines.rows, by=by, keys=keys)
    yield "vertical", query("keep/vertical", lines=lines.rows, by=by)
    frequent = {f"frequent_{size}": query("keep/frequent", itemsets=mined, size=size) for size in job.levels}
    for name, rows in {**frequent, **job.kept}.items():
        columns = [column(own, "kept") for own in job.workspace.columns(rows) if own != "grp"]
        yield name, query("keep/with_groups", kept=rows, groups=job.baskets.groups, by=by, columns=columns)


def _locate(target: Workspace, prefix: str, name: str) -> Place:
    table = table_name(prefix)
    table.set("this", exp.to_identifier(f"{table.name.removesuffix('_')}_{name}", quoted=True))
    return target.engine.locate(table)


def _free_place(target: Workspace, prefix: str, name: str) -> Place:
    place = _locate(target, prefix, name)
    if place.is_read_only:
        raise UsageError(
            "keep_tables cannot write to a database that is open read-only. Open it for writing."
        )
    if place.holds and place.comment != _MARK:
        raise UsageError(
            f"keep_tables={prefix!r} would overwrite your {place.holds} {place.table.name!r}. "
            "Choose another prefix."
        )
    return place


def _kept_earlier(target: Workspace, prefix: str) -> list[Place]:
    def kept(names: list[str]) -> list[Place]:
        return [place for name in names if (place := _locate(target, prefix, name)).comment == _MARK]

    places = kept(list(_LAYOUTS))
    for size in count(1):
        if not (level := kept([f"{step}_{size}" for step in _STEPS])):
            break
        places += level
    return places
