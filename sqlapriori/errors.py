"""The errors that users see. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from typing import Any


class SqlaprioriError(Exception):
    """The base of every error that this package raises."""


class UsageError(SqlaprioriError, ValueError):
    """The call is wrong: an argument, a filter, or the name of a table, column or file."""


class DataError(SqlaprioriError, ValueError):
    """The input cannot be read as it is, or could be read in more than one way."""


class EngineError(SqlaprioriError):
    """The engine failed. `sql` holds the statement, if one was running."""

    def __init__(self, message: str, sql: str | None = None) -> None:
        super().__init__(message)
        self.sql = sql


class TooManyResults(SqlaprioriError):
    """The answer is larger than `max_results`."""


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence with the choices nearest to a mistyped name, or with the first few if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = [by_folded[match] for match in get_close_matches(name.casefold(), by_folded, n=3)]
    if near:
        return f"Did you mean {' or '.join(map(repr, near))}?"
    if not by_folded:
        return "There is none to choose from."
    shown = [repr(choice) for choice in by_folded.values()][:20]
    return f"Choose from {', '.join(shown)}{', ...' if len(by_folded) > len(shown) else '.'}"


def optional_import(module: str, extra: str) -> Any:
    """Import a module that one of the package's extras installs."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise UsageError(
            f"This needs {package}, which is not installed. "
            f'In a clone of sqlapriori, run: pip install ".[{extra}]"'
        ) from error
