"""Experiments on data whose truth is known: bias, variance, and what averaging does to them.

Each experiment is a generator. It draws one more training set, or repeats itself once more, and
yields what has been measured so far.
"""

from ensembles.bias_variance.averaging import Averaged, Averaging, averaging
from ensembles.bias_variance.committees import Committee, on_bootstrap_samples, on_independent_sets
from ensembles.bias_variance.decorrelation import Comparison, decorrelation
from ensembles.bias_variance.families import Family, Polynomials, TreesByDepth
from ensembles.bias_variance.problems import FUNCTIONS, Border, Correlated, Curve, Friedman, Problem
from ensembles.bias_variance.sampling_error import significant
from ensembles.bias_variance.tally import Likeness, MemberTally, Split, Tally
from ensembles.bias_variance.trade_off import TradeOff, trade_off
from ensembles.bias_variance.voting import Voting, voting

__all__ = [
    "FUNCTIONS",
    "Averaged",
    "Averaging",
    "Border",
    "Committee",
    "Comparison",
    "Correlated",
    "Curve",
    "Family",
    "Friedman",
    "Likeness",
    "MemberTally",
    "Polynomials",
    "Problem",
    "Split",
    "Tally",
    "TradeOff",
    "TreesByDepth",
    "Voting",
    "averaging",
    "decorrelation",
    "on_bootstrap_samples",
    "on_independent_sets",
    "significant",
    "trade_off",
    "voting",
]
