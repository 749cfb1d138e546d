"""A figure that shows itself in a notebook. Qt must be started before this is imported."""

from os import PathLike
from pathlib import Path

from explorer.document import edits
from explorer.document.document import Document
from explorer.export import figure, layout, pages
from explorer.export.png import png_of
from explorer.export.view_choice import ViewChoice
from explorer.panels import view_model


class Figure:
    """One step of a fitted model, as `ensemble-explorer export` draws it."""

    def __init__(self, document: Document, choice: ViewChoice) -> None:
        scene = edits.apply_change(document.scene, choice.panels_in(document.scene))
        snapshot = view_model.fitted(document.with_scene(document.current, scene))
        assert snapshot.fit is not None
        end = snapshot.fit.timeline.end
        self._page = pages.captioned(pages.at(snapshot, choice.cursor_in(snapshot, end) or end))
        self._parts = layout.Parts(canvas=choice.panel is None, panels=choice.panel is not None)
        if self._parts.panels:
            choice.check_drawn([self._page])

    def save(self, path: str | PathLike[str]) -> None:
        """Write this step as .png, .svg or .pdf, or the rounds up to it as .gif or .html."""
        path, snapshot, shown = Path(path).expanduser(), self._page.snapshot, [self._page]
        suffix = path.suffix.lower()
        if suffix in (".gif", ".html"):
            shown = pages.every_step(snapshot, False, snapshot.cursor)
        size = figure.GIF_SIZE if suffix == ".gif" else figure.SIZE
        figure.Figure(self._parts, size).job(shown, path).finish()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """It has two pixels to each of the page's, so it is sharp on any screen."""
        image = figure.Figure(self._parts).image(self._page)
        return png_of(image), {"width": image.width() // 2}

    def __repr__(self) -> str:
        snapshot = self._page.snapshot
        assert snapshot.fit is not None
        return f"<Figure of {snapshot.fit.title}: {layout.heading(snapshot)}>"
