"""The engine on a DuckDB connection."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import duckdb
from sqlglot import exp

from sqlapriori.engines.base import Engine, Place
from sqlapriori.engines.duckdb.dialect import DUCKDB, SPELLED_OUT, data_type, quoted, spelled_out, text
from sqlapriori.engines.duckdb.frames import as_pandas
from sqlapriori.engines.duckdb.session import Session, catalog_query
from sqlapriori.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd

_UNITS = {"byte": 0, "bytes": 0, "KiB": 10, "MiB": 20, "GiB": 30, "TiB": 40, "PiB": 50}
_MOST_ARRAY_BITS = 32


class DuckDBEngine:
    """Works in temporary tables, which a read-only connection allows and no other connection sees."""

    dialect = DUCKDB
    is_distributed = False

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self._session = Session(con)
        self.garbage = self._session.belongings.garbage
        self.pinned = self._session.belongings.pinned

    @property
    def memory(self) -> int:
        amount, _, unit = self._session.settings.memory_limit.partition(" ")
        return int(float(amount) * 2 ** _UNITS[unit]) if unit in _UNITS else 2**62

    @property
    def threads(self) -> int:
        return self._session.settings.threads

    @property
    def writes_files(self) -> bool:
        """Whether `write_file` is allowed, and harmless to the caller if it fails."""
        return self._session.settings.reaches_files and not self._session.settings.in_transaction

    @contextmanager
    def call(self) -> Iterator[None]:
        with self._session.call():
            self.dialect = SPELLED_OUT if self._session.settings.has_odd_defaults else DUCKDB
            yield

    def user_database(self) -> AbstractContextManager[None]:
        return nullcontext()

    def render(self, select: exp.Expr) -> str:
        if self.dialect is SPELLED_OUT:
            return spelled_out(select)
        return select.sql("duckdb", copy=False, comments=False)

    def create(self, name: str, select: str, array_slots: int = 0) -> int:
        session = self._session
        session.made_in_call.add(name)
        with self._array_counters(array_slots):
            return int(session.run(f"CREATE TEMP TABLE {quoted(name)} AS {session.checked(select)}")[0][0])

    def _array_counters(self, slots: int) -> AbstractContextManager[None]:
        # Raised for one statement only: small later statements would each fill a huge array.
        # In a transaction it stays as it is, since nothing could put it back after an error.
        bits, settings = min((2 * slots).bit_length(), _MOST_ARRAY_BITS), self._session.settings
        if not slots or bits <= settings.array_bits or settings.locked or settings.in_transaction:
            return nullcontext()
        return self._session.changed("perfect_ht_threshold", settings.array_bits, bits)

    def register(self, name: str, data: Any) -> None:
        self._session.made_in_call.add(name)
        self._session.belongings.registered.add(name)
        with self._session.guarded(None):
            try:
                self._session.con.register(name, data)
            except duckdb.InvalidInputException as error:
                if not isinstance(data, duckdb.DuckDBPyRelation):
                    raise
                raise UsageError(
                    "This relation belongs to another DuckDB connection than the one that is mined on. "
                    "Leave out con, or pass the relation's own connection, or pass relation.df()."
                ) from error

    def drop(self, names: Sequence[str]) -> None:
        session, belongings = self._session, self._session.belongings
        if session.settings.in_transaction:
            belongings.dropped_in_transaction += [name for name in names if name not in session.made_in_call]
        tables = [name for name in dict.fromkeys(names) if name not in belongings.registered]
        for name in belongings.registered.intersection(names):
            with session.guarded(None):
                session.con.unregister(name)
            belongings.registered.remove(name)
        if tables:
            session.run(*(f"DROP TABLE IF EXISTS temp.main.{quoted(name)}" for name in tables))

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        return self._session.run(self._session.checked(select))

    def columns(self, select: str) -> dict[str, exp.DataType]:
        bound = self._session.bind(select)
        return {
            name: data_type(str(kind)).copy() for name, kind in zip(bound.columns, bound.types, strict=True)
        }

    def is_stored(self, select: str) -> bool:
        return False

    def relation(self, select: str) -> duckdb.DuckDBPyRelation:
        return self._session.bind(select)

    def pandas(self, select: str) -> "pd.DataFrame":
        return as_pandas(self.relation(select), partial(self._session.perform, select))

    def arrow(self, select: str) -> Any:
        return self._session.perform(select, self.relation(select).to_arrow_table)

    def stream(self, select: str) -> Any:
        return _ArrowStream(self.relation(select))

    def write_file(self, select: str, path: str, options: str) -> None:
        """Write a SELECT's rows. `options` are those of COPY."""
        self._session.run(f"COPY ({select}) TO {text(path)} ({options})")

    def locate(self, table: exp.Table) -> Place:
        parts = {"catalog": table.catalog or None, "schema": table.db or None, "name": table.name}
        places = self._session.run(catalog_query("place", **parts))
        if not places:
            schema = ".".join(filter(None, (table.catalog, table.db)))
            raise UsageError(
                f"There is no schema or database {schema!r}. Create it first, "
                "or put double quotes around a table name that has a dot in it."
            )
        catalog, schema, is_read_only, holds, comment = places[0]
        return Place(exp.table_(table.name, schema, catalog, quoted=True), is_read_only, holds, comment)

    def comments(self) -> dict[str, str]:
        return dict(self._session.run(catalog_query("comments")))

    def for_saving(self) -> AbstractContextManager[Engine]:
        return nullcontext(self)

    def save(self, table: exp.Table, select: str, comment: str | None = None, replace: bool = False) -> None:
        session, name = self._session, table.sql("duckdb", identify=True)
        create = f"CREATE {'OR REPLACE ' if replace else ''}TABLE {name} AS {session.checked(select)}"
        with session.transaction():
            session.run(create, f"COMMENT ON TABLE {name} IS {'NULL' if comment is None else text(comment)}")

    def remove(self, table: exp.Table) -> None:
        self._session.run(f"DROP TABLE {table.sql('duckdb', identify=True)}")


@dataclass(frozen=True)
class _ArrowStream:
    """Hides a relation's class, since no other connection accepts a relation as such."""

    relation: duckdb.DuckDBPyRelation

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self.relation.__arrow_c_stream__()
