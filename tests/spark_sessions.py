"""Small, quick Spark sessions that listen on loopback only.

As a script, it mines on a kind of session that needs a process of its own: `cluster` or `connect`.
"""

import os
import sys
import tempfile

import oracle
import psutil

import sqlapriori as sa

# Tiny inputs are bound by compiling, in the JVM and in Spark.
JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.connect.grpc.binding.address": "127.0.0.1",
    "spark.driver.memory": "1g",
    "spark.buffer.pageSize": "1m",
    "spark.driver.extraJavaOptions": JVM,
    "spark.executor.extraJavaOptions": JVM,
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.codegen.wholeStage": "false",
}


def builder(folder):
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost")
    return SparkSession.builder.config(map={**SETTINGS, "spark.sql.warehouse.dir": str(folder)})


def long_rows(spark, baskets):
    """A DataFrame in several partitions that needs no Python worker."""
    import pyarrow as pa

    return spark.createDataFrame(pa.Table.from_pandas(oracle.long_frame(baskets))).repartition(3)


def executors():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "--executor-id" in (child.as_dict(["cmdline"])["cmdline"] or [])]


def lose_an_executor(spark):
    """The answer is exact although one of two executors dies with the baskets and two levels stored."""
    from sqlapriori.engines.spark import statements
    from sqlapriori.job import Job

    statements.ONE_TASK_BYTES = 64  # so that both executors hold a part of each table
    record, killed = Job.record, []

    def record_and_kill(job, size, **figures):
        record(job, size, **figures)
        if size == 2 and not killed:
            both = executors()
            assert len(both) == 2
            killed.append(both[0])
            both[0].kill()

    Job.record = record_and_kill
    found = sa.mine(long_rows(spark, oracle.D), tid="tid", item="item", min_count=2)
    assert killed
    assert oracle.counts_of(found) == oracle.frequent(oracle.D, 2)


def use_connect(spark):
    assert type(spark).__module__ == "pyspark.sql.connect.session"
    with sa.mine(long_rows(spark, oracle.D), tid="tid", item="item", min_count=2, where="tid > 0") as found:
        assert oracle.counts_of(found) == oracle.frequent(oracle.D, 2)
        rules = found.rules(0.6)
    rules.save("saved_rules")
    with rules, sa.load("saved_rules", con=spark) as loaded:
        assert oracle.rules_of(loaded) == oracle.rules(oracle.D, oracle.frequent(oracle.D, 2), 0.6)
    assert [table.name for table in spark.catalog.listTables()] == ["saved_rules"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1] == "cluster":
            waiting = builder(scratch).config("spark.scheduler.minRegisteredResourcesRatio", "1")
            session = waiting.config("spark.cores.max", "2").master("local-cluster[2,1,1024]").getOrCreate()
            work = lose_an_executor
        else:
            session, work = builder(scratch).remote("local[2]").getOrCreate(), use_connect
        try:
            work(session)
        finally:
            session.stop()
