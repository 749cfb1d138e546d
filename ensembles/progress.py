"""How a long fit reports, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called with the share done, on the thread that called `fit`. Raising from it cancels the fit."""

BATCH_EFFORT = 6_000_000
"""The `effort` between two reports: a few tens of milliseconds."""
