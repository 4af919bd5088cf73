"""Carries out a command line: mine, choose, apply, deliver."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import duckdb

from sqlapriori import datasets
from sqlapriori.api import mine
from sqlapriori.cli import flags, show
from sqlapriori.cli.call import EVALUATING, RECOMMENDING, Call, named_source
from sqlapriori.engines import private_settings
from sqlapriori.errors import UsageError
from sqlapriori.results.base import Result
from sqlapriori.results.export import stream_csv
from sqlapriori.results.rules import Rules
from sqlapriori.results.summary import Summary, counted

_DEMO = {
    "tid": "order_id",
    "item": "product",
    "where": "quantity > 0",
    "min_support": 0.02,
    "max_size": 2,
    "min_confidence": 0.7,
}


def run_mine(sources: Sequence[str], given: Mapping[str, Any]) -> None:
    with private_settings(memory_limit=given.get("memory_limit"), threads=given.get("threads")):
        _run(Call.of(sources, given))


def run_demo(data: str | None, pretty: bool) -> None:
    with duckdb.connect() as con:
        datasets.demo(con=con).to_table("orders")
        if data is None:
            _run(Call("orders", con, {**_DEMO, "pretty": pretty}))
            show.notice("These are an invented shop's. To mine your own data, see: sqlapriori mine --help")
            return
        if not data.lower().endswith(".csv"):
            raise UsageError(f"--data writes a .csv file, which {data!r} is not.")
        try:
            open(data, "x").close()
        except OSError as error:
            raise UsageError(f"Cannot create {data!r}: {error.strerror}. Choose another name.") from error
        con.table("orders").write_csv(data)
        show.notice(f"Wrote the demo shop's order lines to {data}.")


def _run(call: Call) -> None:
    found, summary = _found(call)
    result = _chosen(found, call)
    outcome = f"{counted(len(result), found._noun)} chosen from {len(found):,}."
    notes = [outcome] if len(result) < len(found) else []
    if isinstance(result, Rules) and call.among(*RECOMMENDING):
        result = _recommended(result, call)
        notes.append(f"{counted(len(result), result._noun)}.")
    elif isinstance(result, Rules) and call.among(*EVALUATING):
        result = _evaluated(result, call)
        summary = result._summary()
    if not len(found) and any("," in str(item) for item in call.given.get("containing", ())):
        notes.append("A comma is part of an item's name. For several items, repeat --containing.")
    _deliver(result, summary, notes, call)


def _found(call: Call) -> tuple[Result, Summary]:
    itemsets = mine(call.source, **call.mining)
    if call.given.get("show_levels"):
        show.levels(itemsets)
    if call.given.get("itemsets"):
        return itemsets, itemsets._summary()
    rules = itemsets.rules(**call.among(*flags.names_of(flags.RULES)))
    # With no itemsets, it is they that know why.
    return rules, (rules if len(itemsets) else itemsets)._summary()


def _chosen(result: Result, call: Call) -> Result:
    given = call.given
    order, per_group = given.get("sort"), given.get("per_group", False)
    if isinstance(result, Rules) and given.get("significant"):
        test = call.among("alpha", "adjust")
        result = result.significant(**test | {"adjust": None} if test.get("adjust") == "none" else test)
    if "result_where" in given:
        with _flag_for("where", "result_where"):
            result = result.where(given["result_where"], given.get("params"))
    if isinstance(result, Rules) and given.get("non_redundant"):
        result = result.non_redundant()
    with _flag_for("by", "sort"):
        if isinstance(result, Rules) and "diverse" in given:
            result = result.diverse(given["diverse"], order, per_group=per_group)
        if call.among("top", "sort", "ascending"):
            n, ascending = given.get("top", len(result)), given.get("ascending", False)
            result = result.top(n, order, ascending=ascending, per_group=per_group)
    return result


def _recommended(rules: Rules, call: Call) -> Result:
    given = call.given
    baskets = given["recommend"] if "recommend" in given else named_source(given["recommend_for"])
    return rules.recommend(baskets, *call.among("suggestions").values())


def _evaluated(rules: Rules, call: Call) -> Result:
    given = call.given
    source = named_source(given["evaluate"]) if "evaluate" in given else call.source
    reading = {name.removeprefix("evaluate_"): value for name, value in call.among(*EVALUATING[1:]).items()}
    with _flag_for("where", "evaluate_where"), _flag_for("by", "evaluate_by"):
        return rules.evaluate(source, **reading)


def _deliver(result: Result, summary: Summary, notes: list[str], call: Call) -> None:
    """`summary` tells of the whole run, and `notes` of what was done with its result."""
    given = call.given
    if given.get("show_sql"):
        show.notice(result.sql)
    if "output" in given:
        result.write(given["output"])
    if "save" in given:
        result.save(given["save"], replace=given.get("replace", False))
    size = counted(len(result), result._noun)
    stored = [f"Wrote {size} to {given['output']}."] if "output" in given else []
    stored += [f"Saved {size} as the table {given['save']}."] if "save" in given else []
    if given.get("pretty") or sys.stdout.isatty():
        show.table(result, summary, notes, given)
    else:
        if not stored:
            stream_csv(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        show.digest(summary, notes)
    for line in stored:
        show.notice(line)


@contextmanager
def _flag_for(argument: str, name: str) -> Iterator[None]:
    """A result's method calls this flag's value by a name that is another flag's."""
    try:
        yield
    except UsageError as error:
        if not str(error).startswith(f"In {argument}:"):
            raise
        raise UsageError(str(error).replace(argument, name, 1)) from error
