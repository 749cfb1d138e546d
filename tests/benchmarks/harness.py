"""Timing and verdicts shared by the benchmark cases."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter

from ensembles._numba.kernel import interpreter

interpreter.seconds_left = 0  # With an empty cache, the warm-up run compiles.


@dataclass(frozen=True)
class Row:
    """Our cost beside a reference cost (a peer's, or a budget) measured in the same run."""

    work: str
    ours: float
    reference: float
    against: str
    target: float = 1.0
    """The least reference / ours that passes."""
    unit: str = "s"

    @property
    def ratio(self):
        return self.reference / self.ours

    @property
    def met(self):
        return self.ratio >= self.target


def timed(work, repeats=7, budget=3.0):
    """The median seconds of work() after a warm-up; slow work is repeated less often."""
    work()
    times = []
    while len(times) < repeats and sum(times) < budget:
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)
