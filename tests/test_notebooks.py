"""The bundled notebooks run, and the package behaves in a real kernel."""

import shutil
from pathlib import Path

import nbformat
import pytest
from conftest import need
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(autouse=True, scope="module")
def kernel_environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("IPYTHONDIR", str(folder))
        patch.delenv("MPLBACKEND", raising=False)
        yield


@pytest.fixture(scope="module")
def execute(kernel_environment):
    """Runs a notebook with no names left from the last. They share a kernel, as its imports take seconds."""
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=300)

    def run_all(cells):
        client.nb.cells = [nbformat.v4.new_code_cell("%reset -f"), *cells]
        client.reset_execution_trackers()
        for place, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, place)

    with client.setup_kernel():
        yield run_all


def pictures(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.outputs)


@pytest.fixture
def kernel():
    manager, client = start_new_kernel()
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(client, code, on_message=lambda message: None):
    """A cell's reply, and the messages with its output."""
    messages = []

    def keep(message):
        messages.append(message)
        on_message(message)

    reply = client.execute_interactive(code, output_hook=keep, stop_on_error=False, timeout=90)
    return reply["content"], messages


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_clean_and_runs(path, execute):
    notebook, on_spark = nbformat.read(path, as_version=4), "spark" in path.stem
    need(not on_spark or shutil.which("java"), "Java")
    assert not any(cell.get("outputs") for cell in notebook.cells)
    execute(notebook.cells)

    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        shown = [output.get("data", {}) for output in cell.outputs]
        assert pictures(cell) == cell.source.count(".plot("), cell.source
        assert not any(data.get("text/plain", "").startswith(("0 ", "Empty")) for data in shown), cell.source
        assert cell.outputs or "print(" not in cell.source, cell.source
        assert on_spark or [output.text for output in cell.outputs if output.get("name") == "stderr"] == []
    assert any("sa-result" in str(cell.outputs) for cell in cells)


def test_a_chart_is_shown_once_wherever_it_is_drawn(execute):
    wanted = {
        "import sqlapriori as sa; found = sa.mine([[1, 2], [1]], min_count=1)": 0,
        "found.plot()": 1,
        "for _ in range(2): found.plot()": 2,
        "chart = found.plot(); chart": 1,
        "1": 0,
    }
    execute(cells := list(map(nbformat.v4.new_code_cell, wanted)))
    assert {cell.source: pictures(cell) for cell in cells} == wanted


def test_a_long_run_shows_progress_and_stops_at_an_interrupt(kernel):
    manager, client = kernel
    run(client, "import duckdb, sqlapriori as sa; con = duckdb.connect(); sa.mine([[1]], min_count=1)")
    endless = "SELECT range AS tid, 1 AS item FROM range(1000000000000000) WHERE hash(range) = 1"
    bars = []

    def interrupt_once_the_bar_has_moved(message):
        if "<progress" in message["content"].get("data", {}).get("text/html", ""):
            bars.append(message)
            if len(bars) == 2:
                manager.interrupt_kernel()

    mining = f"sa.mine({endless!r}, con=con, tid='tid', item='item', min_count=1)"
    reply, messages = run(client, mining, interrupt_once_the_bar_has_moved)
    assert reply["ename"] == "KeyboardInterrupt"
    updates = [
        message["content"]["data"] for message in messages if message["msg_type"] == "update_display_data"
    ]
    assert updates[-1] == {"text/plain": ""}

    checks = (
        "assert con.sql('SHOW ALL TABLES').fetchall() == []; assert len(sa.mine([[1]], con=con, min_count=1))"
    )
    assert run(client, checks)[0]["status"] == "ok"
