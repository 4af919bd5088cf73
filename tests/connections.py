"""What the tests of results and connections share."""

import subprocess
import sys

import duckdb
import oracle

import sqlapriori as sa

D_AT_2 = oracle.frequent(oracle.D, 2)


def fill(con, baskets=oracle.D, name="lines"):
    """Store baskets as a table (tid, item)."""
    con.from_df(oracle.long_frame(baskets)).create(name)
    return con


def mine(source="lines", con=None, **arguments):
    return sa.mine(source, con=con, **{"tid": "tid", "item": "item", "min_count": 2} | arguments)


def mine_baskets(baskets, con=None, **arguments):
    return mine(oracle.long_frame(baskets), con, **arguments)


def shop_file(folder, name="shop.duckdb"):
    """A closed database file with the table `lines`."""
    with duckdb.connect(folder / name) as con:
        fill(con)
    return folder / name


def temporary(con):
    """The temporary tables and views of a connection."""
    listed = con.execute("SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'")
    return sorted(name for (name,) in listed.fetchall())


def settings(con):
    return dict(con.execute("SELECT name, value FROM duckdb_settings()").fetchall())


def records(result):
    return result.df().to_dict("records")


def python(script, *arguments, **options):
    """Start a script in a process of its own."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes, **options)


def others_can_write(path):
    process = python("import duckdb, sys; duckdb.connect(sys.argv[1])", path)
    process.communicate()
    return process.returncode == 0
