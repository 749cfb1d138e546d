"""The lessons that come with the app. Each is an ordinary document in assets/lessons."""

from dataclasses import dataclass, replace
from functools import cache

from explorer.data.assets import asset_path
from explorer.document.document import Document
from explorer.storage import SUFFIX, read_document

LESSONS = {
    "lesson-overfitting": "Overfitting, bias and variance, regularisation",
    "lesson-trees": "Decision trees",
    "lesson-bagging": "Bootstrap, Bagging and Random forest",
    "lesson-tables": "Forests on real tables",
    "lesson-by-hand": "AdaBoost by hand",
    "lesson-why-it-works": "Why AdaBoost works",
    "lesson-when-it-fails": "When AdaBoost fails",
    "lesson-r2": "AdaBoost.R2 and the weighted median",
    "lesson-gradient": "Gradient boosting",
    "lesson-xgboost": "XGBoost",
}


@dataclass(frozen=True)
class Preview:
    """What the gallery says of a lesson, and the stop that it pictures."""

    summary: str
    scene: int
    stop: int


PREVIEWS = {
    "lesson-overfitting": Preview(
        "Why a model that fits every point predicts badly, and what helps.", 1, 1
    ),
    "lesson-trees": Preview("How a tree chooses each split, and why it is unstable.", 1, 1),
    "lesson-bagging": Preview("Averaging removes variance, as far as the trees differ.", 1, 5),
    "lesson-tables": Preview(
        "Many columns: why a forest beats Bagging, and which columns matter.", 1, 2
    ),
    "lesson-by-hand": Preview("Three rounds on ten points, with every number worked out.", 2, 0),
    "lesson-why-it-works": Preview(
        "From the exponential loss to α, the weights and the bound.", 2, 1
    ),
    "lesson-when-it-fails": Preview(
        "What stumps cannot learn, and how boosting chases wrong labels.", 2, 1
    ),
    "lesson-r2": Preview("Boosting for numbers, and what an outlier does to it.", 1, 3),
    "lesson-gradient": Preview(
        "Each tree fits the residuals, which are the gradient of a loss.", 3, 1
    ),
    "lesson-xgboost": Preview(
        "From a second-order expansion to leaf values, gains, λ and γ.", 1, 0
    ),
}


@cache
def load_lesson(name: str) -> Document:
    path = asset_path("lessons", name.removeprefix("lesson-") + SUFFIX)
    return replace(read_document(path), shipped=name)


def lesson_title(name: str) -> str:
    """With its number in the course."""
    return f"{list(LESSONS).index(name) + 1}. {LESSONS[name]}"


def lesson_beside(name: str, direction: int) -> str | None:
    """The next (+1) or previous (−1) lesson of the course."""
    names = list(LESSONS)
    number = names.index(name) + direction if name in names else -1
    return names[number] if 0 <= number < len(names) else None
