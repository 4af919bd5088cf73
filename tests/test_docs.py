"""The manual's examples run, and its links lead somewhere."""

import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import sqlapriori as sa

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND_LINE = [sys.executable, "-c", "from sqlapriori.cli import main; main()"]


def examples(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for arguments in re.findall(r"^\$ sqlapriori (.*)", code.replace("\\\n", " "), re.M):
            done = subprocess.run([*COMMAND_LINE, *shlex.split(arguments)], capture_output=True, text=True)
            assert done.returncode == 0, f"{arguments}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_reference_has_every_argument_and_name():
    arguments = {*inspect.signature(sa.mine).parameters, *inspect.signature(sa.Itemsets.rules).parameters}
    members = {name for kind in (sa.Itemsets, sa.Rules) for name in dir(kind) if not name.startswith("_")}
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    documented = set(re.findall(r"`(?:sa\.)?(\w+)[`(]", reference))
    assert {*arguments, *members, *sa.__all__} - {"self"} - documented == set()


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
