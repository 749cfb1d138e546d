"""A problem as a table of text, for the page and for paper."""

from collections.abc import Iterable

from explorer.data.points import Points
from explorer.methods.questions import Given, Role, written
from explorer.methods.solutions import prediction_text
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import label
from explorer.practice.attempt import Attempt


def columns(attempt: Attempt) -> tuple[Given, ...]:
    """The points, then what the question gives or, after the last, what the model says."""
    fit, points = attempt.fit, attempt.scene.data.points
    if points.classes:
        targets = (label(points.classes[k]) for k in points.class_index)
    else:
        targets = (fit.digits.datum(value) for value in points.target)
    made = *feature_columns(points), Given(points.target_name, tuple(targets))
    if not attempt.finished:
        return *made, *as_text(attempt.step.solution.givens, points)
    predictions = fit.ensemble_at(attempt.rounds).predict(points.features)
    return *made, Given("the model says", tuple(prediction_text(fit, p) for p in predictions))


def feature_columns(points: Points) -> list[Given]:
    """Each point's name, and then its features."""
    made = [Given("point", tuple(map(points.name_of, range(len(points)))))]
    for k, name in enumerate(points.feature_names):
        made.append(Given(name, tuple(map(digits_of(points, k).datum, points.features[:, k]))))
    return made


def as_text(givens: Iterable[Given], points: Points) -> list[Given]:
    """A table may have a weight of its own, such as a patient's, to tell the weights from."""
    has_own = any("weight" in name.lower() for name in (*points.feature_names, points.target_name))
    return [
        Given(
            "sample weight" if has_own and given.role is Role.WEIGHTS else given.title,
            tuple(map(written, given.values)),
        )
        for given in givens
    ]
