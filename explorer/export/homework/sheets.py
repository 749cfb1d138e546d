"""A worksheet and its answers, as two files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, tee
from pathlib import Path

from PySide6.QtGui import QImage

from explorer.data.dataset import InputError
from explorer.document.scene import Scene
from explorer.export.formats import Paper, image_of, pdf
from explorer.export.homework import problems
from explorer.export.homework.page import paint_page
from explorer.export.homework.problems import MAX_COPIES
from explorer.export.job import Job
from explorer.methods.base import Method
from explorer.practice.attempt import Attempt

PAPERS = {"a4": (794, 1123), "letter": (816, 1056)}
"""At 96 to the inch."""

_BY_HAND, _ANSWERS = " by hand", ": answers"


@dataclass(frozen=True)
class Worksheet:
    scene: Scene
    """It gives the task and the conventions."""
    method: Method
    own_points: bool = False
    """Whether the scene's points are the one problem, in place of drawn ones."""
    copies: int = 1
    seed: int = field(default_factory=problems.fresh_seed)
    """It reproduces the answers, so only they show it."""
    paper: str = "a4"

    def __post_init__(self) -> None:
        if not 1 <= self.copies <= MAX_COPIES:
            raise InputError(f"The copies must be from 1 to {MAX_COPIES}, not {self.copies:,}.")

    @property
    def title(self) -> str:
        return self.method.title + _BY_HAND

    def job(self, path: Path, answers: Path) -> Job:
        """Each problem is drawn only when its page is reached."""
        posed, solved = tee(self._problems())
        files = {
            path: pdf(self._paper(self.title), self._drawings(posed, False)),
            answers: pdf(self._paper(self.title + _ANSWERS), self._drawings(solved, True)),
        }
        return Job(files, 2 * (1 if self.own_points else self.copies))

    def images(self, height: float) -> list[QImage]:
        """The first problem and its answers, that many pixels high."""
        paper_width, paper_height = PAPERS[self.paper]
        paper, first = Paper(paper_width, paper_height, height / paper_height), self._problems()
        chosen = [*islice(first, 1)]
        return [image_of(paper, *self._drawings(chosen, solved)) for solved in (False, True)]

    def _problems(self) -> Iterable[Attempt]:
        if self.own_points:
            return [problems.of_points(self.scene, self.method)]
        return islice(problems.drawn(self.scene, self.method, self.seed), self.copies)

    def _paper(self, title: str) -> Paper:
        return Paper(*PAPERS[self.paper], title=title)

    def _drawings(self, chosen: Iterable[Attempt], solved: bool) -> Iterable[partial[None]]:
        for number, problem in enumerate(chosen, 1):
            seed = f" · seed {self.seed}" if solved else ""
            heading = self.title, "" if self.own_points else f"Problem {number}{seed}"
            yield partial(paint_page, problem, solved, heading, self._paper("").rect)


def answers_beside(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-answers")


def may_write_answers(path: Path) -> bool:
    """Whether the answers' name is free, or holds those of the worksheet that is replaced."""
    answers = answers_beside(path)
    try:
        # Qt writes a PDF's title uncompressed, in UTF-16.
        return (_BY_HAND + _ANSWERS).encode("utf-16-be") in answers.read_bytes() and path.exists()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
