"""The whole file: the steps, their pictures, the font, and the script that steps through them."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from string import Template

from explorer.data.assets import asset_path
from explorer.data.dataset import InputError
from explorer.export.job import Encoding
from explorer.export.layout import PageContents, Parts
from explorer.export.pages import Page
from explorer.export.web.pictures import Pictures, data_url
from explorer.export.web.steps import question_html, step_html
from explorer.methods.registry import METHODS
from explorer.render.theme import DARK, Theme
from explorer.storage.shipped_lessons import LESSONS

MAX_STEPS = 500
MAX_BYTES = 50_000_000
_SAMPLE = 10
"""The number of pages from which the size of them all is foreseen."""
_FONTS = {400: "Inter-Regular.otf", 600: "Inter-SemiBold.otf"}
_COLOURS = ("paper", "border", "ink", "muted", "faint", "accent")


def check_steps(pages: Sequence[Page]) -> None:
    if len(pages) > MAX_STEPS:
        raise InputError(
            f"A web page holds up to {MAX_STEPS} steps, not {len(pages):,}. Export fewer rounds."
        )


def html(pages: Iterable[PageContents], count: int, parts: Parts, theme: Theme) -> Encoding:
    """Like the encoders of `formats`, it pauses after each of the `count` pages."""
    pictures, steps, title = Pictures(theme), [], ""
    outline: dict[int, str] = {}  # by scene
    before: PageContents | None = None
    for number, contents in enumerate(pages, 1):
        page = contents.page
        title = title or _title(page)
        if page.question and before:
            steps.append(question_html(page.question, before, parts, pictures))
        steps.append(step_html(contents, parts, pictures))
        link = f'<li><a href="#{len(steps)}">{escape(page.title)}</a></li>'
        outline.setdefault(page.snapshot.document.current, link)
        before = contents
        yield pictures.pending
        _check_size(pictures.size, number, count)
    style, script = _style_sheet(theme, pictures), _asset("page.js")
    text = Template(_asset("page.html")).substitute(
        title=escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        steps="\n".join(steps),
        outline="".join(outline.values()) if len(outline) > 1 else "",
    )
    return text.encode(errors="replace")


def _check_size(size: int, done: int, count: int) -> None:
    foreseen = size * count / done
    if (foreseen if done >= _SAMPLE else size) > MAX_BYTES:
        raise InputError(
            f"That web page would take about {foreseen / 1e6:,.0f} MB, and the limit is "
            f"{MAX_BYTES / 1e6:g} MB. Export fewer rounds."
        )


def _title(page: Page) -> str:
    """Never the data's title, which may be the name of a private file."""
    snapshot = page.snapshot
    if page.title:
        return LESSONS.get(snapshot.document.shipped, page.title)
    method = snapshot.fit.method if snapshot.fit else METHODS[snapshot.scene.method]
    return f"{method.title}, step by step"


def _style_sheet(theme: Theme, pictures: Pictures) -> str:
    colours = " ".join(f"--{name}: {getattr(theme, name)};" for name in _COLOURS)
    rules = [f":root {{ color-scheme: {'dark' if theme is DARK else 'light'}; {colours} }}"]
    rules += [_asset("page.css"), f"/* The font Inter:\n{_asset('OFL.txt', 'fonts')}*/"]
    for weight, name in _FONTS.items():
        url = data_url("font/otf", asset_path("fonts", name).read_bytes())
        rules.append(f"@font-face {{ font-family: Inter; font-weight: {weight}; src: {url}; }}")
    return "\n".join([*rules, pictures.style_sheet()])


def _asset(name: str, folder: str = "web") -> str:
    return asset_path(folder, name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """By which the Content-Security-Policy admits this one script, or this one style sheet."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
