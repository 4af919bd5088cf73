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
from sqlapriori.results.summary import counted

_DEMO = {
    "tid": "order_id",
    "item": "product",
    "where": "quantity > 0",
    "item_where": "item <> 'POSTAGE'",
    "basket_having": "count(*) <= 15",
    "min_support": 0.01,
    "diverse": 10,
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
    found = _found(call)
    result = _chosen(found, call)
    narrowed = f"{counted(len(result), found._noun)} chosen from {len(found):,}"
    if isinstance(result, Rules) and call.among(*EVALUATING, *RECOMMENDING):
        found = result = _applied(result, call)
    _deliver(result, found, None if found is result or len(found) == len(result) else narrowed, call)


def _found(call: Call) -> Result:
    itemsets = mine(call.source, **call.mining)
    if call.given.get("show_levels"):
        show.levels(itemsets)
    if call.given.get("itemsets"):
        return itemsets
    return itemsets.rules(**call.among(*flags.names_of(flags.RULES)))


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


def _applied(rules: Rules, call: Call) -> Result:
    given = call.given
    if call.among(*RECOMMENDING):
        baskets = given["recommend"] if "recommend" in given else named_source(given["recommend_for"])
        return rules.recommend(baskets, *call.among("suggestions").values())
    source = named_source(given["evaluate"]) if "evaluate" in given else call.source
    reading = {name.removeprefix("evaluate_"): value for name, value in call.among(*EVALUATING[1:]).items()}
    with _flag_for("where", "evaluate_where"), _flag_for("by", "evaluate_by"):
        return rules.evaluate(source, **reading)


def _deliver(result: Result, found: Result, narrowed: str | None, call: Call) -> None:
    """`found` is the result before it was narrowed, whose summary tells of the whole run."""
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
        show.table(result, found, narrowed, given)
    else:
        if not stored:
            stream_csv(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        show.digest(found, narrowed)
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
