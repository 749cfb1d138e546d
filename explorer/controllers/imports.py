"""Making imports safe on more than one thread."""

import builtins

import PySide6.QtCore  # noqa: F401  (installs the hook)


def remove_import_hook() -> None:
    """Undo PySide's replacement of `__import__`, which serves only `from __feature__ import`.

    The hook inspects every module that is imported, and guards against its own recursion by
    swapping `builtins.__import__` out and back. An import on another thread swaps it back too
    early, and it then inspects half-imported modules: pydantic fails with ImportError.
    """
    builtins.__import__ = vars(builtins)["__orig_import__"]
