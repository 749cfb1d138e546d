"""Starting numba on a thread, while a notebook runs its cells on another."""

import builtins
from functools import cache
from types import ModuleType
from typing import Any

from numba.core import base, utils

_base: Any = base
_utils: Any = utils


@cache
def start_numba() -> None:
    """Have numba make its one loop over the built-in names on a copy of them.

    IPython adds and removes such names around each cell, which would break that loop.
    """
    _utils.builtins = copy = ModuleType("builtins")
    vars(copy).update(vars(builtins))
    try:
        _base._load_global_helpers()
    finally:
        _utils.builtins = builtins
