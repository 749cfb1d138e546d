"""The majority vote of trees on independent samples of two classes."""

from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance.committees import Committee, on_independent_sets
from ensembles.bias_variance.problems import Border, Purpose, stream

_TEST_SIZE = 4000


@dataclass(frozen=True)
class Voting:
    """The errors are shares of fresh points that are put on the wrong side of the true border.

    Attributes
    ----------
    committee : Committee
    member_errors : array of shape (members,)
        Of each tree alone.
    vote_errors : array of shape (members,)
        Of the vote of 1, 2, … trees. A tie goes to class 0.
    """

    committee: Committee
    member_errors: Floats
    vote_errors: Floats


def voting(border: Border, members: int = 50, seed: int = 0) -> Voting:
    committee = on_independent_sets(border, members, stream(seed, Purpose.TRAINING))
    X = border.positions(stream(seed, Purpose.TEST), _TEST_SIZE)
    predictions, truth = committee.trees.predict(X), border.truth(X)
    majority = 2 * predictions.cumsum(axis=0) > np.arange(1, members + 1)[:, None]
    return Voting(committee, (predictions != truth).mean(axis=1), (majority != truth).mean(axis=1))
