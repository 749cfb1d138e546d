"""The lessons that come with the app. Each is an ordinary document in assets/lessons."""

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


def load_lesson(name: str) -> Document:
    return read_document(asset_path("lessons", name.removeprefix("lesson-") + SUFFIX))
