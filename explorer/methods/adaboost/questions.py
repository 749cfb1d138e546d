"""What AdaBoost asks about a round. The answers are worked out in `solutions`."""

from typing import Any

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import boosting
from explorer.methods.adaboost import algorithm, solutions, variants
from explorer.methods.impurities import IMPURITY
from explorer.methods.label_encoding import class_count
from explorer.methods.questions import Question


def questions(settings: Any, scene: Scene) -> tuple[Question, ...]:
    if boosting.variant_of(settings, scene) != "discrete":
        return variants.QUESTIONS
    two = class_count(scene) <= 2
    reweighting = "Multiply each weight by its factor, then divide each by the sum of them all."
    shortcut = "That comes to dividing by 2ε where wrong, and by 2(1\u00a0−\u00a0ε) where right."
    if settings.learning_rate == 1 and two:
        reweighting += f" {shortcut}"
    growing = "Which markers will grow" + (", and which will shrink?" if settings.half else "?")
    return (
        _stump(settings),
        Question(
            Phase.ERROR,
            "the wrong points",
            "Which points does it get wrong?",
            solutions.wrong_points,
            hint="Take one side of the cut at a time, and look for points of another class.",
            aloud=True,
        ),
        Question(
            Phase.ERROR,
            "the error ε",
            "What is its weighted error ε?",
            solutions.error,
            algorithm.ERROR,
            "Add up the weights that the wrong points have in this round.",
            aloud=True,
        ),
        Question(
            Phase.VOTE,
            "the vote α",
            "How large a vote α does that error earn?",
            solutions.vote,
            algorithm.vote_formula(two, settings.learning_rate, settings.half),
            "The logarithm is the natural one, and a smaller error earns a larger vote.",
        ),
        Question(Phase.REWEIGHT, "reweighting", growing),
        Question(
            Phase.NORMALISE,
            "the new weights",
            "What are the new weights, once they sum to 1 again?",
            solutions.new_weights,
            rf"{algorithm.reweight_formula(two, settings.half)},\quad w_i\leftarrow w_i\,/\,Z_t",
            reweighting,
            on_paper=f"Find the weights for the next round. {shortcut}",
        ),
        Question(
            Phase.COMBINE,
            "the ensemble H",
            "What does the ensemble say, now that this learner has joined?",
            solutions.ensemble,
            algorithm.COMBINE[two],
            "See what each stump says at the spot, and add up the votes α for each class.",
            on_paper="What does H say at each spot? At the end, classify each point.",
        ),
    )


def why_not_by_hand(settings: Any, scene: Scene) -> str:
    if boosting.variant_of(settings, scene) != "discrete":
        return "only the discrete variant has questions"
    if settings.depth > 1:
        return "its learners are deeper than stumps. Set the depth to 1"
    if (weights := scene.data.points.weights) is not None and not weights.all():
        return "a point has no weight. Give it some, or remove it"
    return ""


def _stump(settings: Any) -> Question:
    if not settings.impurity:
        text = "Where would you cut, to get the least weight wrong?"
        formula = algorithm.LEAST_ERROR
        hint = (
            "Try each cut, with the classes either way round, and add up the weights of the wrong "
            "points. If no cut beats saying one class everywhere, say that."
        )
        on_paper = "Find the stump h with the least weighted error."
    else:
        on_paper = (
            f"Find the cut whose sides have the least {settings.impurity}, each counted by its "
            "weight. A side says its heaviest class."
        )
        text = f"Where would you cut, to leave the least weighted {settings.impurity}?"
        formula = IMPURITY[settings.criterion_used]
        hint = (
            "On a side, pₖ is a class's share of its weight. Add up the two sides, each times its "
            "weight. A side says its heaviest class, so both may say the same."
        )
    return Question(Phase.FIT, "the stump", text, solutions.stump, formula, hint, on_paper)
