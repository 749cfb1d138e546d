"""Fits off the GUI thread. Each run has one fit running and the newest edit waiting."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot

from ensembles._numba.kernel import interpreter
from explorer.controllers.courier import from_any_thread
from explorer.controllers.imports import remove_import_hook
from explorer.document.equality import same
from explorer.document.scene import Scene
from explorer.methods.base import FitRequest, FitResult

_WORTH_WAITING = 0.006
"""Seconds. A fit this quick is waited for, so that its edit is painted once and not twice."""
_WORTH_FINISHING = 0.25
"""Seconds. A fit that has run longer gives way to a newer edit."""
_WORTH_KEEPING = 50_000_000
"""Bytes. A larger model is let go before its successor is fitted, so memory never holds both."""


class _CancelledError(Exception):
    pass


@dataclass
class _Slot:
    """The state of one run's fitting."""

    inputs: tuple[Any, ...] | None = None
    """Those of the newest request."""
    scene: Scene | None = None
    """As it is now, which a result must suit."""
    waiting: FitRequest | None = None
    running: Future[FitResult] | None = None
    urgent: bool = False
    abandoned: bool = False
    """Whether nobody wants the running fit any more."""
    cancelled: bool = False
    """Whether the user stopped the fit of `inputs`."""
    share: float = 0.0
    seconds: float = 1.0
    partial: FitResult | None = None
    showing_partial: bool = False
    result: FitResult | None = None


class FitScheduler(QObject):
    fitted = Signal()
    _failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._slots: dict[str, _Slot] = {}
        self._closed = False
        # The panels take turns on one thread, and leave the other cores to the canvas.
        self._canvas_lane, self._panel_lane = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
        remove_import_hook()
        self._report = from_any_thread(self._collect)
        self._failed.connect(self._raise, Qt.ConnectionType.QueuedConnection)

    @property
    def fits(self) -> dict[str, FitResult]:
        return {name: slot.result for name, slot in self._slots.items() if slot.result}

    @property
    def preparing(self) -> bool:
        """Whether kernels are still being loaded or compiled, so that a fit may be slow."""
        return interpreter.is_standing_in

    @property
    def progress(self) -> float | None:
        """How far the slowest fit that has begun is; None when there is nothing to fit."""
        shares = [slot.share for slot in self._slots.values() if slot.running]
        return min(filter(None, shares), default=0.0) if shares else None

    def is_behind(self, name: str) -> bool:
        """Whether a method's result is one that a running fit will replace."""
        slot = self._slots.get(name)
        return bool(slot and slot.running and slot.result and not slot.showing_partial)

    @property
    def cancelled(self) -> bool:
        return any(slot.cancelled for slot in self._slots.values())

    def request(self, wanted: Mapping[str, FitRequest]) -> None:
        """Bring these runs up to date and forget the rest. The first is the most urgent."""
        if self._closed:
            return
        for id_, slot in self._slots.items():
            if id_ not in wanted:
                self._drop(slot)
                slot.scene = None
        quick = []
        for rank, (id_, request) in enumerate(wanted.items()):
            slot = self._slots.setdefault(id_, _Slot())
            slot.urgent, slot.scene = rank == 0, request.scene
            if slot.result and not slot.result.is_compatible(request.scene):
                self._drop(slot)
            if same(inputs := request.inputs, slot.inputs):
                continue
            if slot.result is None or slot.result.nbytes > _WORTH_KEEPING:
                self._drop(slot)
            slot.inputs, slot.waiting, slot.cancelled = inputs, request, False
            self._advance(slot)
            if slot.urgent and slot.running and slot.seconds < _WORTH_WAITING:
                quick.append((slot, slot.running))
        for slot, running in quick:  # The other fits have begun, and use the wait.
            wait([running], _WORTH_WAITING)
            self._advance(slot)

    def cancel(self) -> None:
        """Stop the running fits. Their older results go too, since they no longer hold."""
        for slot in self._slots.values():
            if slot.running:
                inputs = slot.inputs
                self._drop(slot)
                slot.inputs, slot.cancelled = inputs, True
        self.fitted.emit()

    def resume(self) -> None:
        """Let the next request repeat the cancelled fits."""
        for slot in self._slots.values():
            if slot.cancelled:
                slot.inputs = None

    def close(self) -> None:
        self.request({})
        self._closed = True
        for lane in (self._canvas_lane, self._panel_lane):
            lane.shutdown(wait=not self.preparing)

    @staticmethod
    def _drop(slot: _Slot) -> None:
        slot.inputs = slot.waiting = slot.result = None
        slot.abandoned, slot.cancelled = True, False

    def _collect(self, _: object = None) -> None:
        news = [self._advance(slot) for slot in self._slots.values()]
        if any(news):
            self.fitted.emit()

    @Slot(object)
    def _raise(self, error: BaseException) -> None:
        """On a turn of its own, so that the other fits and the document are not left halfway."""
        raise error

    def _advance(self, slot: _Slot) -> bool:
        """Take what the slot's fit has produced and start the waiting one. True if news."""
        finished = slot.running if slot.running and slot.running.done() else None
        partial, slot.partial = slot.partial, None
        wanted = not slot.abandoned
        if finished:
            slot.running = None
        if slot.waiting and not slot.running:
            request, slot.waiting, slot.abandoned, slot.share = slot.waiting, None, False, 0.0
            lane = self._canvas_lane if slot.urgent else self._panel_lane
            slot.running = lane.submit(self._fit, slot, request)
            slot.running.add_done_callback(self._report)
        error = finished.exception() if finished else None
        if wanted and error and not isinstance(error, _CancelledError):
            slot.result = None  # an older picture must not be left standing
            self._failed.emit(error)
        fit = finished.result() if finished and not error else partial
        if wanted and fit and slot.scene and fit.is_compatible(slot.scene):
            slot.result, slot.showing_partial = fit, fit is partial
        return bool(finished or partial)

    def _fit(self, slot: _Slot, request: FitRequest) -> FitResult:
        start = perf_counter()

        def progress(share: float, so_far: FitResult | None = None, /) -> None:
            if slot.abandoned or (slot.waiting and perf_counter() - start > _WORTH_FINISHING):
                raise _CancelledError
            slot.share = share
            if so_far:
                slot.partial = so_far
                self._report()

        progress(0.0)
        fit = request.fit(progress)
        slot.seconds = perf_counter() - start
        return fit
