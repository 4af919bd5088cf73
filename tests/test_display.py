"""The notebook display and the workbook."""

from html.parser import HTMLParser

import openpyxl
import pandas as pd
import pytest
from oracle import D, long_frame

import sqlapriori as sa
from sqlapriori.display import listing, workbook
from sqlapriori.display.words import rough_percent

AWKWARD = [
    "=1+1",
    "<b>",
    "</script>",
    "$1 $2",
    "牛奶",
    "007",
    "<r><t>x</t></r>",
    "{last}",
    "http://localhost/",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


def sheets(result, folder):
    result.write(folder / "out.xlsx")
    return openpyxl.load_workbook(folder / "out.xlsx")


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def itemsets():
    return sa.mine(D, min_count=2)


@pytest.fixture(scope="module")
def awkward():
    return sa.mine([[name, "z"] for name in AWKWARD], min_count=1)


@pytest.mark.parametrize(
    ("share", "text"),
    {0: "0%", 1: "100%", 0.683: "68%", 0.125: "13%", 0.0512: "5.1%", 0.01: "1.0%", 0.00004: "0.0040%",
     0.95: "95%", 0.996: "99.6%", 0.99996: "99.996%", -0.25: "-25%", -0.003: "-0.30%"}.items(),
)  # fmt: skip
def test_only_none_and_all_read_as_0_and_100_percent(share, text):
    assert rough_percent(share) == text


def test_a_small_result_is_shown_whole_with_its_summary(itemsets):
    html = itemsets.rules(0.75, measures={"twice": "2 * count", "kind": "'<i>odd'"})._repr_html_()
    page = Page(html)
    assert "5 rules from 6 baskets" in page.texts
    assert page.tags.count("tr") == 6
    assert {"twice", "<i>odd", "75%", "1.50"} <= set(page.texts)
    assert "100% of baskets with b and c also had a, against 67% overall." in html


def test_a_large_result_shows_its_first_rows():
    page = Page(sa.mine([range(6)], min_count=1)._repr_html_())
    assert page.tags.count("tr") == 11
    assert any(text.startswith("and 53 more") for text in page.texts)


def test_an_empty_result_says_why_and_a_closed_one_has_no_html():
    with sa.mine(D, min_support=0.9) as nothing:
        assert "The best support is 66.7%" in nothing._repr_html_()
    assert nothing._repr_html_() is None


def test_names_stay_text_in_a_notebook(awkward):
    page = Page(awkward._repr_html_())
    assert set(AWKWARD) <= set(page.texts)
    assert not {"b", "script", "r"} & set(page.tags)


def test_a_workbook_has_figures_sentences_and_settings(itemsets, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "_ROWS_A_FETCH", 2)
    rules = itemsets.rules(0.75).where("lift > 1")
    book = sheets(rules, tmp_path)
    rows = records(book["Rules"])
    assert [(row["If"], row["Then"]) for row in rows] == [
        (", ".join(left), ", ".join(right)) for left, right in rules.df()[["antecedent", "consequent"]].values
    ]
    a_to_b = next(row for row in rows if (row["If"], row["Then"]) == ("a", "b"))
    assert a_to_b["In words"] == "75% of baskets with a also had b, against 67% overall."
    assert (a_to_b["Baskets"], a_to_b["Confidence"], a_to_b["Lift"]) == (3, 0.75, 1.125)
    assert rows[0]["Conviction"] == "∞"
    assert book["Rules"].cell(2, list(a_to_b).index("Confidence") + 1).number_format == "0.00%"
    settings = dict(book["Settings"].values)
    assert (settings["min_count"], settings["min_confidence"]) == ("2", "0.75")
    assert settings["Next step"] == "where lift > 1"


def test_names_stay_text_in_a_workbook(awkward, tmp_path):
    book = sheets(awkward, tmp_path)
    assert set(AWKWARD) <= {row["Items"] for row in records(book["Itemsets"])}
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f" or cell.hyperlink] == []


def test_labels_and_groups_are_what_people_read(tmp_path):
    lines = long_frame(D).assign(
        name=lambda frame: frame["item"].str.upper(), half=lambda frame: frame.tid > 3
    )
    rules = sa.mine(lines, tid="tid", item="item", label="name", by="half", min_count=2).rules(1)
    row = next(row for row in records(sheets(rules, tmp_path)["Rules"]) if row["If (codes)"] == "b, c")
    assert (row["half"], row["If"], row["Then"]) == ("False", "B, C", "A")
    assert row["In words"] == "100% of baskets with B and C also had A, against 100% overall."
    assert {"half", "False", "A"} <= set(Page(rules._repr_html_()).texts)


def test_groups_of_times_with_a_zone_can_be_shown():
    lines = long_frame(D).assign(day=pd.Timestamp("2025-03-15 12:00", tz="UTC"))
    itemsets = sa.mine(lines, tid="tid", item="item", by="day", min_count=2)
    assert "2025-03-1" in itemsets._repr_html_()


def test_recommendations_are_a_plain_table(itemsets, tmp_path):
    advice = itemsets.rules(1).recommend({12345: ["c"]})
    assert {"12345", "a", "100%"} <= set(Page(advice._repr_html_()).texts)
    (row,) = records(sheets(advice, tmp_path)["Recommendations"])
    assert (row["Basket"], row["Item"], row["Because of"], row["Lift"]) == ("12345", "a", "c", 1.5)
    for call in (advice.plot, lambda: advice.write(tmp_path / "out.html")):
        with pytest.raises(sa.UsageError, match="rules or itemsets"):
            call()


def test_what_a_sheet_cannot_hold_is_refused_and_the_old_file_stays(itemsets, tmp_path, monkeypatch):
    path = tmp_path / "out.xlsx"
    path.write_text("old")
    with pytest.raises(sa.UsageError, match="32,767 characters"):
        sa.mine([["x" * 40_000]], min_count=1).write(path)
    monkeypatch.setattr(workbook, "MOST_ROWS", 7)
    with pytest.raises(sa.UsageError, match="holds 7 rows, and there are 8 itemsets"):
        itemsets.write(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
