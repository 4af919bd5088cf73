"""Settings that suit each statement, in a copy of the session, so that the user's own are never touched."""

from functools import cached_property
from typing import Any

from sqlapriori.engines.spark.session import is_remote
from sqlapriori.engines.spark.statements import Statement

_COMPILED_FROM = 2**18
"""Bytes of input from which generating Java code pays."""
_LEAST_BYTES_A_TASK, _BYTES_A_TASK = 2**16, 2**24
"""What one round of tasks can hold is not worth planning anew after each shuffle."""
_ADAPTIVE = "spark.sql.adaptive.enabled"
_PARTITIONS = "spark.sql.shuffle.partitions"
_ONE_TASK = {
    _PARTITIONS: "1",
    _ADAPTIVE: "false",
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.maxSinglePartitionBytes": str(2**62),
}
_INTERPRETED = {"spark.sql.codegen.wholeStage": "false", "spark.sql.codegen.factoryMode": "NO_CODEGEN"}


class Tuning:
    """Most statements of a run are small, and planned as large ones they take several jobs, not one.

    Names are resolved in the user's session. Spark Connect cannot move a plan, so there it also runs in it.
    """

    def __init__(self, spark: Any) -> None:
        self._spark = spark

    @cached_property
    def _copy(self) -> Any:
        if is_remote(self._spark):
            return self._spark
        copy = type(self._spark)(self._spark.sparkContext, self._spark._jsparkSession.cloneSession())
        # Checkpoints inherit what the planner inferred of their columns, which piles up level by level.
        copy.conf.set("spark.sql.constraintPropagation.enabled", "false")
        return copy

    @cached_property
    def threads(self) -> int:
        if not is_remote(self._spark):
            return int(self._spark.sparkContext.defaultParallelism)
        # A range has as many partitions as the cluster runs tasks.
        return int(self._spark.range(10**4).selectExpr("spark_partition_id()").distinct().count())

    def tuned(self, frame: Any, select: str) -> Any:
        """The frame of this SELECT, in the session that is to run it."""
        if not isinstance(select, Statement) or self._copy is self._spark:
            return frame
        settings = {name: self._spark.conf.get(name) for name in _ONE_TASK | _INTERPRETED}
        if select.is_one_task:
            settings |= _ONE_TASK | (_INTERPRETED if select.reads < _COMPILED_FROM else {})
        elif select.reads < _BYTES_A_TASK * self.threads:
            tasks = min(self.threads, 2 + int(select.reads // _LEAST_BYTES_A_TASK))
            settings |= {_PARTITIONS: str(tasks), _ADAPTIVE: "false"}
        for name, value in settings.items():
            self._copy.conf.set(name, value)
        return _moved(frame, self._copy)

    def returned(self, frame: Any) -> Any:
        return frame if frame.sparkSession is self._spark else _moved(frame, self._spark)


def _moved(frame: Any, spark: Any) -> Any:
    datasets = getattr(spark._jvm, "org.apache.spark.sql.classic.Dataset")
    return type(frame)(datasets.ofRows(spark._jsparkSession, frame._jdf.logicalPlan()), spark)
