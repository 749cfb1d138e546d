"""Names for points: A to Z, then AA, AB and so on."""

from collections.abc import Collection
from itertools import count, islice, product
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray


def lettered(size: int, taken: Collection[str] = ()) -> NDArray[np.object_]:
    """The first so many of these names that are not taken."""
    names = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
    return np.array([*islice((name for name in names if name not in taken), size)], object)
