"""How a long job reports, and is cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

Progress = Callable[[float], object]
"""Called with the share done, on the thread that asked for the job. Raising from it cancels."""

BATCH_EFFORT = 6_000_000
"""The `effort` between two reports: a few tens of milliseconds."""

_POLL_SECONDS = 0.02
_MAX_INLINE_SIZE = 5_000
"""With more values than this in X, one tree may take too long to wait for."""

Result = TypeVar("Result")


class Monitor:
    """The job's side: it takes reports, and has a flag that compiled code can watch."""

    def __init__(self, progress: Progress | None) -> None:
        self.cancelled, self.share, self._progress = np.zeros(1, np.bool_), 0.0, progress

    def report(self, share: float) -> None:
        self.share = share
        if self.cancelled[0]:
            raise CancelledError
        if self._progress:
            self._progress(share)


def run_job(job: Callable[[Monitor], Result], progress: Progress | None, size: int) -> Result:
    """Run a job on `size` values of X, so that `progress` is never kept waiting.

    Compiled code cannot call back. So a large job gets a thread of its own, and this one reports.
    """
    if progress is None or size <= _MAX_INLINE_SIZE:
        return job(Monitor(progress))
    monitor, pool = Monitor(None), ThreadPoolExecutor(1)
    future = pool.submit(job, monitor)
    try:
        while not wait([future], _POLL_SECONDS).done:
            progress(monitor.share)
        return future.result()
    finally:
        monitor.cancelled[0] = True
        pool.shutdown(wait=False)
