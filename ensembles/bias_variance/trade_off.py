"""Expected test error = bias² + variance + noise, across a family of models."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from ensembles.bias_variance.families import Family, Polynomials
from ensembles.bias_variance.problems import GRID, TEST_SIZE, Purpose, stream
from ensembles.bias_variance.sampling_error import significant
from ensembles.bias_variance.tally import Split, Tally
from ensembles.checks import whole_number


@dataclass(frozen=True)
class TradeOff:
    """The newest training set, and the figures over all sets so far: one for each model.

    Attributes
    ----------
    y : array of shape (n,)
        The newest targets.
    coefficients : array of shape (models, p)
        The fits to them.
    split : Split
        Exact for polynomials, and otherwise measured.
    training_error : array
    test_error : array
        On fresh noisy points, which play no part in `split`.
    """

    y: Floats
    coefficients: Floats
    split: Split
    training_error: Floats
    test_error: Floats

    @property
    def best(self) -> int:
        """The model of least bias² + variance; of several, the first."""
        errors = self.split.error
        return int(np.argmax(errors <= errors.min() + ROUNDING))

    @property
    def contenders(self) -> list[int]:
        """`best`, and the models that are behind it by less than the sampling error."""
        best = self.best
        behind = significant(self.split, lambda split: split.error - split.error[..., [best]])
        return sorted({best, *np.flatnonzero(np.isnan(behind)).tolist()})


def trade_off(family: Family, sets: int = 200, seed: int = 0) -> Iterator[TradeOff]:
    """Fit the family to one training set after another. Only the noise is redrawn."""
    curve, x = family.curve, family.curve.design
    tally = Tally(curve.truth(GRID[:, None]))
    exact = _exact_split(family) if isinstance(family, Polynomials) else None
    training = test = np.zeros(())
    for number in range(1, whole_number("sets", sets, 1) + 1):
        y = curve.observe(x[:, None], stream(seed, Purpose.TRAINING, number))
        fits = family.fit(y)
        X_test, y_test = curve.draw(stream(seed, Purpose.TEST, number), TEST_SIZE)
        training = training + ((family.predict(fits, x) - y) ** 2).mean(axis=1)
        test = test + ((family.predict(fits, X_test[:, 0]) - y_test) ** 2).mean(axis=1)
        split = exact or tally.add(family.predict(fits, GRID))
        yield TradeOff(y, fits, split, training / number, test / number)


def _exact_split(family: Polynomials) -> Split:
    bias, variance = family.bias_and_variance(GRID)
    bias2, variance = (bias**2).mean(axis=1), variance.mean(axis=1)
    return Split(bias2, variance, bias2 + variance)
