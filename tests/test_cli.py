"""The command line, as a shell would use it."""

import csv
import inspect
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

import sqlapriori as sa
from sqlapriori.cli import flags, program, values
from sqlapriori.cli.messages import in_flags

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, "-m", "sqlapriori"]
SHOP = "orders.csv --tid order_id --item product --min-support 2% --max-size 3"
ARGUMENTS = {"tid": "order_id", "item": "product", "min_support": 0.02, "max_size": 3}


@pytest.fixture(scope="module")
def orders():
    return sa.datasets.demo().head(2000)


@pytest.fixture(scope="module")
def itemsets(orders):
    return sa.mine(orders, **ARGUMENTS)


@pytest.fixture(autouse=True)
def folder(orders, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SQLAPRIORI_TRACEBACK", "1")
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    orders.to_csv("orders.csv", index=False)
    Path("d.basket").write_text("a,b,c\na,b,c\na,b\na,c\nb,d\nd\n")


@pytest.fixture
def database(orders):
    with duckdb.connect("shop.duckdb") as con:
        con.from_df(orders).to_table("lines")


def mine(words, *more, code=0, **settings):
    done = CliRunner().invoke(
        program, ["mine", *shlex.split(words), *more], catch_exceptions=False, **settings
    )
    assert done.exit_code == code, done.stderr
    return done


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def sides(done):
    return [(json.loads(row["antecedent"]), json.loads(row["consequent"])) for row in rows(done)]


def test_every_argument_has_a_flag_and_every_flag_is_documented():
    arguments = {*inspect.signature(sa.mine).parameters, *inspect.signature(sa.Itemsets.rules).parameters}
    assert arguments - set(flags.names_of(flags.ALL)) == {"self", "source"}
    page, shown = (ROOT / "docs" / "command-line.md").read_text("utf-8"), mine("--help").stdout
    spelled = {name for flag in flags.ALL for name in (*flag.opts, *flag.secondary_opts)}
    in_tables = re.findall(r"`(-[\w-]+)", " ".join(re.findall(r"^\| (`-.*?) \|", page, re.M)))
    assert set(in_tables) == spelled
    assert spelled <= set(re.findall(r"-[\w-]+", shown))


@pytest.mark.parametrize("layout", ["long", "list", "baskets", "onehot", "table"])
def test_a_public_case_of_each_layout(data, layout):
    cases = json.loads((data / "cases.json").read_text("utf-8"))
    cases = [case for case in cases if case["args"].get("layout", "long") == layout]
    case = min(cases, key=lambda case: case["n_baskets"] + case["rules"])
    words = [str(data / case["file"]), "--min-confidence", str(case["min_confidence"])]
    for name, value in case["args"].items():
        words += [flags.spelled(name), ",".join(value) if isinstance(value, list) else str(value)]
    done = mine("", *words)
    assert len(rows(done)) == case["rules"]
    assert f"from {case['n_baskets']:,} baskets" in done.stderr


def test_mines_a_database_without_changing_it_and_saves_into_it(data):
    with duckdb.connect("retail.duckdb") as con:
        con.read_csv(str(data / "benchmark" / "online_retail.csv.gz"), all_varchar=True).to_table("lines")
    before, files = Path("retail.duckdb").read_bytes(), os.listdir()
    call = "retail.duckdb --table lines --tid InvoiceNo --item StockCode --min-support 0.01"
    assert len(rows(mine(f"{call} --itemsets --max-size 1"))) == 598
    assert Path("retail.duckdb").read_bytes() == before and os.listdir() == files
    assert mine(f"{call} --min-confidence 0.5 --save rules").stdout == ""
    assert len(sa.load("rules", con="retail.duckdb")) == 375


def test_a_query_and_replacing_a_saved_table(database):
    call = "shop.duckdb --query 'SELECT order_id AS tid, store AS item FROM lines' --itemsets --save stores"
    mine(f"{call} --min-count 1")
    assert "--replace" in mine(f"{call} --min-count 1", code=2).stderr
    mine(f"{call} --min-count 1 --top 1 --replace")
    assert len(sa.load("stores", con="shop.duckdb")) == 1


def test_a_file_can_be_mined_and_saved_into_a_database(database):
    mine("d.basket --con shop.duckdb --min-count 2 --min-confidence 0 --save rules")
    assert len(sa.load("rules", con="shop.duckdb")) == 12


@pytest.mark.parametrize(
    ("words", "same"),
    [
        ("--min-lift 3 --max-consequent 1", lambda found: found.rules(min_lift=3, max_consequent=1)),
        ("--sort lift --top 4", lambda found: found.rules().top(4, "lift")),
        ("--sort 'lift * 2' --ascending", lambda found: found.rules().top(9999, "lift", ascending=True)),
        ("--result-where 'lift > $x' --params x=5", lambda found: found.rules().where("lift > 5")),
        ("--non-redundant --diverse 3", lambda found: found.rules().non_redundant().diverse(3)),
        ("--significant --alpha 1e-9 --adjust none", lambda found: found.rules().significant(1e-9, None)),
    ],
)
def test_flags_do_what_the_library_does(itemsets, words, same):
    expected = same(itemsets).df()
    assert len(expected) > 0
    assert sides(mine(f"{SHOP} {words}")) == list(
        zip(map(list, expected.antecedent), map(list, expected.consequent), strict=True)
    )


def test_measures_and_sides():
    done = mine("d.basket --min-count 2 --antecedent a --consequent b --measures jaccard,twice=lift*2")
    [rule] = rows(done)
    assert (float(rule["jaccard"]), float(rule["twice"])) == (3 / 5, 9 / 4)


def test_item_info_from_a_file():
    Path("prices.csv").write_text("item;price;shelf\na;1,5;x\nb;2,5;y\nc;9;x\n")
    done = mine("d.basket --min-count 2 --item-info prices.csv --having 'sum(price) <= 4' --across shelf")
    assert sides(done) == [(["a"], ["b"]), (["b"], ["a"])]


def test_recommend_and_evaluate():
    call = "d.basket --min-count 2 --min-confidence 0.7"
    Path("new.basket").write_text("a,b\na\n")
    assert [row["item"] for row in rows(mine(f"{call} --recommend c --suggestions 1"))] == ["a"]
    assert {row["item"] for row in rows(mine(f"{call} --recommend-for new.basket"))} == {"b", "c"}
    [rule] = rows(mine(f"{call} --antecedent a --consequent b --evaluate new.basket"))
    assert float(rule["confidence"]) == 0.5


def test_an_empty_result_says_why():
    done = mine("d.basket --min-count 2 --containing a,b")
    assert done.stdout.startswith("antecedent,consequent,") and rows(done) == []
    assert "passes --containing" in done.stderr and "repeat --containing" in done.stderr


def test_standard_input_and_an_output_file():
    done = mine("- --layout baskets --min-count 2 --itemsets -o found.json --show-sql", input="a,b\na,b\nc\n")
    assert [row["items"] for row in json.loads(Path("found.json").read_text())] == [["a"], ["b"], ["a", "b"]]
    assert done.stdout == "" and "SELECT" in done.stderr


def test_a_table_shows_labels_and_no_escape_sequences():
    Path("odd.csv").write_text("tid,item,name\n1,k1,\x1b[2Jmilk\n1,k2,[bold]tea\n")
    shown = mine("odd.csv --label name --min-count 1 --pretty").stdout
    assert "2 rules from 1 basket" in shown and r"\x1b[2Jmilk" in shown and "[bold]tea" in shown
    assert "\x1b" not in shown and "k1" not in shown


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("", 2, "Give a SOURCE"),
        ("order.csv", 2, "Did you mean 'orders.csv'"),
        ("orders.csv", 2, "--tid order_id --item "),
        ("d.basket --min-support 5", 2, "use --min-count 5."),
        ("d.basket --min-support much", 2, "not a number"),
        ("d.basket --kind closd", 2, "Unknown --kind 'closd'"),
        ("absent.csv --min-confidence 7", 2, "--min-confidence must"),
        ("d.basket --itemsets --min-lift 2", 2, "--itemsets cannot go with --min-lift"),
        ("d.basket --replace", 2, "--replace needs --save"),
        ("d.basket --save rules", 2, "--save needs a database"),
        ("d.basket --memory-limit plenty", 2, "--memory-limit plenty"),
        ("d.basket --where true --where false", 2, "joining conditions with AND"),
        ("d.basket --min-count 1 --max-results 3", 1, "more than --max-results 3 "),
        (f"{SHOP} --output orders.csv", 2, "also an input"),
        (f"{SHOP} --where 'min_count > 1'", 2, "\n    min_count > 1\n"),
        (
            "d.basket --min-count 4 --result-where 'lfit > 1'",
            2,
            "In --result-where: there is no column 'lfit'",
        ),
        ("d.basket --min-count 4 --sort lfit", 2, "In --sort: there is no column 'lfit'"),
        ("shop.duckdb", 2, "Add --table or --query. Choose from 'lines'"),
        ("shop.duckdb --table lines --save LINES --replace", 2, "the table being mined"),
    ],
)
def test_a_mistake_names_flags(request, words, code, message):
    if "shop.duckdb" in words:
        request.getfixturevalue("database")
    done = mine(words, code=code)
    assert message in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    ("python", "shell"),
    [
        (
            "csv_options={'skip': 1}, or {'header': True}",
            "--csv-options skip=1, or --csv-options header=true",
        ),
        ("layout='list', item='a b', sep=','", "--layout list --item 'a b' --sep ','"),
        ("The user's item 'min_count' is in level=3.", "The user's item 'min_count' is in level=3."),
        (
            "level names a column of a taxonomy. Pass taxonomy too.",
            "--level names a column of a taxonomy. Pass --taxonomy too.",
        ),
    ],
)
def test_arguments_become_flags(python, shell):
    assert in_flags(python) == shell


@pytest.mark.parametrize(
    ("read", "texts", "expected"),
    [
        (values.name_or_names, ["substr(a, 1, 2) || ','"], "substr(a, 1, 2) || ','"),
        (values.name_or_names, ["a, b", "baker's"], ["a", "b", "baker's"]),
        (values.name_or_names, ['["a, b"]'], ["a, b"]),
        (values.items, ["x,y", "[1, 2]", "age=[25, 45)"], ["x,y", 1, 2, "age=[25, 45)"]),
        (values.groups, ["store", "m=month(d)"], {"store": "store", "m": "month(d)"}),
        (values.groups, ["country='UK'"], ["country='UK'"]),
        (values.pairs, ["a=007", "b=7", "c=False", '{"d": [1]}'], {"a": "007", "b": 7, "c": False, "d": [1]}),
        (values.bins, ["3"], 3),
        (values.bins, ["age=0,25.5,inf", "pay=2"], {"age": [0, 25.5, float("inf")], "pay": 2}),
        (values.number, "7%", 0.07),
    ],
)
def test_values(read, texts, expected):
    assert read(texts) == expected


def test_the_demo_needs_no_pandas():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "demo"], capture_output=True, text=True
    )
    assert done.returncode == 0 and (["tomato sauce"], ["spaghetti"]) in sides(done)
    assert not re.search(r"\| +pandas$", done.stderr, re.M)


def test_the_demo_does_not_overwrite_a_file():
    before = Path("orders.csv").read_bytes()
    assert CliRunner().invoke(program, ["demo", "--data", "orders.csv"]).exit_code == 2
    assert Path("orders.csv").read_bytes() == before


def started(words):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, "mine", *words.split()], **pipes)


def test_a_reader_may_leave_early():
    Path("wide.basket").write_text(",".join("abcdefghijklm"))
    with started("wide.basket --min-count 1 --itemsets") as process:
        assert process.stdout.readline().startswith(b"items,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_ctrl_c_leaves_no_traceback_and_no_file(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with started("- --layout baskets") as process:
        process.stdin.write(b"a,b\n" * 100_000)  # more than a pipe holds, so the run is under way after it
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (errors, process.returncode) == (b"Interrupted.\n", 130)
    assert list(scratch.iterdir()) == []
