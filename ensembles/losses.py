"""The losses of gradient boosting. y holds numbers or class indices, and F the model's scores.

`value` is each point's loss, `residuals` is −∂loss/∂F and `hessians` is ∂²loss/∂F². `start` is F₀.
A leaf is Σ w · residuals / Σ w · hessians, or else `leaf` of its points' errors e = y − F.
The weights w of the points are all above 0.
`curvature` gives a hessian from its residual, which spares the loop a second exponential.
The same formulas serve whole arrays in Python and single points in the compiled loop.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ensembles._numba.jit import compiled
from ensembles._numba.quantiles import lower_quantile, median
from ensembles._numba.vectors import exp
from ensembles.arrays import ROUNDING, Floats


@dataclass(frozen=True)
class Squared:
    """½e²."""

    def value(self, y: Any, F: Any) -> Any:
        return (y - F) ** 2 / 2

    def start(self, y: Floats, w: Floats) -> Any:
        return y[0] + np.average(y - y[0], weights=w)  # Exact for a constant y.

    def residuals(self, y: Any, F: Any) -> Any:
        return y - F

    def hessians(self, y: Any, F: Any) -> Any:
        return 1 + 0 * (y - F)


@dataclass(frozen=True)
class Absolute:
    """|e|."""

    def value(self, y: Any, F: Any) -> Any:
        return np.abs(y - F)

    def start(self, y: Floats, w: Floats) -> Any:
        return _median(y, w)

    def residuals(self, y: Any, F: Any) -> Any:
        return np.sign(y - F)

    def leaf(self, e: Floats, w: Floats) -> float:
        return median(e, w)


@dataclass(frozen=True)
class Huber:
    """½e² up to |e| = δ, and straight beyond. Each round sets δ to the `alpha`-quantile of |e|."""

    delta: float = 1.0
    alpha: float = 0.9

    def value(self, y: Any, F: Any) -> Any:
        clipped = self.residuals(y, F)
        return clipped * (y - F - clipped / 2)

    def start(self, y: Floats, w: Floats) -> Any:
        return _median(y, w)

    def residuals(self, y: Any, F: Any) -> Any:
        return clip(y - F, self.delta)

    def leaf(self, e: Floats, w: Floats) -> float:
        m, total, weight = median(e, w), 0.0, 0.0
        for i in range(len(e)):
            total += w[i] * clip(e[i] - m, self.delta)
            weight += w[i]
        return m + total / weight


@dataclass(frozen=True)
class Quantile:
    """αe where e ≥ 0, and otherwise (α − 1)e."""

    alpha: float = 0.9

    def value(self, y: Any, F: Any) -> Any:
        return self.residuals(y, F) * (y - F)

    def start(self, y: Floats, w: Floats) -> Any:
        """`np.quantile`, with each target repeated as often as its weight says."""
        counts = w / min(w.mean(), 1.0)
        place, part = divmod(self.alpha * (counts.sum() - 1), 1)
        return np.quantile(_reached_at(y, counts, place + np.array([0.5, 1.5])), part)

    def residuals(self, y: Any, F: Any) -> Any:
        return self.alpha - (y < F)

    def leaf(self, e: Floats, w: Floats) -> float:
        return lower_quantile(e, w, self.alpha)


@dataclass(frozen=True)
class Logistic:
    """−ln of the probability of the point's own class, where class 1 has p = σ(scale · F)."""

    scale: float = 1.0
    """2 for LogitBoost, whose F is half the log-odds."""

    def value(self, y: Any, F: Any) -> Any:
        return np.logaddexp(0, -signed(y) * self.scale * F)

    def start(self, y: Floats, w: Floats) -> Any:
        return _log_odds(y, w) / self.scale

    def residuals(self, y: Any, F: Any) -> Any:
        """y − p, in a form that keeps its digits as p nears 1."""
        return self.scale * signed(y) * sigmoid(-signed(y) * self.scale * F)

    def hessians(self, y: Any, F: Any) -> Any:
        return self.curvature(self.residuals(y, F))

    def curvature(self, r: Any) -> Any:
        """p(1 − p)."""
        return np.abs(r) * (self.scale - np.abs(r))


@dataclass(frozen=True)
class Exponential:
    """e^−yF with y = ±1: AdaBoost's loss. F is half the log-odds."""

    def value(self, y: Any, F: Any) -> Any:
        return np.exp(-signed(y) * F)

    def start(self, y: Floats, w: Floats) -> Any:
        return _log_odds(y, w) / 2

    def residuals(self, y: Any, F: Any) -> Any:
        return signed(y) * exp(clip(-signed(y) * F, 700.0))

    def hessians(self, y: Any, F: Any) -> Any:
        return self.curvature(self.residuals(y, F))

    def curvature(self, r: Any) -> Any:
        return np.abs(r)


@dataclass(frozen=True)
class Multinomial:
    """−ln of the probability of the point's own class, where p = softmax F and F is (n, K)."""

    def value(self, y: Any, F: Any) -> Any:
        return np.logaddexp.reduce(F, axis=-1) - (F * _one_hot(y, F)).sum(axis=-1)

    def start(self, y: Floats, w: Floats) -> Any:
        logs = np.log(np.bincount(y.astype(np.intp), w))
        return logs - logs.mean()

    def residuals(self, y: Any, F: Any) -> Any:
        return _one_hot(y, F) - softmax(F)

    def hessians(self, y: Any, F: Any) -> Any:
        return softmax(F) * (1 - softmax(F))


Loss = Squared | Absolute | Huber | Quantile | Logistic | Exponential | Multinomial


@compiled
def signed(y: Any) -> Any:
    """The classes 0 and 1 as −1 and +1."""
    return 2.0 * y - 1


@compiled
def sigmoid(F: Any) -> Any:
    """σ(F) = 1/(1 + e^−F), without overflow."""
    return 1 / (1 + exp(clip(-F, 700.0)))


@compiled
def clip(x: Any, limit: float) -> Any:
    return np.minimum(np.maximum(x, -limit), limit)


def softmax(F: Floats) -> Floats:
    """Along the last axis."""
    powers = np.exp(F - F.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def _median(y: Floats, w: Floats) -> Any:
    return _reached_at(y, w, w.sum() / 2 * np.array([1 - ROUNDING, 1 + ROUNDING])).mean()


def _reached_at(y: Floats, w: Floats, totals: Floats) -> Floats:
    """The targets at which the running sum of the weights, in rising order, reaches each total."""
    order = np.argsort(y)
    return y[order[np.searchsorted(w[order].cumsum()[:-1], totals)]]


def _log_odds(y: Floats, w: Floats) -> Any:
    return np.log(w[y == 1].sum()) - np.log(w[y == 0].sum())


def _one_hot(y: Any, F: Any) -> Any:
    return np.asarray(y)[..., None] == np.arange(np.shape(F)[-1])


KINDS = (Squared, Absolute, Huber, Quantile, Logistic, Exponential, Multinomial)
SQUARED, ABSOLUTE, HUBER, QUANTILE, LOGISTIC, EXPONENTIAL, MULTINOMIAL = range(len(KINDS))


class LossParams(NamedTuple):
    """Any loss as kernels see it, so that one compiled loop serves all. It stands in for `self`."""

    kind: int
    alpha: float = 0.0
    delta: float = 0.0
    scale: float = 1.0


def _by_kind(method: str) -> Callable[..., float]:
    """For kernels: a function that calls the method of whichever loss its first argument names."""

    def either(others: Any, kind: int) -> Any:
        own = compiled(getattr(KINDS[kind], method))

        def call(loss: LossParams, *arguments: Any) -> Any:
            return own(loss, *arguments) if loss.kind == kind else others(loss, *arguments)

        call.__qualname__ = f"{method}_{kind}"  # numba's cache tells functions apart by name.
        return compiled(call) if others else own

    kinds = [kind for kind in range(MULTINOMIAL) if hasattr(KINDS[kind], method)]
    chain: Any = reduce(either, reversed(kinds), None)
    return chain  # type: ignore[no-any-return]


residual_of, curvature_of, leaf_of = map(_by_kind, ("residuals", "curvature", "leaf"))
