import duckdb
import oracle
import pytest

import sqlapriori as sa

TEXTBOOK = [list("acd"), list("bce"), list("abce"), list("be")]


def tables(con):
    return {
        name
        for (name,) in con.execute("SELECT table_name FROM duckdb_tables() WHERE NOT temporary").fetchall()
    }


def sets(con, table):
    return sorted("".join(items) for (items,) in con.execute(f"SELECT items FROM {table}").fetchall())


def test_keeps_every_step_with_real_names(con):
    sa.mine(TEXTBOOK, con=con, min_count=2, algorithm="aprioritid", keep_tables="k").close()
    assert sets(con, "k_horizontal") == ["abce", "acd", "bce", "be"]
    assert con.execute("SELECT tid FROM k_vertical WHERE item = 'a' ORDER BY tid").fetchall() == [(1,), (3,)]
    assert sets(con, "k_joined_2") == sets(con, "k_pruned_2") == ["ab", "ac", "ae", "bc", "be", "ce"]
    assert sets(con, "k_frequent_2") == ["ac", "bc", "be", "ce"]
    assert sets(con, "k_pruned_3") == ["bce"]
    assert con.execute("FROM k_frequent_3").fetchall() == [(list("bce"), 2)]
    assert len(sets(con, "k_aprioritid_2")) == 11
    assert con.execute("FROM k_aprioritid_3 ORDER BY tid").fetchall() == [(2, list("bce")), (3, list("bce"))]


def test_shows_what_the_prune_step_drops(con):
    baskets = [list("ab"), list("ac")] * 2 + [list("bd"), list("cd")] * 2
    sa.mine(baskets, con=con, min_count=2, algorithm="apriori", keep_tables="k")
    assert "abc" in sets(con, "k_joined_3")
    assert sets(con, "k_pruned_3") == []


def test_a_later_run_replaces_all_tables_of_an_earlier_one(con):
    con.execute("CREATE SCHEMA study; CREATE TABLE study.k_notes AS SELECT 1")
    sa.mine(TEXTBOOK, con=con, min_count=2, algorithm="vertical", keep_tables="study.k")
    sa.mine(TEXTBOOK, con=con, min_count=2, max_size=1, keep_tables="study.k")
    assert tables(con) == {"k_notes", "k_horizontal", "k_vertical", "k_frequent_1"}


@pytest.mark.parametrize("name", ["k_vertical", "K_FREQUENT_2"])
def test_never_overwrites_the_users_own_table(con, name):
    con.execute(f"CREATE TABLE {name} AS SELECT 42")
    with pytest.raises(sa.UsageError, match="Choose another prefix"):
        sa.mine(TEXTBOOK, con=con, min_count=2, keep_tables="k")
    assert tables(con) == {name}
    assert con.execute(f"FROM {name}").fetchall() == [(42,)]


def test_keeps_nothing_after_an_error(con):
    with pytest.raises(sa.TooManyResults):
        sa.mine(TEXTBOOK, con=con, min_count=2, algorithm="apriori", keep_tables="k", max_results=8)
    assert con.execute("FROM duckdb_tables()").fetchall() == []


def test_keeps_groups_in_a_database_file(tmp_path):
    with duckdb.connect(path := tmp_path / "shop.duckdb") as con:
        con.register("frame", oracle.long_frame(oracle.D))
        con.execute("CREATE TABLE lines AS SELECT *, tid <= 3 AS early FROM frame")
    found = sa.mine("lines", con=path, by="early", min_count=3, algorithm="dic", keep_tables="k")
    assert len(found) == 3
    with duckdb.connect(path) as con:
        assert con.execute("SELECT early, items, count FROM k_frequent_2").fetchall() == [
            (True, ["a", "b"], 3)
        ]
        assert con.execute("SELECT count(*) FROM k_horizontal WHERE NOT early").fetchall() == [(3,)]


def test_needs_a_database_that_can_be_written(tmp_path):
    with pytest.raises(sa.UsageError, match="Pass con"):
        sa.mine(TEXTBOOK, min_count=2, keep_tables="k")
    duckdb.connect(path := tmp_path / "shop.duckdb").close()
    with duckdb.connect(path, read_only=True) as con, pytest.raises(sa.UsageError, match="read-only"):
        sa.mine(TEXTBOOK, con=con, min_count=2, keep_tables="k")
