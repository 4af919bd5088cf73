"""Users' SQL is one expression, means what was typed, and fails with a message that helps."""

import random
import re
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import oracle
import pandas as pd
import pytest
from sqlglot import exp

import sqlapriori as sa
from sqlapriori.engines import choose_engine
from sqlapriori.filters.expressions import check_condition, parse_expression
from sqlapriori.templates import query
from sqlapriori.terminal import printable
from sqlapriori.workspace import Workspace

ROWS = exp.to_table("sales")


@pytest.fixture
def workspace(con):
    con.execute("""
        CREATE TABLE sales AS
        SELECT 3 AS quantity, 'o''k' AS country, [10, 20, 30] AS sizes, DATE '2024-02-29' AS day, 2 AS place;
        CREATE MACRO soundex(a, b, c) AS a + b + c;
        CREATE MACRO nvl(a, b) AS a * b""")
    return Workspace(choose_engine(None, con))


def parsed(workspace, text, **params):
    return parse_expression("where", text, workspace.engine.dialect, params)


def evaluated(workspace, text, **params):
    columns = [parsed(workspace, text, **params)]
    return workspace.fetch_row(query("common/project", columns=columns, source=ROWS))[0]


@pytest.mark.parametrize(
    "text",
    [
        "sizes[1] + sizes[-1] + sizes[place] + sizes[place + 1]",
        "sizes[1:2]",
        "list_transform(sizes, lambda x, i: x * i)",
        "[x + 1 FOR x IN sizes IF x > 10]",
        "soundex(1, 2, quantity) + nvl(2, 5)",
        "quantity IS NOT NULL IS NULL",
        "quantity NOT IN (1, 2) IS NULL",
        "-quantity ^ 2 + 7 // 2 + 7 / 2",
        "log(100) + date_diff('day', day, DATE '2025-01-01')",
        "country.upper() || E'\\n' || $$;$quantity$$ || '$quantity; -- '",
        "quantity > (SELECT max(place) FROM sales) /* ; */ -- why",
        "EXISTS (WITH q AS (FROM sales) FROM q WHERE q.quantity = 3)",
        "{'a': quantity}.a",
        "regexp_extract(country, '(\\w)', 1)",
        "quantity -- a column",
    ],
)
def test_means_what_was_typed(con, workspace, text):
    assert evaluated(workspace, text) == con.execute(f"SELECT {text}\nFROM sales").fetchall()[0][0]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        *[(same, same) for same in (None, True, -7, 0.1, float("inf"), "'); --\\", b"\0'", [[1], [2, 3]])],
        *[(same, same) for same in (date(2024, 1, 2), datetime(2024, 1, 2, 3, 4), time(5), Decimal("-1.10"))],
        (timedelta(hours=1.5), timedelta(hours=1.5)),
        (np.int8(3), 3),
        (np.float32(0.5), 0.5),
        (np.True_, True),
        (np.str_("a"), "a"),
        (np.datetime64("2024-01-02", "ns"), datetime(2024, 1, 2)),
        (np.datetime64("2024-01-02"), date(2024, 1, 2)),
        (pd.Timestamp("2024-01-02"), datetime(2024, 1, 2)),
        (pd.NaT, None),
        (pd.NA, None),
        (np.array([1, 2]), [1, 2]),
        (pd.Series(["a"]), ["a"]),
        (range(2), [0, 1]),
    ],
    ids=repr,
)
def test_a_parameter_is_a_value(workspace, value, expected):
    assert evaluated(workspace, "$x", x=value) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("quantity-$x = 4", -1),
        ("quantity IN $x", {1, 3}),
        ("quantity IN ($x)", [1, 3]),
        ("quantity NOT IN $x", []),
        ("quantity NOT IN ($x)", ()),
        ("day IN $x", ["2024-02-29"]),
        ("day > $x", "2024-01-01"),
        ("epoch($x) = 0", datetime(1970, 1, 1, tzinfo=UTC)),
        ("day + INTERVAL $x DAY = '2024-03-01'", 1),
        ("country = $x OR country = $x", "o'k"),
        ("list_has_any(sizes, $x)", [20]),
    ],
)
def test_parameters_fit_where_they_stand(workspace, text, value):
    assert evaluated(workspace, text, x=value) is True


@pytest.mark.parametrize(
    ("text", "message", "marked"),
    [
        ("quantity > 0; DROP TABLE sales", "one SQL expression", ";"),
        ("SELECT true", "one SQL expression", "SELECT"),
        ("where quantity > 0", "one SQL expression", "where"),
        ("quantity > 0 AS good", "one SQL expression", "AS"),
        ("quantity > 0 ORDER BY 1", "one SQL expression", "ORDER BY"),
        ("quantity > 0, true", "one SQL expression", ","),
        ("(SELECT true) UNION (SELECT false)", "one SQL expression", "UNION"),
        ("true) OR (true", "closes nothing", ")"),
        ("quantity IN (1, 2", "not closed", "("),
        ("country = 'UK", "not closed", "'UK"),
        ("quantity > 0\n\tAND place >", "missing", ">"),
        ("quantity > $lest", "no value.*'least'", "$lest"),
        ("quantity > ?", "params", "?"),
        ("place > 0 AND\nquantty > 0", "no column 'quantty'. Did you mean 'quantity'", "quantty"),
        ('country = "UK"', "single quotes", '"UK"'),
        ("uper(country) = 'UK'", "upper", "uper"),
        ("quantity IN (SELECT place FROM sale)", "sales", "sale"),
    ],
)
def test_a_fault_is_shown_in_place_and_keeps_the_transaction(con, workspace, text, message, marked):
    con.execute("BEGIN; INSERT INTO sales FROM sales")
    with pytest.raises(sa.UsageError, match=f"(?s)^In where: .*{message}") as raised:
        check_condition(workspace, "where", parsed(workspace, text, least=1), ROWS)
    *_, line, marks = str(raised.value).split("\n")
    assert line[marks.index("^") : len(marks)] == marked
    assert con.execute("SELECT count(*) FROM sales").fetchall() == [(2,)]


@pytest.mark.parametrize("text", ["", " -- ", None, True, "'\0'", "*", "sum(quantity) > 1", "quantity"])
def test_what_is_no_condition_is_refused(workspace, text):
    with pytest.raises(sa.UsageError, match="where"):
        check_condition(workspace, "where", parsed(workspace, text), ROWS)


@pytest.mark.parametrize("name", ["where", "basket_having", "item_where", "having", "prune"])
def test_filters_are_parsed_before_the_source_is_opened(name):
    with pytest.raises(sa.UsageError, match=f"In {name}:"):
        sa.mine("absent.csv", **{name: "1 +"})


SEEDS = [
    "sum(price) <= 5 AND count(DISTINCT item) < $n",
    "max(price) FILTER (WHERE item IN $names) BETWEEN 1 AND (SELECT 3)",
    "NOT bool_or(CASE WHEN price > 1 THEN true END) AND min(item) >= 'a'",
    "count(*) = 2 OR list(item)[1] LIKE 'a%'",
]
PIECES = [
    *"()[]{},;'\"$.*-?:\\\0é",
    *[
        "AND",
        "OR",
        "NOT",
        "BETWEEN",
        "CASE",
        "END",
        "SELECT",
        "AS",
        "NULL",
        "DISTINCT",
        "OVER",
        "<=",
        "::",
        "/*",
    ],
]


def test_mangled_filters_raise_only_the_packages_errors(con):
    rng, outcomes = random.Random(0), set()
    con.register("lines", oracle.long_frame(oracle.D))
    con.execute("CREATE TABLE info AS SELECT 'a' AS item, 2 AS price")
    for _ in range(120):
        words = re.findall(r"\$?\w+|'.*?'|[<>]=|\S", rng.choice(SEEDS))
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(words))
            words[place : place + rng.randint(0, 2)] = rng.choice([[], [rng.choice(PIECES + words)]])
        name = rng.choice(["having", "having", "having", "item_where", "prune"])
        arguments = {name: " ".join(words), "params": {"n": 3, "names": ["a"]}, "item_info": "info"}
        try:
            sa.mine("lines", con=con, tid="tid", item="item", min_count=3, **arguments).close()
            outcomes.add("ran")
        except sa.SqlaprioriError as error:
            outcomes.add(type(error))
    assert {"ran", sa.UsageError} <= outcomes


def test_text_cannot_steer_a_terminal():
    assert printable("\x1b[2J牛奶\r\n\x9b\u202e") == r"\x1b[2J牛奶\r\n\x9b\u202e"
    assert printable("a\x07\nb", keep_lines=True) == "a\\x07\nb"
