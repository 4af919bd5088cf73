import csv
import io
import json
import os
import stat

import duckdb
import oracle
import pandas as pd
import pytest
from connections import fill, mine, mine_baskets, records

import sqlapriori as sa
from sqlapriori.results.export import stream_csv

AWKWARD = ["x,y", "o'k", "café", "牛奶", "$1", "<b>", "=1+1", 'say "hi"', "back\\slash", "two\nlines"]


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_each_format_holds_the_rows_in_order(tmp_path):
    rules = mine_baskets([AWKWARD, AWKWARD, AWKWARD[:3], ["z"]], max_size=2).rules(0)
    expected = records(rules)
    for suffix in ("csv", "json", "PARQUET"):
        rules.write(tmp_path / f"it's [1].{suffix}")
    assert len(os.listdir(tmp_path)) == 3

    def parsed(cell):
        return json.loads(cell) if cell[0] == "[" else float(cell)

    written = read_csv(tmp_path / "it's [1].csv")
    assert [{name: parsed(cell) for name, cell in row.items()} for row in written] == expected
    in_parquet = pd.read_parquet(tmp_path / "it's [1].PARQUET")
    assert (
        in_parquet.map(lambda cell: cell.tolist() if hasattr(cell, "tolist") else cell).to_dict("records")
        == expected
    )
    finite = [row | {"conviction": None} if row["confidence"] == 1 else row for row in expected]
    assert json.loads((tmp_path / "it's [1].json").read_text("utf-8")) == finite != expected

    piped = io.BytesIO()
    stream_csv(rules, piped)
    assert piped.getvalue() == (tmp_path / "it's [1].csv").read_bytes()


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    written = {
        "=1+1": "'=1+1",
        "@x": "'@x",
        "-a": "'-a",
        "'=1": "''=1",
        "-5": "-5",
        "'tis": "'tis",
        "a=b": "a=b",
    }
    lines = pd.DataFrame({"tid": 1, "item": "=2+2", "=shop": list(written)})
    mine(lines, by=["=shop"], min_count=1).write(tmp_path / "sets.csv")
    rows = read_csv(tmp_path / "sets.csv")
    assert {row["'=shop"] for row in rows} == set(written.values())
    assert {row["items"] for row in rows} == {'["=2+2"]'}


def test_large_integers_stay_exact(con, tmp_path):
    fill(con).execute(f"CREATE VIEW huge AS SELECT tid, ascii(item) + {2**70} AS item FROM lines")
    mine("huge", con).top(1).write(tmp_path / "sets.parquet")
    assert con.read_parquet(str(tmp_path / "sets.parquet")).fetchall()[0][0] == [2**70 + 97]


def test_an_empty_result_keeps_its_columns(tmp_path):
    nothing = mine_baskets(oracle.D, min_count=9)
    for suffix in ("csv", "json", "parquet"):
        nothing.write(tmp_path / f"sets.{suffix}")
    assert (tmp_path / "sets.csv").read_text() == "items,size,count,support\n"
    assert json.loads((tmp_path / "sets.json").read_text()) == []
    assert list(pd.read_parquet(tmp_path / "sets.parquet")) == nothing.columns


@pytest.mark.parametrize(
    "statement", ["BEGIN", "SET enable_external_access = false", "SET preserve_insertion_order = false"]
)
def test_any_connection_writes_the_same_file(tmp_path, statement):
    with duckdb.connect() as con:
        rules = mine(con=fill(con)).rules(0)
        rules.write(tmp_path / "plain.csv")
        con.execute(statement)
        rules.write(tmp_path / "other.csv")
    assert (tmp_path / "other.csv").read_text() == (tmp_path / "plain.csv").read_text()


def test_replacing_a_file_keeps_its_permissions_and_links(tmp_path):
    (tmp_path / "private.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to("private.csv")
    mine_baskets(oracle.D).write(tmp_path / "link.csv")
    assert len(read_csv(tmp_path / "private.csv")) == 8
    assert stat.S_IMODE((tmp_path / "private.csv").stat().st_mode) == 0o600


def test_a_wrong_path_names_the_fix(tmp_path):
    itemsets = mine_baskets(oracle.D)
    (tmp_path / "folder.csv").mkdir()
    for name, message in [
        ("sets.txt", r"\.parquet"),
        ("no/sets.csv", "no such folder"),
        ("folder.csv", "ordinary"),
    ]:
        with pytest.raises(sa.UsageError, match=message):
            itemsets.write(tmp_path / name)
    with pytest.raises(sa.UsageError, match="path"):
        itemsets.write(io.StringIO())
