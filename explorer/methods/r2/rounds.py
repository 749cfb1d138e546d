"""One round of a fitted AdaBoost.R2, in the terms that its pictures and words need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.stops import StopReason


@dataclass(frozen=True, eq=False)
class R2Round:
    model: AdaBoostRegressor
    number: int

    @property
    def dropped(self) -> bool:
        return self.number > len(self.model.trees_)

    @property
    def perfect(self) -> bool:
        last = self.number == len(self.model.trees_)
        return last and self.model.stop_reason_ is StopReason.PERFECT

    @property
    def mean_loss(self) -> float:
        if self.dropped and self.model.dropped_:
            return self.model.dropped_.error
        return float(self.model.estimator_errors_[self.number - 1])

    @property
    def beta(self) -> float:
        return float(self.model.betas_[self.number - 1])

    @property
    def vote(self) -> float:
        return float(self.model.estimator_weights_[self.number - 1])

    @cached_property
    def weights(self) -> Floats:
        """As the round finds them."""
        return self.model.sample_weights(self.number - 1)

    @cached_property
    def draws(self) -> Ints | None:
        return self.model.draws(self.number) if self.model.resample else None

    @cached_property
    def residuals(self) -> Floats:
        """0 for a row that weighs nothing, as it has no say in D."""
        return np.where(self.model.sample_weights(0) > 0, self.model.losses(self.number)[0], 0.0)
