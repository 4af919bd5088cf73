"""A real browser drives the explorer, from a file."""

import shutil
from itertools import combinations

import pytest
from conftest import need
from oracle import D
from playwright.sync_api import expect, sync_playwright

import sqlapriori as sa
from sqlapriori.display import explorer
from sqlapriori.display.listing import Listing


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result. Every test also fails on a script error, or on a request for anything else."""
    page, path, faults = browser.new_page(offline=True), tmp_path / "page.html", []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def opened(result):
        result.write(path)
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def rules():
    return sa.mine(sa.datasets.demo(), tid="order_id", item="product", min_support=0.01).rules(0.3)


def sentences(page):
    return page.locator(".sentence").all_text_contents()


def expected(result, n=100):
    return [row.sentence for row in Listing(result).rows(n)]


def test_search_slide_and_sort_agree_with_sql(show, rules):
    page = show(rules)
    assert sentences(page) == expected(rules)
    page.click("#more")
    assert sentences(page) == expected(rules, 200)

    page.fill("#search", "SPAGH, parm")
    wanted = rules.where("list_has_all(antecedent || consequent, ['spaghetti', 'parmesan'])")
    assert sentences(page) == expected(wanted)

    page.fill("#search", "")
    wanted = rules
    for measure in ("support", "confidence", "lift"):
        page.locator(f"#{measure}").fill(str(int(page.get_attribute(f"#{measure}", "max")) // 3))
        label = page.locator(f"label:has(#{measure}) output").text_content().removeprefix("≥ ")
        least = float(label[:-1] + "e-2" if label.endswith("%") else label)
        wanted, before = wanted.where(f"{measure} >= {least}"), wanted
        assert 0 < len(wanted) < len(before)
        assert sentences(page) == expected(wanted)
    assert page.text_content("#status") == f"{len(wanted)} of {len(rules)} rules"

    for ascending in (False, True):
        page.click("th:text-is('Confidence')")
        assert sentences(page) == expected(wanted.top(100, by="confidence", ascending=ascending))

    page.click("text=Reset")
    expect(page.locator("#status")).to_have_text(f"{len(rules)} rules")


def test_the_network_is_readable_and_linked_to_the_table(show, rules):
    page = show(rules)
    boxes = page.locator("#network rect").evaluate_all("all => all.map(box => box.getBoundingClientRect())")
    assert len(boxes) > 14
    for a, b in combinations(boxes, 2):
        assert (
            a["right"] < b["left"]
            or b["right"] < a["left"]
            or a["bottom"] < b["top"]
            or b["bottom"] < a["top"]
        )

    page.hover("tbody tr >> nth=0")
    assert page.locator("#network .lit").count() == 3
    assert page.text_content("#reading") == expected(rules)[0]

    page.click("#network .node:has(text:text-is('spaghetti'))")
    page.select_option("#side", "Then")
    assert sentences(page) == expected(rules.where("list_contains(consequent, 'spaghetti')"))


def test_names_stay_text(show):
    names = ["</script><img src=x>", "<!--<script>", "$data $& {last}", "牛奶", 'o\'k "x"', "\u2028"]
    itemsets = sa.mine([names[:3], names[3:]], min_count=1, item_where="item <> '</dd><img src=x>'")
    page = show(itemsets)
    assert set(page.locator("tbody .item").all_text_contents()) == set(names)
    assert sentences(page) == expected(itemsets)
    assert page.locator("img").count() == 0


def test_groups_labels_and_infinite_measures(show):
    lines = sa.datasets.demo()
    itemsets = sa.mine(lines, tid="order_id", item="code", label="product", by="store", min_support=0.02)
    rules = itemsets.rules(0.6, measures={"odd": "CASE WHEN count % 2 = 1 THEN CAST('inf' AS DOUBLE) END"})
    page, code = show(rules), lines.query("product == 'spaghetti'").code.iloc[0]
    page.select_option("#group", "Station")
    page.fill("#search", code)
    wanted = rules.where(f"store = 'Station' AND list_contains(antecedent || consequent, '{code}')")
    assert sentences(page) == expected(wanted)
    assert "spaghetti" in sentences(page)[0]
    assert set(page.locator("tbody td:last-child").all_text_contents()) == {"∞", ""}


def test_the_page_says_when_it_holds_a_part_or_nothing(show, monkeypatch):
    monkeypatch.setattr(explorer, "MOST_ROWS", 5)
    page = show(sa.mine(D, min_count=2).rules(0))
    assert page.text_content("h1") == "12 rules from 6 baskets"
    assert page.text_content("#part") == "This page holds only the first 5, by leverage."
    assert len(sentences(page)) == 5
    assert "The best support" in show(sa.mine(D, min_support=0.9)).text_content("#part")
