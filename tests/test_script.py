"""`.sql` gives the same rows on a connection that has never met the package."""

import gzip

import duckdb
import oracle
import pytest

import sqlapriori as sa

LINES = oracle.long_frame(oracle.D)


def with_table():
    con = duckdb.connect()
    con.execute("CREATE TABLE lines AS FROM LINES")
    return con


def replayed(result, con):
    rows = con.execute(result.sql).fetchall()
    assert rows
    return rows


def rows_of(result):
    return [tuple(row.values()) for row in result.arrow().to_pylist()]


@pytest.mark.parametrize("algorithm", ["auto", "apriori", "sampling"])
def test_reproduces_itemsets_from_a_table(algorithm):
    found = sa.mine("lines", con=with_table(), min_count=2, algorithm=algorithm)
    assert replayed(found, with_table()) == rows_of(found)


def test_reproduces_narrowed_rules_with_the_users_sql_as_written():
    where = "item <> 'x,  FROM  y' -- a remark\n AND tid IS DISTINCT FROM $skipped"
    found = sa.mine("lines", con=with_table(), min_count=2, where=where, params={"skipped": 6})
    rules = found.rules(0.6).where("lift > 1").top(3, by="confidence")
    assert replayed(rules, with_table()) == rows_of(rules)
    assert "'x,  FROM  y'" in rules.sql


@pytest.mark.parametrize("name", ["it's.csv", "lines.csv.gz", "lines.parquet"])
def test_reproduces_itemsets_from_a_file(tmp_path, name):
    path = tmp_path / name
    LINES.to_parquet(path) if name.endswith("parquet") else LINES.to_csv(path, index=False)
    found = sa.mine(path, min_count=2)
    assert replayed(found, duckdb.connect()) == rows_of(found)


def test_reproduces_itemsets_from_a_packed_basket_file(tmp_path):
    (path := tmp_path / "baskets.dat.gz").write_bytes(gzip.compress(b"1 2 \r\n1 2 3\r\n2\r\n"))
    found = sa.mine(path, min_count=2)
    assert replayed(found, duckdb.connect()) == rows_of(found)


def test_reproduces_itemsets_in_a_database_file(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE lines AS FROM LINES")
    found = sa.mine("lines", con=path, min_count=2)
    script, expected = found.sql, rows_of(found)
    with duckdb.connect(path, read_only=True) as con:
        assert con.execute(script).fetchall() == expected


def test_names_the_inputs_that_a_shell_cannot_reach(tmp_path):
    found = sa.mine(LINES, min_count=2)
    assert "-- sa_input_1 was data in Python" in found.sql
    assert replayed(found, duckdb.connect().register("sa_input_1", LINES)) == rows_of(found)

    LINES.to_csv(path := tmp_path / "wide.csv", index=False, encoding="utf-16")
    assert "-- 'sa_input_file_1' was a temporary copy" in sa.mine(path, min_count=2, encoding="utf-16").sql


def test_explains_its_steps():
    script = sa.mine("lines", con=with_table(), min_count=2, algorithm="apriori").sql
    assert "-- The join step" in script
    assert "-- The prune step" in script
