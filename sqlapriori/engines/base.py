"""What the miner needs from a SQL engine."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from sqlglot import exp

from sqlapriori.templates import Dialect, Rows

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Place:
    """Where a table's name points to in the user's database, and what is there."""

    table: exp.Table
    """The name in full."""
    is_read_only: bool = False
    holds: str | None = None
    """If the name is taken, by what: a table or a view."""
    comment: str | None = None


class Engine(Protocol):
    """Runs and materialises SELECTs. It knows nothing of mining, and raises only `SqlaprioriError`."""

    dialect: Dialect

    is_distributed: bool
    """Whether it splits each statement into tasks that spill by themselves, so that batches gain nothing."""

    garbage: list[str]
    """Tables that nothing refers to any more. One list per connection, emptied by its next statement."""

    pinned: dict[object, Rows]
    """Rows that the user holds a relation over, by their result. One dict per connection."""

    @property
    def memory(self) -> int:
        """Bytes that the engine may use."""

    @property
    def threads(self) -> int:
        """How many tasks run at once."""

    def call(self) -> AbstractContextManager[None]:
        """The scope of one public call, between which the user may change settings. It may be nested."""

    def user_database(self) -> AbstractContextManager[None]:
        """While this is open, the user's own tables and macros can be read. It may be nested."""

    def render(self, select: exp.Expr) -> str:
        """The text of a tree, which this may change on the way."""

    def create(self, name: str, select: str, array_slots: int = 0) -> int:
        """Store a SELECT's rows as a temporary table, and say how many there are.

        `array_slots` says that the statement groups on one integer key below this number, so that the
        engine may keep its counters in a plain array.
        """

    def register(self, name: str, data: Any) -> None:
        """Show a frame or relation under a name, without copying it, until the name is dropped."""

    def drop(self, names: Sequence[str]) -> None:
        """Remove temporary tables and registered frames, if they exist."""

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        """All rows of a small result."""

    def columns(self, select: str) -> dict[str, exp.DataType]:
        """The names and types of a SELECT's columns, without running it."""

    def is_stored(self, select: str) -> bool:
        """Whether a SELECT is known only to scan stored rows, so that reading it again beats a copy."""

    def relation(self, select: str) -> Any:
        """The engine's own lazy object for a SELECT."""

    def pandas(self, select: str) -> "pd.DataFrame":
        """A SELECT's rows, in order. A list column holds Python lists."""

    def arrow(self, select: str) -> Any:
        """A SELECT's rows, in order, as a `pyarrow.Table`."""

    def stream(self, select: str) -> Any:
        """A SELECT's rows, in order, for another engine to `register`: an object with `__arrow_c_stream__`.

        Files are written through this by a private DuckDB, so an engine needs no writers of its own.
        """

    def locate(self, table: exp.Table) -> Place:
        """Look a name up, inside `user_database`. A missing schema is a `UsageError`."""

    def comments(self) -> dict[str, str]:
        """The comment of each table in the current schema that has one, inside `user_database`."""

    def for_saving(self) -> AbstractContextManager["Engine"]:
        """The engine that can write to the user's database for now. As a rule it is this one."""

    def save(self, table: exp.Table, select: str, comment: str | None = None, replace: bool = False) -> None:
        """Inside `for_saving`, store a SELECT's rows as an ordinary table, all or nothing."""

    def remove(self, table: exp.Table) -> None:
        """Inside `for_saving`, drop an ordinary table."""
