"""The caller's connection, file or relation gives the right answer and is left as it was."""

import gc
import os
import tempfile

import duckdb
import oracle
import pandas as pd
import pytest
from connections import (
    D_AT_2,
    fill,
    mine,
    mine_baskets,
    others_can_write,
    python,
    records,
    settings,
    shop_file,
    temporary,
)

import sqlapriori as sa
from sqlapriori.engines import choose_engine, private_settings
from sqlapriori.engines.duckdb import DUCKDB
from sqlapriori.rules.measures import STANDARD, _formulas

ODD_SETTINGS = [
    "integer_division = true",
    "default_order = 'desc'",
    "default_null_order = 'nulls_first'",
    "default_collation = 'nocase'",
    "ieee_floating_point_ops = false",
    "preserve_insertion_order = false",
    "preserve_identifier_case = false",
    "python_enable_replacements = false",
    "enable_external_access = false",
    "errors_as_json = true",
    "perfect_ht_threshold = 3",
]


def everything(con):
    """What a user would get from a run with groups, one of them NULL."""
    itemsets = mine("shops", con, by="shop", min_count=None, min_support=0.2)
    rules = itemsets.rules(0.3, measures=[name for name in _formulas(DUCKDB) if name not in STANDARD])
    results = [
        itemsets,
        rules,
        itemsets.top(2, per_group=True),
        rules.top(5, "lift"),
        mine("shops", con, kind="closed"),
    ]
    return [
        (records(result.where("true").top(10**6)), repr(result)) for result in results
    ], itemsets.groups.to_csv()


@pytest.mark.parametrize("setting", ODD_SETTINGS[:3])
def test_each_unusual_default_is_noticed_at_the_next_call(con, setting):
    itemsets = mine(con=fill(con), by={"odd": "nullif(tid % 2, 0)"})
    expected = repr(itemsets), itemsets.df().to_csv(), itemsets.top(3, "odd").df().to_csv()
    con.execute(f"SET {setting}")
    assert (repr(itemsets), itemsets.df().to_csv(), itemsets.top(3, "odd").df().to_csv()) == expected


def test_unusual_and_locked_settings_change_nothing(con):
    fill(con, oracle.D * 2 + oracle.random_baskets(1, most_baskets=9, most_items=4))
    con.execute("CREATE VIEW shops AS SELECT *, [NULL, 'x', 'y'][tid % 3 + 1] AS shop FROM lines")
    expected = everything(con)
    for setting in [*ODD_SETTINGS, "lock_configuration = true"]:
        con.execute(f"SET {setting}")
    before = settings(con)
    assert repr(everything(con)) == repr(expected)
    assert settings(con) == before


def test_the_users_own_sql_keeps_their_settings(con):
    fill(con).execute("SET integer_division = true")
    assert mine(con=con, where="tid / 2 = 1", min_count=1).n_baskets == 2


@pytest.mark.parametrize("seed", [0, 1])
def test_items_are_equal_as_the_database_compares_them(con, seed):
    baskets = [
        [chr(97 + int(item[1:]) % 26) for item in basket]
        for basket in oracle.random_baskets(seed, most_items=6)
    ]
    mixed = [
        [item.upper() if (tid + place) % 2 else item for place, item in enumerate(basket)]
        for tid, basket in enumerate(baskets)
    ]
    fill(con, mixed).execute("SET default_collation = 'nocase'")

    def folded(items):
        return tuple(sorted(item.lower() for item in items))

    itemsets, expected = mine(con=con), oracle.frequent(baskets, 2)
    assert sorted((folded(items), n) for items, n in oracle.counts_of(itemsets).items()) == sorted(
        expected.items()
    )
    rules = [(folded(rule["antecedent"]), folded(rule["consequent"])) for rule in records(itemsets.rules(0))]
    assert sorted(rules) == sorted(oracle.rules(baskets, expected))


@pytest.mark.parametrize("own", [None, "SET perfect_ht_threshold = 5", "SET GLOBAL perfect_ht_threshold = 6"])
def test_array_counters_are_raised_for_one_statement(con, own):
    con.execute(own or "SELECT 1")
    before, engine = settings(con), choose_engine(None, con)
    engine.create("probe", "SELECT current_setting('perfect_ht_threshold') AS bits", array_slots=10**5)
    assert con.sql("FROM probe").fetchall() == [(18,)]
    with pytest.raises(sa.EngineError):
        engine.create("failed", "SELECT error('no')", array_slots=10**5)
    assert settings(con) == before


def test_an_open_transaction_stays_open(con):
    earlier = mine(con=fill(con))
    con.execute("BEGIN; INSERT INTO lines VALUES (7, 'd')")
    inside = mine(con=con)
    assert oracle.counts_of(inside)[("d",)] == 3
    earlier.close()
    for mistake in (
        lambda: mine("line", con),
        lambda: mine(con=con, item="nope"),
        lambda: inside.where("nope"),
    ):
        with pytest.raises(sa.SqlaprioriError):
            mistake()
    assert len(con.table("lines")) == 14
    con.execute("ROLLBACK")
    assert len(con.table("lines")) == 13
    with pytest.raises(sa.EngineError, match="rolled back"):
        inside.df()
    inside.close()
    gc.collect()
    mine(con=con).close()
    assert temporary(con) == []


def test_a_failure_that_aborts_the_transaction_says_so(con):
    fill(con).execute("BEGIN")
    with pytest.raises(sa.SqlaprioriError, match=r"rollback\(\)"):
        mine(con=con, where="item::INT > 0")
    con.rollback()
    mine(con=con).close()
    assert temporary(con) == []


def test_no_result_is_left_unread(con):
    itemsets = mine(con=fill(con))
    for use in (repr, sa.Itemsets.df, sa.Itemsets.arrow, sa.Itemsets.close):
        use(itemsets)
        assert con.sql("SELECT 1").fetchall() == [(1,)]


def test_a_closed_connection_and_a_wrong_con_are_named(con):
    itemsets = mine(con=fill(con))
    con.close()
    for call in (itemsets.df, lambda: mine(con=con)):
        with pytest.raises(sa.EngineError, match="connection is closed"):
            call()
    assert "closed" in repr(itemsets)
    itemsets.close()
    with pytest.raises(sa.UsageError, match="con must be"):
        mine(con=42)


def test_a_read_only_connection_mines_but_does_not_save(tmp_path):
    with duckdb.connect(shop_file(tmp_path), read_only=True) as con:
        itemsets = mine(con=con)
        assert oracle.counts_of(itemsets) == D_AT_2
        with pytest.raises(sa.UsageError, match="read-only"):
            itemsets.save("sets")


@pytest.mark.parametrize("name", ["memory.db", "it's a [file].v2"])
def test_a_file_is_neither_changed_nor_held(tmp_path, name):
    path = shop_file(tmp_path, name)
    with duckdb.connect(path) as con:
        con.execute("CREATE MACRO is_big(n) AS n >= 4; CREATE TABLE wanted AS SELECT 'a' AS item")
    before = path.read_bytes(), path.stat().st_mtime_ns
    itemsets = mine(con=str(path))
    chosen = itemsets.where("is_big(count) AND items[1] IN (FROM wanted)")
    assert oracle.counts_of(chosen) == {("a",): 4}
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert os.listdir(tmp_path) == [name]
    chosen.save("sets")
    assert os.listdir(tmp_path) == [name]
    with duckdb.connect(path) as con:
        assert len(con.table("sets")) == 1


def test_a_file_is_known_by_its_stem(tmp_path):
    assert len(mine("shop.main.lines", shop_file(tmp_path))) == 8


def test_a_wrong_path_creates_nothing(tmp_path):
    path = shop_file(tmp_path)
    with pytest.raises(sa.UsageError, match=r"Did you mean 'shop\.duckdb'"):
        mine(con=tmp_path / "shp.duckdb")
    (tmp_path / "lines.csv").write_text("tid,item\n1,a\n")
    with pytest.raises(sa.UsageError, match="not a DuckDB database"):
        mine(con=tmp_path / "lines.csv")
    itemsets = mine(con=path)
    path.unlink()
    with pytest.raises(sa.UsageError, match="is gone"):
        itemsets.save("sets")
    assert len(itemsets.rules(0)) == 12
    assert os.listdir(tmp_path) == ["lines.csv"]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_file_that_this_process_has_open_keeps_its_lock(tmp_path, read_only):
    path = shop_file(tmp_path)
    earlier = mine(con=path)
    with duckdb.connect(path, read_only=read_only) as con:
        with mine(con=path) as itemsets:
            assert oracle.counts_of(itemsets) == D_AT_2
        assert len(earlier.rules(0)) == 12
        if not read_only:
            earlier.save("sets")
            assert len(con.table("sets")) == 8
        assert not others_can_write(path)
    duckdb.connect(path, read_only=not read_only).close()


def test_a_file_open_in_a_way_that_cannot_be_shared_asks_for_the_connection(tmp_path, con):
    path = shop_file(tmp_path)
    with (
        duckdb.connect(path, config={"threads": 1}),
        pytest.raises(sa.UsageError, match="Pass that connection"),
    ):
        mine(con=path)
    con.execute(f"ATTACH '{path}'")
    with pytest.raises(sa.UsageError, match="Pass that connection"):
        mine(con=path)


def test_a_file_locked_by_another_process(tmp_path):
    path = shop_file(tmp_path)
    itemsets = mine(con=path)
    with python(
        "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()", path
    ) as holder:
        holder.stdout.readline()
        for call in (
            lambda: mine(con=path),
            lambda: itemsets.save("sets"),
            lambda: itemsets.where("size IN (SELECT tid FROM lines)"),
        ):
            with pytest.raises(sa.SqlaprioriError, match=rf"locked by another process.*{holder.pid}.*Close"):
                call()
        assert len(itemsets.where("len(items) = 2")) == 3
    itemsets.save("sets")


def test_a_relation_is_mined_on_its_own_connection(con):
    fill(con).execute("CREATE TEMP TABLE wanted AS SELECT 'a' AS item")
    info = pd.DataFrame({"item": list("abcd"), "price": [1, 2, 3, 4]})
    for _ in range(2):  # the second run drops what the first has let go
        itemsets = mine(con.table("lines").filter("tid > 0"), item_info=info, item_where="price < 9")
        assert oracle.counts_of(itemsets) == D_AT_2
    assert len(itemsets.where("items[1] IN (FROM wanted)").rules(0)) == 10
    itemsets.save("sets")
    itemsets.save("again", con=con)
    assert len(con.table("sets").union(itemsets.relation)) == 16
    itemsets.close()
    mine(con.table("lines")).close()
    assert temporary(con) == ["wanted"]
    assert sorted(con.sql("SHOW TABLES").fetchall()) == [("again",), ("lines",), ("sets",), ("wanted",)]


def test_a_relation_of_another_connection_is_refused(con):
    with duckdb.connect() as other, pytest.raises(sa.UsageError, match="another DuckDB connection"):
        mine(fill(other).table("lines"), con)


def test_a_private_instance_spills_into_a_folder_that_goes_with_it(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with private_settings(memory_limit="200MiB", threads=1):
        itemsets = mine_baskets(oracle.D)
    asked = "current_setting('temp_directory'), current_setting('memory_limit'), current_setting('threads')"
    [(folder, memory, threads)] = itemsets.relation.limit(1).project(asked).fetchall()
    assert ([folder], memory, threads) == ([str(path) for path in tmp_path.iterdir()], "200.0 MiB", 1)
    itemsets.close()
    with private_settings(memory_limit="lots"), pytest.raises(sa.UsageError, match="'2GB'"):
        mine_baskets(oracle.D)
    assert list(tmp_path.iterdir()) == []
