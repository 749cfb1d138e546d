import pytest

from explorer.cli import main


@pytest.fixture
def export(qapp, tmp_path):
    """Runs `ensemble-explorer export` with these flags, and returns the file."""

    def exported(name, flags, *more):
        assert main(["export", *flags.split(), *map(str, more), "--out", str(tmp_path / name)]) == 0
        return tmp_path / name

    return exported
