"""The engine on a SparkSession."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from sqlapriori.engines.base import Engine, Place
from sqlapriori.engines.spark import catalog
from sqlapriori.engines.spark.dialect import SPARK
from sqlapriori.engines.spark.frames import data_type, to_pandas, to_spark
from sqlapriori.engines.spark.session import cancellable, guarded, run, same_session, session_of
from sqlapriori.engines.spark.statements import statement_of
from sqlapriori.engines.spark.store import Store
from sqlapriori.engines.spark.tuning import Tuning
from sqlapriori.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd

_STORED = re.compile(
    r"== Physical Plan ==\n"
    r"([ +*()\d-]*(AdaptiveSparkPlan .*|ColumnarToRow|Project \[[^(\n]*\])\n)*[ +*()\d-]*"
    r"(FileScan (parquet|orc) |BatchScan (?!csv|json)|InMemoryTableScan |Scan In-memory |LocalTableScan )"
)


class SparkEngine:
    """Works in temporary views, and changes none of the session's settings."""

    dialect = SPARK
    is_distributed = True
    memory = 2**62  # Spark spills by itself, a task at a time

    def __init__(self, spark: Any) -> None:
        if int(spark.version.partition(".")[0]) < 4:
            raise UsageError(f"sqlapriori needs Spark 4 or later, and this session runs {spark.version}.")
        self._spark = spark
        self._store: Store = vars(spark).setdefault("_sqlapriori_store", Store(spark))
        self._tuning = Tuning(spark)
        self.garbage = self._store.garbage
        self.pinned = self._store.pinned

    @property
    def threads(self) -> int:
        with guarded(None):
            return self._tuning.threads

    def call(self) -> AbstractContextManager[None]:
        return cancellable(self._spark)

    def user_database(self) -> AbstractContextManager[None]:
        return nullcontext()

    def render(self, select: exp.Expr) -> str:
        return statement_of(select, self._store.sizes, lambda: self.threads)

    def create(self, name: str, select: str, array_slots: int = 0) -> int:
        with guarded(select):
            return self._store.keep(name, select, self._tuning)

    def register(self, name: str, data: Any) -> None:
        if (owner := session_of(data)) is not None and not same_session(owner, self._spark):
            raise UsageError("This DataFrame belongs to another SparkSession than con. Leave out con.")
        with guarded(None):
            # Dropping a view of the very frame would take the user's own cache of it away.
            frame = to_spark(self._spark, data) if owner is None else data.where("TRUE")
            frame.createOrReplaceTempView(name)

    def drop(self, names: Sequence[str]) -> None:
        with guarded(None):
            self._store.drop(names)

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        with guarded(select):
            return [tuple(row) for row in self._tuned(select).collect()]

    def columns(self, select: str) -> dict[str, exp.DataType]:
        with guarded(select):
            return {each.name: data_type(each.dataType) for each in self.relation(select).schema}

    def is_stored(self, select: str) -> bool:
        return bool(_STORED.match(self.fetch(f"EXPLAIN {select}")[0][0]))

    def relation(self, select: str) -> Any:
        return run(self._spark, select)

    def pandas(self, select: str) -> "pd.DataFrame":
        return to_pandas(self.arrow(select))

    def arrow(self, select: str) -> Any:
        with guarded(select):
            return self._tuned(select).toArrow()

    def stream(self, select: str) -> Any:
        return self.arrow(select)

    def locate(self, table: exp.Table) -> Place:
        return catalog.locate(self._spark, table)

    def comments(self) -> dict[str, str]:
        return catalog.comments(self._spark)

    def for_saving(self) -> AbstractContextManager[Engine]:
        return nullcontext(self)

    def save(self, table: exp.Table, select: str, comment: str | None = None, replace: bool = False) -> None:
        catalog.save(self._spark, table, select, comment, replace)

    def remove(self, table: exp.Table) -> None:
        run(self._spark, f"DROP TABLE IF EXISTS {table.sql('spark')}")

    def _tuned(self, select: str) -> Any:
        return self._tuning.tuned(self.relation(select), select)
