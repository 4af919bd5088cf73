"""How far a run has come.

A thread of its own draws the bar, so that the clock keeps moving while the engine is inside one long
statement. The run itself only ever stores its latest report.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import copy_context
from html import escape

Report = Callable[[str, float], None]
"""Takes what is being done, and the share of the whole run that is finished."""

Screen = Callable[[], AbstractContextManager[Callable[[str, float, float], None]]]
"""Opens a place to draw on. Drawing takes a report and the seconds since the run began."""

PATIENCE = 1.0
"""Seconds before a bar that nobody asked for appears."""
_SECONDS_A_FRAME = 0.125


def silent(doing: str, finished: float) -> None:
    """The report that nobody sees."""


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[Report]:
    """A bar for the length of the block. With `None`, only when someone is watching and kept waiting."""
    screen = _screen(wanted)
    if screen is None:
        yield silent
        return

    latest, began, over = ("Starting", 0.0), time.monotonic(), threading.Event()

    def report(doing: str, finished: float) -> None:
        nonlocal latest
        # The share is an estimate that later levels revise, and a bar that runs backwards looks broken.
        latest = (doing, min(max(finished, latest[1]), 1.0))

    def keep_drawing() -> None:
        if not wanted and over.wait(PATIENCE):
            return
        with screen() as draw:
            draw(*latest, time.monotonic() - began)
            while not over.is_set():
                over.wait(_SECONDS_A_FRAME)
                draw(*latest, time.monotonic() - began)

    # The context tells a kernel which cell the output belongs to.
    painter = threading.Thread(target=copy_context().run, args=[keep_drawing], daemon=True)
    painter.start()
    try:
        yield report
    finally:
        over.set()
        painter.join()


def in_notebook() -> bool:
    """Whether this is a Jupyter kernel, as in JupyterLab, VS Code and Colab."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _screen(wanted: bool | None) -> Screen | None:
    if wanted is not None and not wanted:
        return None
    if in_notebook():
        return _notebook
    if sys.stderr is not None and sys.stderr.isatty():
        return _terminal
    return _log if wanted else None


@contextmanager
def _terminal() -> Iterator[Callable[[str, float, float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    with Progress(
        SpinnerColumn(),
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        TextColumn("{task.fields[seconds]:.0f} s", style="progress.elapsed"),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=1.0, seconds=0.0, visible=False)
        yield lambda doing, finished, seconds: bar.update(
            task, description=doing, completed=finished, seconds=seconds, visible=True, refresh=True
        )


@contextmanager
def _notebook() -> Iterator[Callable[[str, float, float], None]]:
    # Plain HTML, because rich's live display needs ipywidgets in the kernel and in the front end.
    output = sys.modules["IPython"].display.display({"text/plain": ""}, raw=True, display_id=True)
    shown = ""

    def draw(doing: str, finished: float, seconds: float) -> None:
        nonlocal shown
        if (line := _line(doing, finished, seconds)) != shown:
            bar = f'<progress value="{finished:.3f}" style="width:14em;vertical-align:middle"></progress>'
            output.update({"text/html": f"<div>{bar} {escape(line)}</div>", "text/plain": line}, raw=True)
            shown = line

    try:
        yield draw
    finally:
        output.update({"text/plain": ""}, raw=True)


@contextmanager
def _log() -> Iterator[Callable[[str, float, float], None]]:
    shown = ""

    def draw(doing: str, finished: float, seconds: float) -> None:
        nonlocal shown
        if doing != shown:
            print(_line(doing, finished, seconds), file=sys.stderr, flush=True)
            shown = doing

    yield draw


def _line(doing: str, finished: float, seconds: float) -> str:
    return f"{finished:.0%} after {seconds:.0f} s: {doing}"
