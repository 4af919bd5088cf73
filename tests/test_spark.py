"""The miner on Spark, against brute force and against DuckDB. Each run takes seconds, so each tries much."""

import gc
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from importlib.util import find_spec

import oracle
import pandas as pd
import pytest
import spark_sessions
from conftest import need
from spark_sessions import long_rows
from sqlglot import exp

import sqlapriori as sa
from sqlapriori.algorithms import auto
from sqlapriori.engines.spark import SPARK, SparkEngine, statements
from sqlapriori.engines.spark.dialect import spark_sql
from sqlapriori.templates import SQL_FOLDER, query, template
from sqlapriori.workspace import Workspace

pytestmark = pytest.mark.xdist_group("spark")

LONG = {"tid": "tid", "item": "item"}
DUCKDB_ONLY = re.compile(
    r"(cli|datasets|engine|export|spark)/|sources/(bytes|catalog|cells/|csv|glob|json|lines|parquet|readings"
    r"|sample_cells|unclosed_quote)|pair_lists/suspects"
)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    need(find_spec("pyspark") and shutil.which("java"), "pyspark and Java")
    session = spark_sessions.builder(tmp_path_factory.mktemp("warehouse")).master("local[2]").getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def spread(monkeypatch):
    """Treat tiny tables as large ones: in several partitions, and never marked for broadcast."""
    monkeypatch.setattr(statements, "ONE_TASK_BYTES", 64)
    monkeypatch.setattr("sqlapriori.engines.spark.broadcasts.BROADCAST_BYTES", 0)


def held(spark):
    """The views and cached data sets in the session."""
    Workspace(SparkEngine(spark)).collect_garbage()
    views = {row.viewName for row in spark.sql("SHOW VIEWS").collect()}
    return views, set(spark.sparkContext._jsc.getPersistentRDDs())


def assert_same(on_spark, on_duckdb):
    assert len(on_duckdb)
    frames = (each if isinstance(each, pd.DataFrame) else each.df() for each in (on_spark, on_duckdb))
    pd.testing.assert_frame_equal(*frames)


def test_portable_queries_parse_and_call_functions_that_spark_has(spark):
    parser = spark._jsparkSession.sessionState().sqlParser()
    words = [*spark.sql("SHOW FUNCTIONS").collect(), *spark.sql("SELECT * FROM sql_keywords()").collect()]
    known = {word[0].lower() for word in words}
    names = [path.relative_to(SQL_FOLDER).as_posix().partition(".")[0] for path in SQL_FOLDER.rglob("*.sql")]
    unknown = {}
    for name in sorted(name for name in names if not DUCKDB_ONLY.match(name)):
        tree = template(name, SPARK).copy()
        parse = parser.parsePlan if isinstance(tree, exp.Query) else parser.parseExpression
        for slot in list(tree.find_all(exp.Placeholder)):
            slot.replace(exp.to_identifier(f"given_{slot.name}"))
        text = spark_sql(tree)
        parse(text)
        called = set(re.findall(r"(\w+)\(", re.sub(r"'[^']*'|AS \w+", "", text).lower()))
        unknown |= dict.fromkeys(called - known, name)
    assert unknown == {}


def test_functions_mean_what_they_mean_on_duckdb(spark, con):
    select = """
        SELECT len(l) AS a, list_slice(l, 2, 3) AS b, list_slice(l, 1, 0) AS c, list_extract(l, 1) AS d,
               list_extract(l, 9) AS e, l[2] AS f, list_position(l, 7) AS g, list_concat(l, nothing) AS h,
               generate_series(1, 0) AS i, range(3) AS j, list_reduce(l, lambda x, y: x - y) AS k,
               list_has_all(l, [2]) AS m, list_has_any(l, [7]) AS n, 7 // 2 AS o, 7 / 2 AS p,
               list_sum(l) AS q, (1 | 2) & xor(6, 3) AS r, list_sort(l) AS s, 10 + unnest(l) AS t,
               unnest(range(2)) AS u, len(nothing) AS v,
               (SELECT list(x) FILTER (WHERE x > 1) FROM (SELECT 1 AS x) AS one) AS w, '${a}\\' AS z
        FROM (SELECT [3, 1, 2] AS l, CAST(NULL AS INT[]) AS nothing) AS given"""
    assert (
        Workspace(SparkEngine(spark)).fetch(exp.maybe_parse(select, dialect="duckdb"))
        == con.sql(select).fetchall()
    )


def test_large_tables_are_numbered_in_order_by_many_tasks(spark):
    workspace = Workspace(SparkEngine(spark))
    rows = workspace.register("rows", spark.range(200_000).selectExpr("id * 7919 % 200000 AS n"))
    order = [exp.Ordered(this=exp.column("n"), desc=True)]
    table = workspace.table(
        "ranked", query("diversity/ranked", rules=rows, columns=exp.column("n"), order=order)
    )
    ranked = spark.table(table.name)
    assert (table.rows, ranked.columns) == (200_000, ["n", "_place"])
    assert ranked.where("n + _place <> 200000").isEmpty()
    assert ranked.selectExpr("spark_partition_id()").distinct().count() == 2


@pytest.mark.parametrize(
    ("seed", "arguments"),
    [
        (1, {"algorithm_options": {"method": "pair_lists"}, "max_size": 3}),
        (5, {"algorithm_options": {"method": "bitmaps"}, "max_size": 4}),
        (3, {"algorithm": "apriori", "max_size": 3}),
        (3, {"algorithm": "aprioritid", "max_size": 4}),
        (3, {"algorithm": "vertical", "max_size": 4}),
        (7, {"kind": "closed"}),
        (9, {"kind": "maximal"}),
    ],
    ids=str,
)
def test_equals_brute_force(spark, seed, arguments):
    baskets = oracle.random_baskets(seed, most_items=6)
    expected = oracle.frequent(baskets, 2, arguments.get("kind", "all"))
    found = sa.mine(long_rows(spark, baskets), **LONG, min_count=2, **arguments)
    assert oracle.counts_of(found) == {
        s: n for s, n in expected.items() if len(s) <= arguments.get("max_size", 9)
    }


def test_in_several_partitions_with_classes_wider_than_a_mask(spark, spread):
    baskets = [*oracle.D, *(list(basket) for basket in ("abcde", "bcde", "acde", "abde", "aa", ""))]
    found = sa.mine(long_rows(spark, baskets), **LONG, min_count=2, algorithm_options={"width": 2})
    assert oracle.counts_of(found) == oracle.frequent(baskets, 2)
    assert "BROADCAST" not in found.sql


def test_twelve_levels(spark, spread):
    # Each basket lacks another item, so no extension is perfect and every level is counted.
    baskets = [list(range(12)), *([item for item in range(12) if item != lacking] for lacking in range(12))]
    found = sa.mine(baskets, con=spark, min_count=1)
    assert oracle.counts_of(found) == oracle.frequent(baskets)
    assert list(found.levels["method"][1:]) == ["masks"] * 11


def test_filters_labels_values_groups_and_rules_equal_duckdb(spark, con):
    lines = sa.datasets.demo()
    products = lines.groupby("code", as_index=False)[["category", "price"]].max()
    con.register("products", products)
    spark.createDataFrame(con.sql("FROM products").to_arrow_table()).createOrReplaceTempView("products")

    def answers(engine):
        found = sa.mine(
            lines,
            con=engine,
            tid="order_id",
            item="code",
            label="product",
            value="quantity * price",
            by="store",
            min_support=0.03,
            max_size=3,
            where="quantity > $least AND ordered_at > $since",
            basket_having="count(*) > 1",
            item_info="products",
            item_where="category IS NOT NULL",
            having="sum(price) <= 12 AND count(DISTINCT category) <= 2",
            params={"least": 0, "since": lines["ordered_at"].min()},
        )
        rules = found.rules(0.3, measures=["phi", "odds_ratio"])
        best = rules.where("lift > 1").non_redundant().significant().top(3, by="lift", per_group=True)
        return found, found.groups, rules, best

    for pair in zip(answers(spark), answers(con), strict=True):
        assert_same(*pair)


def test_lists_top_k_and_recommendations(spark, con):
    texts = pd.DataFrame({"basket": [" | ".join(basket) for basket in oracle.D] + [None]})

    def answers(engine):
        rules = sa.mine(texts, con=engine, item="basket", sep="|", top_k=6, containing=["a", "b"]).rules(0.5)
        return rules, rules.recommend(["c"]), rules.diverse(1)

    for pair in zip(answers(spark), answers(con), strict=True):
        assert_same(*pair)


def test_top_k_raises_its_threshold_on_the_way(spark, con, monkeypatch):
    monkeypatch.setattr(auto, "WORTH_RAISING", 0)
    assert_same(*(sa.mine(oracle.D, con=engine, top_k=4) for engine in (spark, con)))


def test_save_load_and_write_keep_awkward_text(spark, tmp_path):
    basket = sorted(["o'k", "${env:HOME}", "a\\b", "`牛奶`"])
    found = sa.mine([basket], con=spark, min_count=1, max_size=1, containing=basket)
    expected = {(item,): 1 for item in basket}
    assert "${env:HOME}" in repr(found)
    found.top(1).save("kept")
    with pytest.raises(sa.UsageError, match="replace=True"):
        found.save("kept")
    found.save("kept", replace=True)
    with pytest.raises(sa.EngineError, match="on purpose"):
        SparkEngine(spark).save(
            exp.table_("kept"), "SELECT int(raise_error('on purpose')) AS n", replace=True
        )
    loaded = sa.load("kept", con=spark)
    assert oracle.counts_of(loaded) == expected
    assert "${env:HOME}" in repr(loaded)
    assert [table.name for table in spark.catalog.listTables() if not table.isTemporary] == ["kept"]
    found.write(tmp_path / "found.json")
    assert [row["items"] for row in json.loads((tmp_path / "found.json").read_text())] == [
        [x] for x in basket
    ]


def test_the_session_is_left_as_it_was(spark):
    source = long_rows(spark, oracle.D).cache()
    source.count()
    gc.collect()  # the results that earlier tests left open
    settings, before = spark.conf.getAll, held(spark)
    with sa.mine(source, **LONG, min_count=2, max_size=1) as found:
        assert found.relation.count() == 4
        assert held(spark) != before
    assert held(spark) == before
    with pytest.raises(sa.TooManyResults):
        sa.mine(source, **LONG, min_count=1, max_results=2)
    with pytest.raises(sa.EngineError, match="on purpose") as failure:
        sa.mine(source, **LONG, min_count=1, where="tid < 3 OR raise_error('on purpose') IS NULL")
    assert "\tat " not in str(failure.value)
    assert (spark.conf.getAll, held(spark), set(spark.sparkContext.getJobTags())) == (settings, before, set())
    assert source.storageLevel.useMemory
    source.unpersist()


def test_ctrl_c_stops_the_jobs(spark):
    before, jobs = held(spark), spark.sparkContext.statusTracker().getActiveJobsIds
    main = threading.get_ident()

    def interrupt():
        while not jobs():
            time.sleep(0.05)
        signal.pthread_kill(main, signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    endless = spark.range(10**13).where("hash(id) = 0 AND xxhash64(id) = 0")
    with pytest.raises(KeyboardInterrupt):
        sa.mine(endless, tid="id", item="id % 7", min_count=1)
    patience = time.monotonic() + 60
    while (running := jobs()) and time.monotonic() < patience:
        time.sleep(0.05)
    spark.sparkContext.cancelAllJobs()
    assert not running
    assert held(spark) == before


def test_only_stored_rows_are_read_twice(spark, tmp_path):
    engine = SparkEngine(spark)
    spark.range(3).write.parquet(str(tmp_path / "rows"))
    stored = spark.read.parquet(str(tmp_path / "rows"))
    for frame, expected in [
        (stored, True),
        (stored.where("rand() < 0.5"), False),
        (stored.selectExpr("uuid()"), False),
    ]:
        frame.createOrReplaceTempView("asked")
        assert engine.is_stored("SELECT * FROM asked") is expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"source": "orders"}, "orders"),
        ({"source": SQL_FOLDER / "orders.csv"}, "spark.read"),
        ({"item_info": SQL_FOLDER / "products.csv"}, "item_info is a table"),
        ({"encoding": "cp1252"}, "encoding does not work on Spark"),
        ({"where": "itme = 'a'"}, "Did you mean 'item'"),
        ({"where": "list_contains(['a'], item)"}, "In where"),
        ({"con": ":memory:"}, "its own session"),
    ],
)
def test_wrong_calls(spark, arguments, message):
    with pytest.raises(sa.UsageError, match=message):
        sa.mine(**{"source": long_rows(spark, oracle.D), "con": spark, **LONG, "min_count": 1, **arguments})


@pytest.mark.parametrize("kind", ["cluster", "connect"])
def test_other_sessions(kind):
    need(find_spec("pyspark") and shutil.which("java"), "pyspark and Java")
    done = subprocess.run(
        [sys.executable, spark_sessions.__file__, kind], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr[-4000:]
