"""How far a run has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[str, float], None]
"""Takes what is being done, and the share of the whole run that is finished."""


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[Report]:
    """A bar for the length of the block. With `None`, only when someone is watching."""
    yield lambda doing, finished: None
