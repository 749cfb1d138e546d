"""The mean of m trees: its variance falls with m, as far as their correlation lets it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from ensembles.arrays import Floats
from ensembles.bias_variance.committees import Committee, on_bootstrap_samples, on_independent_sets
from ensembles.bias_variance.problems import GRID, Curve, Purpose, stream
from ensembles.bias_variance.tally import Likeness, MemberTally, Split, Tally
from ensembles.checks import whole_number

_CALIBRATIONS, _CALIBRATION_MEMBERS = 4, 5
"""Small ensembles grown beside each repeat, for ρ and σ² alone."""


@dataclass(frozen=True)
class Averaged:
    """One way of growing the members, over the repeats so far.

    Attributes
    ----------
    first : Committee
        The trees of the first repeat.
    means : array of shape (members, len(GRID))
        The mean of 1, 2, … trees in the newest repeat.
    split : Split
        Of the mean of 1, 2, … trees.
    likeness : Likeness
        From other runs: taken from the same ones, its formula would be an identity.
    """

    first: Committee
    means: Floats
    split: Split
    likeness: Likeness


@dataclass(frozen=True)
class Averaging:
    independent: Averaged
    bootstrap: Averaged


def averaging(
    curve: Curve, members: int = 50, repeats: int = 100, seed: int = 0, max_depth: int | None = None
) -> Iterator[Averaging]:
    """Grow both ensembles again and again, on training sets with random x."""
    sizes = whole_number("members", members, 1), whole_number("repeats", repeats, 1)
    independent, bootstrap = (
        _repeated(partial(grow, curve, depth=max_depth), curve, *sizes, seed)
        for grow in (on_independent_sets, on_bootstrap_samples)
    )
    return map(Averaging, independent, bootstrap)


def _repeated(
    grow: Callable[[int, Generator], Committee],
    curve: Curve,
    members: int,
    repeats: int,
    seed: int,
) -> Iterator[Averaged]:
    grid, m = GRID[:, None], np.arange(1, members + 1)[:, None]
    tally, calibration = Tally(curve.truth(grid)), MemberTally(curve.truth(grid))
    first = None
    for number in range(1, repeats + 1):
        committee = grow(members, stream(seed, Purpose.TRAINING, number))
        first = first or committee
        means = committee.trees.predict(grid).cumsum(axis=0) / m
        other = stream(seed, Purpose.CALIBRATION, number)
        for _ in range(_CALIBRATIONS):
            small = grow(_CALIBRATION_MEMBERS, other)
            likeness = calibration.add(small.trees.predict(grid))[1]
        yield Averaged(first, means, tally.add(means), likeness)
