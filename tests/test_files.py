"""Formats, and ways to reach a file."""

import bz2
import gzip
import io
import json
import tempfile
import threading
import zipfile
from datetime import date
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import openpyxl
import oracle
import pytest
from reading import in_order, read

import sqlapriori as sa

LONG = oracle.long_frame(oracle.D)
D = [set(basket) for basket in oracle.D]
CSV = LONG.to_csv(index=False).encode()


def zipped(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.csv", CSV)


WRITERS = {
    "a.CSV": lambda path: path.write_bytes(CSV),
    "a[1]'s *.csv": lambda path: path.write_bytes(CSV),
    "a.tsv": lambda path: LONG.to_csv(path, sep="\t"),
    "a.txt": lambda path: LONG.to_csv(path, sep=" ", index=False),
    "a.csv.gz": lambda path: path.write_bytes(gzip.compress(CSV)),
    "a.csv.bz2": lambda path: path.write_bytes(bz2.compress(CSV)),
    "a.zip": zipped,
    "a.parquet": LONG.to_parquet,
    "a.jsonl": lambda path: LONG.to_json(path, orient="records", lines=True),
    "a.json": lambda path: path.write_text(json.dumps(oracle.D)),
    "a.xlsx": lambda path: LONG.to_excel(path, startrow=2, startcol=1, index=False),
}


@pytest.mark.parametrize("name", WRITERS)
def test_formats(tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert in_order(str(tmp_path / name)) == D


@pytest.mark.parametrize("name", ["a.CSV", "a.csv.gz", "a.parquet", "a.jsonl", "a.xlsx"])
def test_standard_input_is_known_by_its_content_and_leaves_no_file(tmp_path, monkeypatch, name):
    WRITERS[name](tmp_path / name)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((tmp_path / name).read_bytes())))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert in_order("-") == D
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_open_text_file_is_decoded_already():
    assert read(io.StringIO("tid,item\n1,café\n"), encoding="cp1252") == {"1": {"café"}}


def test_a_url(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (tmp_path / "a.csv").write_bytes(CSV)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            assert in_order(f"http://127.0.0.1:{server.server_port}/a.csv?x=1") == D
            with pytest.raises(sa.UsageError, match=r"b.csv' cannot be read: .*404"):
                read(f"http://127.0.0.1:{server.server_port}/b.csv?key=secret")
        finally:
            server.shutdown()


def test_a_basket_may_span_files_of_different_shapes(tmp_path):
    (tmp_path / "1.csv").write_text("tid,item\n1,a\n2,a\n2,b\n")
    (tmp_path / "2.csv").write_text("ITEM;note;Tid\nb;x;1\n")
    (tmp_path / "3.csv").write_text("")
    found = sa.mine(str(tmp_path / "*.csv"), min_count=2)
    assert (found.n_baskets, oracle.counts_of(found)["a", "b"]) == (2, 2)
    with pytest.raises(sa.DataError, match=r"1.csv' has no column 'note'"):
        read(str(tmp_path / "*.csv"), where="note = 'x'")


def test_a_partitioned_parquet_folder(tmp_path):
    LONG.to_parquet(tmp_path / "lines", partition_cols=["tid"])
    assert in_order(tmp_path / "lines") == D


def test_fimi_files_give_integers(tmp_path):
    (tmp_path / "a.dat.gz").write_bytes(gzip.compress(b"10 9 \r\n\r\n9\t 3\r\n"))
    assert read(tmp_path / "a.dat.gz") == {1: {9, 10}, 2: {3, 9}}
    (tmp_path / "a.dat").write_text("1 2\n" * 300 + "1 2.5\n")
    assert read(tmp_path / "a.dat")[301] == {"1", "2.5"}


def test_json_is_typed_from_all_its_lines(tmp_path):
    lines = [{"tid": 1, "item": 5, "price": 1, "day": "01-02-2024"}] * 25_000
    lines.append({"tid": 2, "item": "POST", "price": 1.4, "day": "01-02-2024"})
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8-sig")
    assert read(path, where="price > 1") == {2: {"POST"}}
    with pytest.raises(sa.DataError, match="two ways"):
        read(path, where="day > '2024-01-15'")


def test_a_workbook_with_notes_and_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("2024")
    for row in (
        ["Sales"],
        ["no", "code", "day"],
        [1, "007", date(2024, 1, 2)],
        [None, 7.0, date(2024, 1, 2)],
    ):
        sheet.append(row)
    sheet.merge_cells("A3:A4")
    book.save(path := tmp_path / "a.xlsx")
    assert read(path, tid="no", item="code", where="day = '2024-01-02'") == {"1": {"007", "7"}}
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(sa.UsageError, match="'sheet': '2024'"):
        read(path, tid="no", item="code")
    assert len(read(path, tid="no", item="code", csv_options={"sheet": "2024"})) == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("oders.csv", "Did you mean 'orders.csv'"),
        ("*.parquet", "no file"),
        ("orders", "as con"),
        (".", "is a folder"),
        ("shop.duckdb", "is a database"),
        ("cut.csv.gz", "cannot be unpacked"),
        ("fake.xlsx", "as a workbook"),
        ("fake.pq", "fake.pq"),
    ],
)
def test_files_that_cannot_be_read(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    for fake in ("orders.csv", "shop.duckdb", "fake.xlsx", "fake.pq"):
        (tmp_path / fake).write_bytes(CSV)
    (tmp_path / "cut.csv.gz").write_bytes(gzip.compress(CSV)[:-9])
    with pytest.raises(sa.SqlaprioriError, match=message):
        read(name)


def test_a_lookup_file_has_text_keys_and_typed_facts(tmp_path):
    (tmp_path / "lines.csv").write_text("tid,code\n1,007\n1,7\n1,8\n")
    (tmp_path / "info.csv").write_text("Price list\ncode;price\n 007 ;2,5\n7;10\n8;1\n")
    found = sa.mine(
        tmp_path / "lines.csv",
        item="code",
        item_info=tmp_path / "info.csv",
        item_where="price < 3",
        min_count=1,
    )
    assert set(oracle.counts_of(found)) == {("007",), ("8",), ("007", "8")}
