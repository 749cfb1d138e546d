"""The gallery's pictures, fitted and painted one after another on a worker."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QSize, QTimer, Signal, Slot
from PySide6.QtGui import QImage

from explorer.controllers.courier import from_any_thread
from explorer.controllers.fit_scheduler import FitScheduler
from explorer.render.theme import Theme
from explorer.render.thumbnail import thumbnail
from explorer.views.gallery.entries import Entry

PICTURE = QSize(196, 124)
_RETRY_MS = 100
_pool = ThreadPoolExecutor(1, "gallery")


@dataclass(frozen=True)
class _Job:
    entry: Entry
    theme: Theme
    pixel_ratio: float
    fitted: bool
    """While the kernels compile, the points stand in for the fitted picture."""


class Pictures(QObject):
    painted = Signal(object, QImage)
    """An entry and its picture."""

    def __init__(self, scheduler: FitScheduler, parent: QObject) -> None:
        super().__init__(parent)
        self._scheduler = scheduler
        self._wanted: list[_Job] = []
        self._done: dict[Entry, _Job] = {}
        self._running = False
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._start_next)

    @property
    def busy(self) -> bool:
        return self._running or self._retry.isActive()

    def request(self, entries: Sequence[Entry], theme: Theme, pixel_ratio: float) -> None:
        """Paint those that are missing, in this order, and give up any other."""
        self._wanted = [_Job(entry, theme, pixel_ratio, True) for entry in entries]
        self._start_next()

    @Slot()
    def _start_next(self) -> None:
        jobs = [job for job in self._wanted if self._done.get(job.entry) != job]
        if self._running or not jobs:
            return
        if self._scheduler.preparing:
            possible = (job for job in jobs if not job.entry.needs_kernels)
            bare = (_Job(job.entry, job.theme, job.pixel_ratio, False) for job in possible)
            jobs = [job for job in bare if self._done.get(job.entry) != job]
        if jobs:
            self._running = True
            future = _pool.submit(self._paint, jobs[0])
            future.add_done_callback(partial(from_any_thread(self._collect), jobs[0]))
        else:
            self._retry.start()

    def _paint(self, job: _Job) -> QImage:
        def progress(*_: object) -> None:
            if job not in self._wanted:
                raise CancelledError

        plot = job.entry.fitted_plot(progress) if job.fitted else job.entry.points_plot()
        return thumbnail(plot, PICTURE, job.theme, job.pixel_ratio, kernels=job.fitted)

    def _collect(self, job: _Job, done: Future[QImage]) -> None:
        self._running = False
        given_up = isinstance(done.exception(), CancelledError)
        if not given_up:
            self._done[job.entry] = job
        self._start_next()
        if not given_up:
            self.painted.emit(job.entry, done.result())
