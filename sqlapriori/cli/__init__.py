"""The command line. DuckDB and sqlglot are imported once there is work, so that `--help` is instant."""

import gc
import io
import os
import signal
import sys
from typing import Any, NoReturn

import click

from sqlapriori.cli import flags
from sqlapriori.cli.messages import in_flags
from sqlapriori.errors import SqlaprioriError, UsageError
from sqlapriori.terminal import printable

_FAILED, _WRONG_CALL, _INTERRUPTED = 1, 2, 130
_EXAMPLES = """\b
Examples:
  sqlapriori mine orders.csv --tid order_id --item product
  sqlapriori mine baskets.txt --layout baskets --min-support 1% --itemsets
  sqlapriori mine shop.duckdb --table order_lines --tid order_id --item code \\
      --label product --where 'quantity > 0' --min-confidence 0.3 --save rules
  zcat orders.csv.gz | sqlapriori mine - --tid order_id --item product > rules.csv
"""


class _Program(click.Group):
    """Turns every way in which a command can end into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            error.message = printable(error.message, keep_lines=True)  # type: ignore[misc]
            raise
        except click.exceptions.Exit:
            raise
        except KeyboardInterrupt:
            _stop("Interrupted.", _INTERRUPTED)
        except BrokenPipeError:
            _leave_stdout()  # the reader has all that it wants, as `head` does
        except SqlaprioriError as error:
            _stop(f"Error: {in_flags(str(error))}", _WRONG_CALL if isinstance(error, UsageError) else _FAILED)
        except OSError as error:
            _leave_stdout()
            _stop(f"Error: {error}. Check that there is room for the output.", _FAILED)
        except Exception as error:
            if os.environ.get("SQLAPRIORI_TRACEBACK"):
                raise
            _stop(f"Error: unexpected {error!r}. Set SQLAPRIORI_TRACEBACK=1 to see where.", _FAILED)


class _GroupedHelp(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, group in flags.GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([row for flag in group if (row := flag.get_help_record(ctx))])


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="sqlapriori", prog_name="sqlapriori")
def program() -> None:
    """Find what goes together in baskets: frequent itemsets and association rules, mined in SQL.

    Start with `sqlapriori demo`, then see `sqlapriori mine --help`.
    """


@program.command(cls=_GroupedHelp, params=list(flags.ALL), epilog=_EXAMPLES)
@click.argument("sources", nargs=-1, metavar="SOURCE")
def mine(sources: tuple[str, ...], **given: Any) -> None:
    """Find the association rules in a file or table.

    SOURCE is a file, a glob, a URL, a DuckDB file with --table or --query, or - for standard input. A
    terminal gets the best rules as a table; a pipe gets all of them as CSV.

    For several COLUMNS, repeat the flag or put commas between them.
    """
    from sqlapriori.cli.run import run_mine

    run_mine(sources, {name: value for name, value in given.items() if value is not None})


@program.command()
@click.option("--data", metavar="FILE", help="Write the shop's order lines to a new .csv file instead.")
@click.option("--pretty", is_flag=True, help="Print the table, also into a pipe.")
def demo(data: str | None, pretty: bool) -> None:
    """Show the rules of a small invented shop."""
    from sqlapriori.cli.run import run_demo

    run_demo(data, pretty)


def main() -> None:
    # As after Ctrl-C, a run that is told to end removes its temporary files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # A short run spends a fifth of its time looking for cycles among modules that live to its end.
    gc.set_threshold(100_000)
    try:
        program(prog_name="sqlapriori")
    finally:
        gc.freeze()


def _stop(message: str, code: int) -> NoReturn:
    click.echo(printable(message, keep_lines=True), err=True)
    sys.exit(code)


def _leave_stdout() -> None:
    """Python flushes stdout once more as it ends, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
