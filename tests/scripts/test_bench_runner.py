"""The benchmark runner, on cases that report fixed numbers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
CASES = {
    "fast": "yield Row('quick work', 0.002, 0.05, 'a peer', target=10)",
    "slow": "yield Row('slow work', 2.0, 1.0, 'a budget'); yield Row('later work', 1, 2, 'a peer')",
    "crash": "yield Row('early work', 1, 2, 'a peer'); raise RuntimeError('it broke')",
    "empty": "yield from ()",
    "where": "yield Row(f'{os.environ[\"QT_QPA_PLATFORM\"]} {os.getpid()}', 1, 2, 'a peer')",
}


@pytest.fixture
def bench(tmp_path):
    package = tmp_path / "tests" / "benchmarks"
    package.mkdir(parents=True)
    (package.parent / "__init__.py").touch()
    for name in ("__main__.py", "harness.py"):
        shutil.copy(BENCHMARKS / name, package)
    for name, body in CASES.items():
        source = f"import os\nfrom .harness import Row\ndef run(): {body}"
        (package / f"bench_{name}.py").write_text(source)
    (package / "bench_unloadable.py").write_text("import a_peer_that_is_not_installed")
    variables = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}

    def run(*cases):
        command = [sys.executable, "-m", "tests.benchmarks", *cases]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8"
        )

    return run


def test_a_met_target_is_printed_and_passes(bench):
    result = bench("fast")
    assert "quick work 2 ms 50 ms a peer 25.00× 10× met" in " ".join(result.stdout.split())
    assert result.returncode == 0


def test_a_miss_fails_after_every_row_is_shown(bench):
    result = bench("slow", "fast")
    assert "slow work 2 s 1 s a budget 0.50× 1× MISSED" in " ".join(result.stdout.split())
    assert "later work" in result.stdout
    assert "quick work" in result.stdout
    assert result.stdout.endswith("Missed a target: slow\n")
    assert result.returncode == 1


def test_a_case_that_breaks_or_measures_nothing_fails(bench):
    result = bench("crash", "empty", "unloadable", "fast")
    assert "early work" in result.stdout
    assert "it broke" in result.stderr
    assert result.stdout.endswith("Did not finish: crash, empty, unloadable\n")
    assert result.returncode == 1


def test_an_unknown_case_lists_the_cases(bench):
    result = bench("fats")
    assert "fats. The cases are: crash, empty, fast, slow, unloadable, where." in result.stderr
    assert result.returncode == 2


def test_each_case_runs_offscreen_in_its_own_process(bench):
    lines = bench("where", "where").stdout.splitlines()
    assert len({line.split()[1] for line in lines if line.startswith("offscreen")}) == 2
