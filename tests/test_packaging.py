import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_demo_runs_from_a_wheel_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        packed = set(wheel.namelist())
    assert {f"sqlapriori/{file.relative_to(ROOT).as_posix()}" for file in ROOT.glob("sql/*/*.sql")} <= packed
    assert "sqlapriori/py.typed" in packed
    demo = subprocess.run(
        [sys.executable, "-m", "sqlapriori", "demo"], cwd=tmp_path, capture_output=True, text=True
    )
    assert demo.returncode == 0, demo.stderr
    assert "confidence" in demo.stdout.lower()


def test_importing_the_package_loads_nothing_heavy():
    check = "import sys, sqlapriori; print({'duckdb', 'pandas', 'sqlglot'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "set()"


def test_every_query_has_a_comment_and_a_user():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("sqlapriori/**/*.py"))
    for file in ROOT.glob("sql/*/*.sql"):
        name = file.name.partition(".")[0]
        assert file.read_text("utf-8").startswith("-- "), file
        assert f'/{name}"' in source or f'"{name}"' in source, file
