"""The miner on Spark, in one warm session on local[*].

python benchmarks/spark.py mllib [NAME ...]   against MLlib's FPGrowth
python benchmarks/spark.py scale              3M and 30M rows: time, and bytes shuffled and stored per row
python benchmarks/spark.py genres             GC-Apriori's experiment, on Spark and on DuckDB
"""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import duckdb
from harness import DATA, load_baskets, print_table, timed
from py4j.protocol import Py4JJavaError
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import DataFrame, SparkSession, functions

import sqlapriori as sa

FOLDER = Path(tempfile.gettempdir(), "sqlapriori-benchmark")
PATIENCE = 120
"""Seconds after which a run of MLlib is cancelled."""
MIN_COUNTS = {"retail": 18, "T10I4D100K": 100, "10M": 1_000, "chess": 1_598, "3M": 300, "30M": 3_000}
LONG = {"tid": "tid", "item": "item"}


def lines(spark: SparkSession, name: str) -> DataFrame:
    """Rows (tid, item) in a Parquet file that is kept for the next run. "10M" is that many synthetic rows."""
    path = FOLDER / f"{name}.parquet"
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        with duckdb.connect() as con:
            if name.endswith("M"):
                sa.datasets.synthetic(int(name[:-1]) * 100_000, con=con).to_view("baskets")
            else:
                load_baskets(con, name)
            con.table("baskets").to_parquet(str(path))
    return spark.read.parquet(str(path))


def with_auto(rows: DataFrame, min_count: int) -> tuple[int, int]:
    """How many itemsets there are, and the sum of their counts."""
    with sa.mine(rows, **LONG, min_count=min_count) as found:
        return len(found), found.relation.agg(functions.sum("count")).first()[0]


def with_mllib(rows: DataFrame, min_count: int, patience: float = PATIENCE) -> tuple[int, int] | None:
    baskets = rows.groupBy("tid").agg(functions.collect_set("item").alias("items")).cache()
    alarm = threading.Timer(patience, rows.sparkSession.sparkContext.cancelAllJobs)
    alarm.start()
    try:
        with suppress(Py4JJavaError):
            model = FPGrowth(minSupport=(min_count - 0.5) / baskets.count()).fit(baskets)
            return tuple(model.freqItemsets.agg(functions.count("*"), functions.sum("freq")).first())
        return None
    finally:
        alarm.cancel()
        baskets.unpersist()


def against_mllib(spark: SparkSession, *names: str) -> None:
    def rows() -> Iterator[list[Any]]:
        for name in names or ("retail", "T10I4D100K", "10M", "chess"):
            data, count = lines(spark, name), MIN_COUNTS[name]
            ours, answer = timed(lambda data=data, count=count: with_auto(data, count))
            theirs, other = timed(lambda data=data, count=count: with_mllib(data, count))
            assert other == answer or (other is None and theirs >= PATIENCE), (answer, other)
            shown = f"{theirs:.1f}" if other else f"no result in {PATIENCE}"
            ratio = f"{theirs / ours:.1f}" if other else f"over {PATIENCE / ours:.1f}"
            yield [name, count, answer[0], ours, shown, ratio]

    warm_up(spark)
    print_table(["data", "min count", "itemsets", "auto", "MLlib", "ratio"], rows())


def scale(spark: SparkSession) -> None:
    def metric(page: str, *names: str) -> int:
        context = spark.sparkContext
        with urlopen(f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/{page}") as answer:
            return sum(entry[name] for entry in json.load(answer) for name in names)

    def rows() -> Iterator[list[Any]]:
        for name, order in [("3M", "by basket"), ("30M", "by basket"), ("3M", "shuffled")]:
            data = lines(spark, name)
            if order == "shuffled":
                data.repartition(8).write.mode("overwrite").parquet(str(FOLDER / order))
                data = spark.read.parquet(str(FOLDER / order))
            total, before = data.count(), metric("executors", "totalShuffleWrite")
            seconds, found = timed(lambda d=data, n=name: sa.mine(d, **LONG, min_count=MIN_COUNTS[n]))
            shuffled = metric("executors", "totalShuffleWrite") - before
            stored = metric("storage/rdd", "memoryUsed", "diskUsed")
            yield [total, order, len(found), seconds, shuffled / total, stored / total]
            found.close()

    warm_up(spark)
    print_table(["rows", "order", "itemsets", "seconds", "bytes shuffled a row", "bytes kept a row"], rows())


def genres(spark: SparkSession) -> None:
    films = duckdb.read_csv(str(DATA / "benchmark" / "movielens_movies.csv")).to_arrow_table()
    sources = [spark.createDataFrame(films), films]

    def mine(source: Any, algorithm: str, share: float) -> Any:
        with sa.mine(source, item="genres", sep="|", algorithm=algorithm, min_support=share) as found:
            return found.df()

    def rows() -> Iterator[list[Any]]:
        for share, published in {0.005: 160, 0.01: 92, 0.015: 70, 0.02: 55}.items():
            runs = [
                timed(lambda given=(source, algorithm, share): mine(*given))
                for source in sources
                for algorithm in ("vertical", "apriori")
            ]
            assert all(len(found) == published and found.equals(runs[0][1]) for _, found in runs)
            yield [f"{share:.1%}", published, *(seconds for seconds, _ in runs)]

    for source in sources:
        mine(source, "apriori", 0.02)
    engines = [
        f"{algorithm}, {engine}" for engine in ("Spark", "DuckDB") for algorithm in ("vertical", "apriori")
    ]
    print_table(["support", "itemsets", *engines], rows())


def warm_up(spark: SparkSession) -> None:
    """The JVM takes minutes of work to compile Spark's planner."""
    for name in ("retail", "T10I4D100K", "retail", "10M"):
        with_auto(lines(spark, name), MIN_COUNTS[name])
    with_mllib(lines(spark, "chess"), 2_800)


def start() -> SparkSession:
    """Spark's defaults, but for the memory. Its web UI, which has the metrics, listens on loopback."""
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost")
    settings = {"spark.driver.memory": "6g", "spark.ui.showConsoleProgress": "false"}
    return SparkSession.builder.master("local[*]").config(map=settings).getOrCreate()


if __name__ == "__main__":
    parts = {"mllib": against_mllib, "scale": scale, "genres": genres}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](start(), *sys.argv[2:])
