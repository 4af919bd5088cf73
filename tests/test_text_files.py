"""Delimited files as people save them give what a clean one gives, or an error that names the cause."""

import io
import re

import pytest
from reading import in_order, read, read_rows

import sqlapriori as sa

CLEAN = 'order,product,quantity\n007,t,1\n007,"x,y",2\n7,café au lait,1\n7,12" pizza,\n8,,3\n'
BASKETS = {"007": {"t", "x,y"}, "7": {"café au lait", '12" pizza'}, "8": set()}
HEADER, BODY = CLEAN.split("\n", 1)


def file(text, encoding="utf-8"):
    return io.BytesIO(text.encode(encoding))


def read_long(text, **arguments):
    return read(file(text, arguments.get("encoding", "utf-8")), tid="order", item="product", **arguments)


SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "semicolons": CLEAN.replace(",", ";").replace("x;y", "x,y"),
    "line for Excel": "sep=|\n" + CLEAN.replace(",", "|").replace("x|y", "x,y"),
    "spaces": CLEAN.replace(",", " , ").replace("x , y", "x,y"),
    "padded": CLEAN.replace("\n", ",,\n"),
    "padded below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "ragged": CLEAN.replace(",\n", "\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n") + "\x1a",
    "title": 'Sales,,\n"Exported, today"\n\n' + CLEAN,
    "header in capitals": HEADER.upper() + "\n" + BODY,
    "joined files": CLEAN + "\ufeff" + CLEAN,
    "other accents and spaces": CLEAN.replace("é ", "e\u0301\xa0"),
    "line break in a cell": CLEAN.replace(",2\n", ',"2\n"\n').replace(",\n", "\n"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_baskets(form):
    assert read_long(SAME[form]) == BASKETS


def test_blank_rows_are_not_rows_without_an_id():
    assert [row["item"] for row in read_rows(file("tid,item\n,\n \n,a\n")) if row["tid"] is None] == ["a"]


@pytest.mark.parametrize(
    ("text", "message", "fix"),
    [
        (CLEAN + "Total,,7\n", "'skipfooter': 1", {"csv_options": {"skipfooter": 1}}),
        (CLEAN + "\n(5 rows)\n", "'skipfooter': 1", {"csv_options": {"skipfooter": 1}}),
        (CLEAN.replace('12" pizza', '"12\\" pizza"'), "line 5.*escape", {"csv_options": {"escape": "\\"}}),
        (CLEAN.replace('"x,y"', "x,y"), "line 3.*more cells", None),
        (CLEAN + '9,"open,1\n10,a,1\n', "line 7.*not closed", None),
        (BODY, "no column 'order'", {"csv_options": {"names": ["order", "product", "quantity"]}}),
        ("", "is empty", None),
    ],
)
def test_what_cannot_be_known_is_asked(text, message, fix):
    with pytest.raises(sa.SqlaprioriError, match=message):
        read_long(text)
    assert fix is None or read_long(text, **fix) == BASKETS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "mac-roman"])
def test_another_encoding_has_to_be_named(encoding):
    with pytest.raises(sa.DataError, match="encoding="):
        read(file(CLEAN, encoding), tid="order", item="product")
    assert read_long(CLEAN, encoding=encoding) == BASKETS


def test_odd_values_far_down_a_file():
    text = "order,product,price\n" + "".join(f"{n},1,{n}\n" for n in range(100_000)) + "C536379,POST,0.4\n"
    assert read_long(text, where="price BETWEEN 0.1 AND 0.9 AND \"order\" LIKE 'C%'") == {"C536379": {"POST"}}
    with pytest.raises(sa.DataError, match="'C536379'"):
        read_long(text, where='"order" > 5')


def passing(cells, where, delimiter=",", **arguments):
    text = delimiter.join(["tid", "item", "x\n"]) + "".join(
        delimiter.join([str(n), "a", f'"{cell}"\n']) for n, cell in enumerate(cells)
    )
    return [cells[int(tid)] for tid in sorted(read(file(text), where=where, **arguments))]


@pytest.mark.parametrize(
    ("cells", "where"),
    [
        (["10", "9"], "x > 9"),
        (["2,55", "10"], "x = 2.55"),
        (["1.234,5", "2"], "x = 1234.5"),
        (["$1,234.50", "2"], "x = 1234.5"),
        (["1\xa0234,5 €", "2"], "x = 1234.5"),
        (["(2.5)", "3-", "\u22124"], "x BETWEEN -2.6 AND -2"),
        (["1.234", "2"], "x < 2"),
        (["1e-3", "2"], "x = 0.001"),
        (["007", "7"], "x = '007'"),
        (["12", "7"], "x LIKE '1%' AND x <> 'POST'"),
        (["12", "7"], "to_base64(encode(x)) = 'MTI='"),
        (["-08", "07"], "abs(x) = 8"),
        (["t", "f"], "x = 't'"),
        (["TRUE", "false"], "x"),
        (["10:00", "9:30"], "x > '9:45'"),
        (["01/02/2024", "13/01/2024"], "x >= '2024-02-01'"),
        (["2/1/24 8:26", "1/13/24 1:05 PM"], "month(x) = 2"),
        (["01.02.2024", "02.01.2024"], "x = DATE '2024-02-01'"),
        (["1 Feb 2024", "2024/01/02"], "x > '2024-01-31'"),
        (["2024-02-01T10:00:00", "2024-02-01"], "hour(x) = 10"),
        (["01/02/2024", "02/01/2024"], "month(strptime(x, '%d/%m/%Y')) = 2"),
        (["01/02/2024", ""], "x IS NOT NULL"),
    ],
)
def test_filters_see_typed_columns(cells, where):
    assert passing(cells, where) == cells[:1]


@pytest.mark.parametrize(
    ("cells", "where", "delimiter", "fix"),
    [
        (["01/02/2024", "02/02/2024"], "x < '2024-02-02'", ",", {"csv_options": {"dateformat": "%d/%m/%Y"}}),
        (["01/02/2024 10:00", "02/02/2024"], "day(x) = 1", ",", {"csv_options": {"dateformat": "%d/%m/%Y"}}),
        (["20240201", "20240202"], "x < '2024-02-02'", ",", {"csv_options": {"dateformat": "%Y%m%d"}}),
        (["1,234", "2"], "x > 2", ",", {"csv_options": {"thousands": ","}}),
        (["1.234", "2"], "x > 2", ";", {"csv_options": {"decimal_separator": ","}}),
        (["n/a", "2"], "coalesce(x, 3) > 2", ",", {"na_values": "n/a"}),
    ],
)
def test_an_ambiguous_value_is_named_only_if_it_is_used(cells, where, delimiter, fix):
    assert passing(cells, "item = 'a'", delimiter) == cells
    with pytest.raises(sa.DataError, match=re.escape(cells[0])):
        passing(cells, where, delimiter)
    assert passing(cells, where, delimiter, **fix) == cells[:1]


def test_ids_stay_text_while_filters_see_dates_and_numbers():
    text = "day,code\n13-01-2024,007\n14-01-2024,8\n"
    assert read(
        file(text), tid="day", item="code", where="day < $end AND code = 7", params={"end": "2024-01-14"}
    ) == {"13-01-2024": {"007"}}
    assert read(file(text), tid="day(day)", item="coalesce(code, 'none')") == {13: {"007"}, 14: {"8"}}


def test_a_file_with_no_rows_passes_any_filter():
    assert read(file("tid,item,n,day\n"), where="n > 0 AND day > '2024-01-01'", value="n * 2") == {}


@pytest.mark.parametrize(
    "text",
    [
        'a,"x,y"\nb\n"o""k", 12" c\n',
        '\ufeffa;x,y;;\r\n;;;\r\nb;;;\r\n\r\no"k;12" c;;',
        'a\t"x,y"\n b \n"o""k"\t12" c\n',
    ],
)
def test_a_basket_on_each_line(text):
    assert in_order(file(text), layout="baskets") == [{"a", "x,y"}, {"b"}, {'o"k', '12" c'}]


@pytest.mark.parametrize(
    ("top", "body", "message", "fix"),
    [
        ("Report,,\n,,\n", "a,b\n", "'skip': 2", {"csv_options": {"skip": 2}}),
        ("Item 1,Item 2,Item 3\n", "a,b\n", "'skip': 1", {"csv_options": {"header": True}}),
        ("# Exported today\n# Shop 7\n", "a,b\n", "'skip': 2", {"csv_options": {"skip": 2}}),
        ("", "a b\n", "sep=' '", {"sep": " "}),
        ("", '"a,b\n', "not closed", None),
    ],
)
def test_unclear_basket_files(top, body, message, fix):
    with pytest.raises(sa.DataError, match=message):
        read(file(top + body * 20), layout="baskets")
    assert fix is None or in_order(file(top + body * 20), layout="baskets", **fix) == [{"a", "b"}] * 20


def test_onehot_files():
    assert read(file(",a,b\nx,True,False\ny,False,False\n")) == {1: {"a"}, 2: set()}
    assert in_order(file("a,b\n1,\n,\n\n1,1\n"), layout="onehot") == [{"a"}, set(), {"a", "b"}]
    assert in_order(file("a;b\n2,5;0\n;\n3;1\n"), layout="onehot") == [{"a"}, {"a", "b"}]


def test_table_files():
    text = "People\n\nzip;height;smoker\n" + "".join(f"0{n};1,{n + 10};{'tf'[n % 2]}\n" for n in range(12))
    assert read(file(text), layout="table")[1] == {"zip=00", "height=[1.1, 1.13)", "smoker=t"}
    with pytest.raises(sa.DataError, match=r"na_values=\['\?'\]"):
        read(file(text + "01;?;t\n"), layout="table")
    with pytest.raises(sa.DataError, match="'header': False"):
        read(file("p,x\ne,x\np,y\n"), layout="table")


@pytest.mark.parametrize(
    "wrong", [{"dlim": ";"}, {"skip": -1}, {"quote": "<>"}, {"header": "no"}, {"encoding": "x"}]
)
def test_wrong_csv_options(wrong):
    with pytest.raises(sa.UsageError, match=next(iter(wrong))):
        read_long(CLEAN, csv_options=wrong)


@pytest.mark.parametrize(
    ("name", "title", "lines"),
    [
        ("b.dat", "Store 12 export", ["1 2", "2 3 4"]),
        ("b.dat", 'Export, "January"\nStore 12', ["1 2", "2 3 4"]),
        ("b.txt", "Export; January", ["1 2", "2 3 4"]),
        ("b.csv", "Caf\u00e9 sales", ["1,2", "2,3,4"]),
        ("b.csv", "Items", ["tea,jam", "tea"]),
        ("b.csv", "Order ID,Item(s)", ["tea,jam", "tea"]),
    ],
)
def test_a_title_directly_above_baskets_is_named_and_then_skipped(tmp_path, name, title, lines):
    clean, titled, skip = tmp_path / f"clean_{name}", tmp_path / name, title.count("\n") + 1
    clean.write_text("\n".join(lines * 10))
    titled.write_text(f"{title}\n{clean.read_text()}", "utf-8")
    with pytest.raises(sa.DataError, match=f"title or a header.*'skip': {skip}"):
        sa.mine(titled, layout="baskets", min_count=2)
    found = sa.mine(titled, layout="baskets", min_count=2, csv_options={"skip": skip})
    assert found.df().equals(sa.mine(clean, layout="baskets", min_count=2).df())
    assert found.n_baskets == 20
