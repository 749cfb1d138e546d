"""The step and the panel that a user names, in flags or in Python. No Qt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from explorer.data.choices import chosen
from explorer.data.dataset import InputError
from explorer.document.scene import Change, Scene
from explorer.document.timeline import Cursor
from explorer.export.pages import Page
from explorer.methods.base import Snapshot
from explorer.panels import registry
from explorer.plotspec.plots import PlotGrid


@dataclass(frozen=True)
class ViewChoice:
    """The window would show the nearest step that exists. A figure must not, so it is refused."""

    round: int | None = None
    phase: str | None = None
    panel: str | None = None
    as_flags: bool = False
    """Whether messages name them as the command line does."""

    def panels_in(self, scene: Scene) -> Change:
        """Opens only the panel that is drawn, so that nothing else is fitted."""
        if self.panel is None:
            return {} if scene.title else {"panels": ()}
        panel = chosen(self._name("panel"), self.panel, registry.panels_of(scene.workspace))
        return {"panels": (panel.name,)}

    def cursor_in(self, snapshot: Snapshot, usual: Cursor) -> Cursor | None:
        """None if no step is named. A phase without a round is in the usual round."""
        if self.round is None and self.phase is None:
            return None
        fit = snapshot.fit
        assert fit is not None
        timeline, name = fit.timeline, self._name("round")
        last = timeline.at(timeline.last_index)
        number = usual.round if self.round is None else self.round
        limits = f"from 0 to {last.round:,}"
        if not isinstance(number, Integral):
            raise InputError(f"{name} must be a whole number {limits}, not {number!r}.")
        if not 0 <= number <= last.round:
            why = f"{'--rounds' if self.as_flags else 'the model'} sets how many there are"
            why = f"it stops there: {fit.stop}" if fit.stop else why
            raise InputError(f"{name} must be {limits}, not {number:,} ({why}).")
        cursor = timeline.at(int(number) * len(timeline.phases))
        if self.phase is None:
            return cursor
        phase = chosen(self._name("phase"), self.phase, {p.value: p for p in timeline.phases})
        if number == 0:
            raise InputError(f"Round 0 is the start, and has no phases. Give a {name} from 1.")
        cursor = replace(cursor, phase=phase)
        if timeline.nearest(cursor) != cursor:
            raise InputError(
                f"Round {number:,} ends at {last.phase}, where its learner is dropped."
            )
        return cursor

    def check_drawn(self, shown: Sequence[Page]) -> None:
        """The window can ask for a step or a click; a figure of that request is of no use."""
        (panel,) = registry.open_panels(shown[0].snapshot.scene)
        message = ""
        for page in shown:
            picture = panel.build(page.snapshot)
            if not isinstance(picture, PlotGrid) or picture.plots:
                return
            message = picture.message
        raise InputError(
            f"{self._name('panel')} {panel.name} has nothing to draw here, and says: “{message}” "
            f"{self._name('round')} and {self._name('phase')} choose the step"
            + (", and --point a point." if self.as_flags else ".")
        )

    def _name(self, argument: str) -> str:
        return f"--{argument}" if self.as_flags else argument
