"""Whether a figure measured on a few training sets can be told from 0: the grouped jackknife.

The sets are dealt into ten groups in turn. A replicate is the figure measured with one group left
out, and the spread of the replicates gives the figure's sampling error.
"""

from collections.abc import Callable
from typing import Protocol, Self, TypeVar

import numpy as np

from ensembles.arrays import ROUNDING, Floats

GROUPS = 10
_STUDENT_T = {3: 4.30, 4: 3.18, 5: 2.78, 6: 2.57, 7: 2.45, 8: 2.36, 9: 2.31, 10: 2.26}
"""The standard errors in a 95% margin, by the number of groups. Two groups give no margin."""


class Replicated(Protocol):
    @property
    def replicates(self) -> Self | None: ...


_Figures = TypeVar("_Figures", bound=Replicated)


def beyond_margin(value: Floats, replicates: Floats) -> Floats:
    """The value (…), or NaN where it is within its 95% margin of 0. Replicates are (groups, …)."""
    groups = len(replicates)
    margin = _STUDENT_T.get(groups, np.nan) * np.sqrt((groups - 1) * replicates.var(axis=0))
    return np.where((abs(value) > margin) | (margin <= ROUNDING), value, np.nan)


def significant(figures: _Figures, figure: Callable[[_Figures], Floats]) -> Floats:
    """One figure of a `Split` or a `Likeness`, or NaN where it is within its sampling error.

    `figure` also gets the replicates, which have one more axis in front: index with `[..., k]`.
    """
    if figures.replicates is None:
        return figure(figures)
    return beyond_margin(figure(figures), figure(figures.replicates))


def significant_statistic(sample: Floats, statistic: Callable[[Floats], float]) -> float:
    """A statistic of one number from each set, or NaN if it is within its sampling error."""
    if len(sample) < min(_STUDENT_T):
        return np.nan
    group = np.arange(len(sample)) % GROUPS
    replicates = np.array([statistic(sample[group != each]) for each in np.unique(group)])
    return float(beyond_margin(np.array(statistic(sample)), replicates))
