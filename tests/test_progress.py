import io
import sys
import threading
from contextlib import nullcontext

import pytest

import sqlapriori as sa
from sqlapriori import api, batches, progress
from sqlapriori.progress import progress_bar


class Watched(io.StringIO):
    """A stream that a test can wait on."""

    def __init__(self, terminal):
        super().__init__()
        self.terminal, self.written = terminal, threading.Condition()

    def isatty(self):
        return self.terminal

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def shows(self, text, times=1):
        with self.written:
            return self.written.wait_for(lambda: self.getvalue().count(text) >= times, timeout=60)


@pytest.fixture
def stderr(monkeypatch):
    def replace(terminal, patience=0):
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(progress, "PATIENCE", patience)
        monkeypatch.setattr(sys, "stderr", Watched(terminal))
        return sys.stderr

    return replace


def test_a_terminal_is_redrawn_between_reports(stderr):
    screen = stderr(terminal=True)
    with progress_bar(None) as report:
        report("Counting [bold]pairs", 0.4)
        assert screen.shows("Counting [bold]pairs", times=3)
    assert "40%" in screen.getvalue()


@pytest.mark.parametrize(
    ("wanted", "terminal", "patience"), [(None, True, 600), (None, False, 0), (False, True, 0)]
)
def test_short_and_unwatched_runs_are_silent(stderr, wanted, terminal, patience):
    screen = stderr(terminal, patience)
    with progress_bar(wanted) as report:
        report("Counting", 0.5)
    assert screen.getvalue() == ""


def test_a_log_gets_a_plain_line_per_step_and_never_goes_back(stderr):
    screen = stderr(terminal=False, patience=600)
    with progress_bar(True) as report:
        report("Pairs", 0.5)
        assert screen.shows("Pairs")
        report("Triples", 0.3)
    steps = [(line.split()[0], line.split()[-1]) for line in screen.getvalue().splitlines()]
    assert steps[-2:] == [("50%", "Pairs"), ("50%", "Triples")]


def test_an_interrupt_ends_the_bar_and_restores_the_cursor(stderr):
    screen, threads = stderr(terminal=True), threading.active_count()
    with pytest.raises(KeyboardInterrupt), progress_bar(True):
        raise KeyboardInterrupt
    assert threading.active_count() == threads
    assert screen.getvalue().rindex("\x1b[?25h") > screen.getvalue().rindex("\x1b[?25l")


def test_a_run_reports_each_batch_of_baskets_and_each_level(con, monkeypatch):
    reports = []
    monkeypatch.setattr(api, "progress_bar", lambda _: nullcontext(lambda *report: reports.append(report)))
    monkeypatch.setattr(batches, "ORDERED_LINES", 50)
    monkeypatch.setattr(batches, "SHUFFLED_LINES", 50)
    con.execute("SET threads = 1")
    sa.mine("SELECT range // 3 AS tid, range % 3 AS item FROM range(200)", con=con, min_count=2)
    shares = [share for _, share in reports]
    assert shares == sorted(shares) and shares[-1] < 1
    assert len({share for doing, share in reports if doing == "Reading the baskets"}) == 4
    assert "Counting itemsets of size 2" in dict(reports)
