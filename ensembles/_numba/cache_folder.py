"""Where compiled kernels are kept.

numba watches only a kernel's own file, though it compiles in whatever that file imports. So each
version of the source gets a folder of its own, and an older cache is never read.
"""

import os
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parents[1]


def cache_folder(source: Path) -> Path:
    """For the kernels of a source file: under NUMBA_CACHE_DIR, or the user's cache."""
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("ensemble-explorer", False)
    own = b"" if source.is_relative_to(_PACKAGE) else source.read_bytes()
    return Path(root).absolute() / f"kernels-{sha256(_package_hash() + own).hexdigest()[:16]}"


@cache
def _package_hash() -> bytes:
    """Of numba's version and this package, but for the estimators, which only call kernels."""
    digest = sha256(version("numba").encode())
    for path in sorted(_PACKAGE.rglob("*.py")):
        if path.parent.name != "estimators":
            digest.update(path.read_bytes())
    return digest.digest()
