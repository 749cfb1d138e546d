"""The real scripts, venv and pip, on a tiny project that installs without a network."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
ECHO = """
import json, os, sys
def main():
    print(json.dumps([sys.argv[1:], os.getcwd(), os.environ.get("QT_QPA_PLATFORM")]))
    return 7
if __name__ == "__main__":
    main()
"""
BACKEND = r"""
import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    files = {
        "tiny.pth": os.getcwd(),
        "dependency.py": "",
        "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
        "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "tiny-1.dist-info/entry_points.txt": "[console_scripts]\nensemble-explorer=echo:main\n",
        "tiny-1.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(os.path.join(folder, "tiny-1-py3-none-any.whl"), "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return "tiny-1-py3-none-any.whl"
"""
FILES = {
    "pyproject.toml": "[build-system]\nrequires=[]\nbuild-backend='backend'\nbackend-path=['.']\n",
    "constraints.txt": "",
    "backend.py": BACKEND,
    "echo.py": ECHO,
    "pytest.py": ECHO,
    "explorer/system.py": """
def missing_packages(window): return ["libwindow"] if window else ["libdrawing"]
def is_debian(): return False
def install_advice(packages): return "Install them."
""",
}


def start(root, script, *arguments):
    return subprocess.run(
        [sys.executable, root / "scripts" / script, *arguments],
        cwd=root.parent,
        env={**os.environ, "PIP_NO_INDEX": "1", "QT_QPA_PLATFORM": "wayland"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("scripts") / "my project"
    shutil.copytree(PROJECT / "scripts", root / "scripts")
    (root / "explorer").mkdir()
    for name, text in FILES.items():
        (root / name).write_text(text)
    result = start(root, "run", "two words.csv", "--rounds", "3")
    shutil.copytree(root, root.with_name("snapshot"), symlinks=True)
    return root, result


@pytest.fixture
def root(first_run):
    """The project as its first run left it."""
    root, _ = first_run
    shutil.rmtree(root)
    return shutil.copytree(root.with_name("snapshot"), root, symlinks=True)


def test_the_first_run_sets_up_and_passes_everything_through(first_run):
    root, result = first_run
    arguments, folder, _ = json.loads(result.stdout)
    assert arguments == ["two words.csv", "--rounds", "3"]
    assert root.parent.samefile(folder)
    assert result.returncode == 7
    for chatter in ("Making", "Installing", "libwindow"):
        assert chatter in result.stderr


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("trace", ""),
        ("--help", ""),
        ("export", "Missing system packages: libdrawing\nInstall them.\n"),
        ("points.csv", "Missing system packages: libwindow\nInstall them.\n"),
    ],
)
def test_a_second_run_mentions_only_what_its_command_lacks(root, command, said):
    result = start(root, "run", command)
    assert (result.stderr, result.returncode) == (said, 7)


def test_the_test_script_adds_its_packages_and_runs_offscreen(root):
    result = start(root, "test", "-k", "stump")
    arguments, _, platform = json.loads(result.stdout)
    assert arguments == ["-k", "stump", str(root / "tests")]
    assert platform == "offscreen"
    assert "Installing" in result.stderr
    assert "Making" not in result.stderr
    whole = start(root, "test")
    assert "Installing" not in whole.stderr
    assert "--numprocesses=auto" in json.loads(whole.stdout)[0]


def test_changed_pins_are_installed_and_a_failure_spoils_nothing(root):
    (root / "constraints.txt").write_text("not a requirement")
    result = start(root, "run", "trace")
    assert "could not be installed" in result.stderr
    assert "macOS 13" in result.stderr
    assert (result.stdout, result.returncode) == ("", 1)
    (root / "constraints.txt").write_text("")
    assert start(root, "run", "trace").stderr == ""


def test_a_lost_package_is_restored(root):
    (dependency,) = root.glob(".venv/[lL]ib/**/site-packages/dependency.py")
    dependency.unlink()
    assert start(root, "run", "trace").returncode == 7
    assert dependency.exists()


def lose_python(root):
    for python in root.glob(".venv/*/python*"):
        if python.is_file():
            python.unlink()
    return root


def cut_short(root):
    (root / ".venv" / "receipt.json").write_text('{"root"')
    return root


def move(root):
    return shutil.copytree(root, root.with_name("moved"), symlinks=True)


@pytest.mark.parametrize("damage", [lose_python, cut_short, move])
def test_a_damaged_environment_is_made_again(root, damage):
    root = damage(root)
    # Stands in for the venv module, to stop the slow rebuild as it begins.
    (root / "venv.py").write_text("raise SystemExit('asked for a new environment')")
    result = start(root, "run", "trace")
    assert "asked for a new environment" in result.stderr
    assert not list(root.glob(".venv/**/dependency.py"))
    assert result.returncode == 1
