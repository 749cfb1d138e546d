import pytest

from tests.explorer.experiments.scenes import document_for


@pytest.fixture
def at_experiment(open_window):
    """Opens the window on an experiment with these settings."""
    return lambda *where, **settings: open_window(document_for(*where, **settings))
