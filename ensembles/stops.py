"""Why a fit ended."""

from enum import StrEnum


class StopReason(StrEnum):
    COMPLETED = "completed"
    """Every round that was asked for ran."""
    PERFECT = "perfect"
    """The last learner fits every point, and outvotes all the others."""
    NO_BETTER_THAN_CHANCE = "no_better_than_chance"
    """The learner's error reached 1 − 1/K, or its mean loss ½."""
    WEIGHTS_COLLAPSED = "weights_collapsed"
    """The learner misses some points, but next to no weight is left on them."""
    MODEL_TOO_LARGE = "model_too_large"
    """The trees so far take up 2 GB, and no more are grown."""
    DIVERGED = "diverged"
    """The next round would have overflowed. The rounds before it are kept."""
    NO_IMPROVEMENT = "no_improvement"
    """The loss on the validation rows has not fallen for `n_iter_no_change` rounds."""
