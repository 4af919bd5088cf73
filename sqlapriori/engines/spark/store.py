"""Working tables: checkpoints on the executors, each under the name of a temporary view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlapriori.engines.spark import statements
from sqlapriori.engines.spark.broadcasts import Size
from sqlapriori.engines.spark.numbering import positioned, renumbered
from sqlapriori.engines.spark.session import is_remote, run
from sqlapriori.engines.spark.tuning import Tuning
from sqlapriori.templates import Rows

_MOST_DIGITS = 2_000
_DIGITS = 19


@dataclass
class Store:
    """What this package has in one session. It is kept on the session, and dies with it."""

    spark: Any
    garbage: list[str] = field(default_factory=list)
    pinned: dict[object, Rows] = field(default_factory=dict)
    sizes: dict[str, Size] = field(default_factory=dict)
    _checkpoints: dict[str, list[Any]] = field(default_factory=dict)
    _digits: dict[str, int] = field(default_factory=dict)
    """About how long Spark's estimate of each large table's size is."""

    def keep(self, name: str, select: str, tuning: Tuning) -> int:
        """Compute a SELECT's rows, and show them under this name. Gives their number."""
        numbering = getattr(select, "numbering", None)
        frame = positioned(run(self.spark, numbering.unnumbered)) if numbering else run(self.spark, select)
        stored = self._checkpoint(name, tuning.tuned(frame, select))
        size, tasks = _measure(stored)
        if numbering:
            stored = renumbered(stored, numbering.column, in_one_partition=tasks == 1)
        stored = tuning.returned(stored)
        if size.bytes < statements.ONE_TASK_BYTES:
            # The limit cuts nothing: it tells the planner the size.
            stored = stored.coalesce(1).limit(max(int(size.rows), 1))
        else:
            read = re.findall(r"`(_sa_\w+)`", select)
            self._digits[name] = sum(self._digits.get(table, _DIGITS) for table in read)
            wanted = min(tuning.threads, int(2 * size.bytes // statements.ONE_TASK_BYTES))
            if tasks < wanted:
                stored = self._copied(name, stored.repartition(wanted))
            if self._digits[name] > _MOST_DIGITS:
                stored = self._measured(name, stored)
        stored.createOrReplaceTempView(name)
        self.sizes[name] = size
        return int(size.rows)

    def drop(self, names: Sequence[str]) -> None:
        for name in dict.fromkeys(names):
            self.spark.catalog.dropTempView(name)
            self.sizes.pop(name, None)
            self._digits.pop(name, None)
            for checkpoint in self._checkpoints.pop(name, []):
                _release(checkpoint)

    def _checkpoint(self, name: str, frame: Any) -> Any:
        """A checkpoint cuts the plan, which would otherwise multiply with each level.

        It cannot be computed again, so a cluster holds two copies. It is noted before it is filled,
        so that an error on the way leaves nothing behind.
        """
        from pyspark import StorageLevel

        is_local = re.match(r"local(\[|$)", self.spark.conf.get("spark.master", ""))
        level = StorageLevel(True, True, False, False, 1 if is_local else 2)
        checkpoint = frame.localCheckpoint(eager=False, storageLevel=level)
        self._checkpoints.setdefault(name, []).append(checkpoint)
        return checkpoint

    def _copied(self, name: str, frame: Any) -> Any:
        """A new checkpoint in the place of the table's last."""
        copy = self._checkpoint(name, frame)
        copy.count()
        _release(self._checkpoints[name].pop(0))
        return copy

    def _measured(self, name: str, frame: Any) -> Any:
        """A copy whose size Spark has measured, which it does for a cached frame.

        A checkpoint inherits its plan's estimate, a product over all joins that led to it. Unchecked, that
        number grows until multiplying it takes longer than the work.
        """
        # This merges nothing. It hides the checkpoint's sort order, whose stale columns break the cache.
        cached = frame.coalesce(2**30).persist()
        try:
            cached.count()
            del self._digits[name]
            return self._copied(name, cached.select("*"))
        finally:
            cached.unpersist()


def _measure(frame: Any) -> tuple[Size, int]:
    """Its size, and how many partitions hold rows."""
    lengths = ["0"]
    for each in frame.schema:
        quoted, kind = "`" + each.name.replace("`", "``") + "`", each.dataType.typeName()
        if kind == "array":
            lengths.append(f"coalesce(16 + 8 * array_size({quoted}), 0)")
        elif kind in ("string", "binary"):
            lengths.append(f"coalesce(octet_length({quoted}), 0)")
    [(rows, extra, last)] = (
        frame.selectExpr(f"{' + '.join(lengths)} AS extra", "spark_partition_id() AS task")
        .selectExpr("count(*)", "coalesce(avg(extra), 0)", "coalesce(max(task), 0)")
        .collect()
    )
    return Size(rows, 8 + 8 * len(frame.schema) + extra), last + 1


def _release(checkpoint: Any) -> None:
    """Free the blocks now. Through Spark Connect, letting go of the frame tells the server to."""
    if not is_remote(checkpoint.sparkSession):
        plan = checkpoint._jdf.logicalPlan()
        checkpoint.sparkSession._jsc.sc().unpersistRDD(plan.rdd().id(), False)
