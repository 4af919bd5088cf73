"""Whatever goes wrong, the connection stays usable and nothing is left half done."""

import gc
import itertools
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import oracle
import pytest
from connections import D_AT_2, fill, mine, python, records, settings, shop_file, temporary

import sqlapriori as sa
from sqlapriori.engines.duckdb.session import Session

MANY_LINES = "SELECT range // 10 AS tid, repeat(md5(range::VARCHAR), 8) AS item FROM range(500000)"
ENDLESS = "SELECT range AS tid, 1 AS item FROM range(20000000000) WHERE hash(range) = 1"


def fail(run, session, statements):
    run(session, "SELECT error('injected')")


def interrupt(run, session, statements):
    """Ctrl-C at the worst moment: the statement has taken effect, and its caller does not know."""
    run(session, *statements)
    raise KeyboardInterrupt


def break_every_statement(monkeypatch, work, fault, check):
    """Do the work once for each of its statements, with a fault at that one. Gives their number."""
    real = Session.run
    for doomed in itertools.count():
        numbers = itertools.count()

        def run(session, *statements, numbers=numbers, doomed=doomed):
            return fault(real, session, statements) if next(numbers) == doomed else real(session, *statements)

        with monkeypatch.context() as patch:
            patch.setattr(Session, "run", run)
            try:
                work()
            except KeyboardInterrupt as error:
                assert fault is interrupt
                check(error)
            except sa.SqlaprioriError as error:
                assert fault is fail
                assert "injected" in str(error)
                check(error)
            else:
                assert next(numbers) <= doomed, "the fault was swallowed"
                break
    return doomed


@pytest.mark.parametrize("fault", [fail, interrupt])
def test_a_fault_at_every_statement_of_mining_and_rules(con, monkeypatch, fault):
    con.execute("SET perfect_ht_threshold = 1")  # so that even this little data changes the setting
    before, frame, kept = settings(con), oracle.long_frame(oracle.D), []

    def check(error):
        assert temporary(con) == tables
        assert con.sql("SELECT current_setting('perfect_ht_threshold')").fetchall() == [(1,)]

    for work in (lambda: mine(frame, con), lambda: kept[0].rules(0), lambda: kept[1].where("lift > 1")):
        tables = temporary(con)
        assert break_every_statement(monkeypatch, lambda work=work: kept.append(work()), fault, check) >= 3
    assert settings(con) == before
    assert (oracle.counts_of(kept[0]), len(kept[1].df())) == (D_AT_2, 12)


@pytest.mark.parametrize("fault", [fail, interrupt])
def test_a_fault_at_every_statement_of_saving_into_a_file(tmp_path, monkeypatch, fault):
    path = shop_file(tmp_path)
    itemsets = mine(con=path)
    itemsets.top(1).save("sets")

    def check(error):
        with duckdb.connect(path, read_only=True) as con:
            saved = "SELECT comment::JSON->>'rows' FROM duckdb_tables() WHERE table_name = 'sets'"
            assert con.sql(f"SELECT count(*), ({saved}) FROM sets").fetchall() in ([(1, "1")], [(8, "8")])

    assert break_every_statement(monkeypatch, lambda: itemsets.save("sets", replace=True), fault, check) > 5
    assert oracle.counts_of(sa.load("sets", path)) == D_AT_2


@pytest.mark.parametrize("as_relation", [False, True])
def test_ctrl_c_stops_a_query_that_would_run_for_minutes(con, as_relation):
    # Cold, the first run would still be importing when the signal comes.
    assert oracle.counts_of(mine(con=fill(con))) == D_AT_2
    alarm = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        alarm.start()
        mine(con.sql(ENDLESS)) if as_relation else mine(ENDLESS, con)
    with mine(con=con) as itemsets:
        assert oracle.counts_of(itemsets) == D_AT_2
    assert temporary(con) == []


@pytest.mark.parametrize(
    ("limits", "named"),
    [
        ({"memory_limit": "4MB", "temp_directory": ""}, "Raise memory_limit"),
        (
            {"memory_limit": "40MB", "threads": 1, "max_temp_directory_size": "1MB"},
            "Raise max_temp_directory_size",
        ),
    ],
)
def test_running_out_of_room_names_the_setting(tmp_path, limits, named):
    with duckdb.connect(config={"temp_directory": str(tmp_path)}) as con:
        for name, limit in limits.items():
            con.execute(f"SET {name} = '{limit}'")
        with pytest.raises(sa.EngineError, match=named):
            mine(con.sql(MANY_LINES), con)
        assert temporary(con) == []
        assert con.sql("SELECT 1").fetchall() == [(1,)]


# Mines 16,383 itemsets, and stores them where no file may grow past 100 kB.
WRITER = """if True:
    import resource, signal, sys, sqlapriori as sa
    database, file, on_full_disk = sys.argv[1:]
    lines = "SELECT 1 AS tid, md5(range::VARCHAR) AS item FROM range(14)"
    itemsets = sa.mine(lines, con=database, tid="tid", item="item", min_count=1)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN if on_full_disk == "fail" else signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
    for store in [lambda: itemsets.write(file)] * bool(file) + [lambda: itemsets.save("sets", replace=True)]:
        try:
            store()
        except sa.EngineError as error:
            print(error)
"""


@pytest.mark.parametrize(("file", "on_full_disk"), [("sets.csv", "fail"), ("sets.csv", "die"), ("", "die")])
def test_a_full_disk_or_sudden_death_leaves_the_old_table_and_file(tmp_path, file, on_full_disk):
    """Like kill -9, the default action of SIGXFSZ runs no handler. Unlike it, it always hits mid-write."""
    path = shop_file(tmp_path)
    old = mine(con=path)
    old.save("sets")
    old.write(tmp_path / "sets.csv")
    written = (tmp_path / "sets.csv").read_text()

    process = python(WRITER, path, file and tmp_path / file, on_full_disk)
    output, errors = process.communicate()
    if on_full_disk == "fail":
        assert (output.count("The disk is full"), errors) == (2, "")
        assert [name for name in os.listdir(tmp_path) if name.startswith(".")] == []
    else:
        assert process.returncode == -signal.SIGXFSZ, errors
    assert (tmp_path / "sets.csv").read_text() == written
    assert records(sa.load("sets", path)) == records(old)


def test_threads_mine_through_their_own_cursors_or_share_a_result(con):
    shared = mine(con=fill(con))

    def work(seed):
        baskets = oracle.random_baskets(seed, most_items=6)
        with con.cursor() as cursor:
            with mine(con=fill(cursor, baskets, f"lines_{seed}"), source=f"lines_{seed}") as itemsets:
                assert oracle.counts_of(itemsets) == oracle.frequent(baskets, 2)
            assert temporary(cursor) == []
        assert len(shared.where(f"count > {seed}").df()) == sum(n > seed for n in D_AT_2.values())

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(4)))


def test_two_live_results_outlast_their_source(con):
    first = mine(con=fill(con), min_size=2)
    con.execute("DELETE FROM lines WHERE item = 'a'")
    second = mine(con=con)
    con.execute("DROP TABLE lines")
    assert oracle.counts_of(second) == {items: n for items, n in D_AT_2.items() if "a" not in items}
    second.close()
    counts = ("count", "antecedent_count", "consequent_count")
    found = {
        (tuple(rule["antecedent"]), tuple(rule["consequent"])): tuple(rule[name] for name in counts)
        for rule in records(first.rules(0))
    }
    assert found == oracle.rules(oracle.D, D_AT_2)


def test_many_runs_do_not_pile_up(con):
    """With the cycle collector off, a table that a reference cycle holds would stay."""
    frame, sizes = oracle.long_frame(oracle.D), set()
    gc.disable()
    try:
        for _ in range(4):
            assert len(mine(frame, con).rules(0).top(3)) == 3
            sizes.add(len(temporary(con)))
        mine(frame, con).close()
    finally:
        gc.enable()
    assert len(sizes) == 1
    assert temporary(con) == []
