"""Real AdaBoost, Gentle AdaBoost and LogitBoost: no vote α, as the confidence is in the leaf."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.columns import Coded
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from explorer.data.phrases import sub
from explorer.document.timeline import Phase
from explorer.methods.additive import words
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.base import CodeLine, FitProgress, FitRequest, Snapshot
from explorer.methods.boosting import FOR_EACH_ROUND
from explorer.methods.questions import Question
from explorer.plotspec.formatting import brief
from explorer.plotspec.plots import Caption

if TYPE_CHECKING:
    from ensembles.stage import Stage

QUESTIONS = (
    Question(Phase.REWEIGHT, "the new weights", "Which points will weigh most in this round?"),
    Question(Phase.FIT, "the learner", "Where would you cut?"),
    Question(Phase.LEAF, "the leaves", "How sure should each side be?"),
    Question(
        Phase.COMBINE, "the ensemble", "What does the sum say, now that this learner has joined?"
    ),
)


@dataclass(frozen=True)
class Variant:
    """Each step as a sentence and as LaTeX."""

    title: str
    reweight: tuple[str, str]
    fit: tuple[str, str]
    leaf: tuple[str, str]
    combine: str = words.COMBINE


_BY_MARGIN = (
    "A point weighs more the further the sum is from getting it right.",
    r"w_i\propto e^{-y_iF_{t-1}(x_i)}",
)
VARIANTS = {
    "real": Variant(
        "Real AdaBoost",
        _BY_MARGIN,
        ("parts the weight of the two classes best.", r"\text{minimise }\Sigma\sqrt{W_+W_-}"),
        (
            "Each leaf says half the log-odds of its weight. s = 1/(2n) keeps that finite.",
            r"c=\frac{1}{2}\ln\frac{W_++s}{W_-+s}",
        ),
    ),
    "gentle": Variant(
        "Gentle AdaBoost",
        _BY_MARGIN,
        ("is fitted to y by weighted least squares.", r"\text{minimise }\Sigma\,w_i(y_i-h(x_i))^2"),
        (
            "Each leaf says the weighted mean of its y, which lies between −1 and +1.",
            r"c=\frac{W_+-W_-}{W_++W_-}",
        ),
    ),
    "logit": Variant(
        "LogitBoost",
        (
            "Points near the boundary weigh most. Each has a target z, held within ±4.",
            r"w=p(1-p),\;z=([y={+1}]-p)/w",
        ),
        ("is fitted to z by weighted least squares.", r"\text{minimise }\Sigma\,w_i(z_i-h(x_i))^2"),
        (
            "Each leaf says the weighted mean of its z: a Newton step on the logistic loss.",
            r"c=\Sigma\,w_iz_i\,/\,\Sigma\,w_i",
        ),
        r"F_t=F_{t-1}+\frac{1}{2}\nu\,h_t",
    ),
}


def algorithm(variant: Variant) -> tuple[CodeLine, ...]:
    return (
        CodeLine("F_0=0", start=True),
        FOR_EACH_ROUND,
        *[CodeLine(r"p=1/(1+e^{-2F(x)})", Phase.REWEIGHT)] * (variant is VARIANTS["logit"]),
        *(CodeLine(part, Phase.REWEIGHT) for part in variant.reweight[1].split(r",\;")),
        CodeLine(variant.fit[1], Phase.FIT),
        CodeLine(variant.leaf[1], Phase.LEAF),
        CodeLine(variant.combine, Phase.COMBINE),
    )


class VariantFit(AdditiveFit):
    symbol = "w"

    def train(self, request: FitRequest, X: Coded, y: Floats | Ints, progress: FitProgress) -> Any:
        settings = self.settings
        self.variant = VARIANTS[settings.variant]
        self.title, self.leaf_reason = self.variant.title, self.variant.leaf[0]
        model = AdaBoostClassifier(
            settings.rounds, settings.learning_rate, settings.depth, variant=settings.variant
        )
        return model.fit(X, y, self.points.weights, progress=progress)

    def report(self) -> dict[str, Any]:
        """Without the settings that only the discrete variant has."""
        report = super().report()
        del report["settings"]["criterion"], report["settings"]["half"]
        return report

    def handed(self, stage: "Stage") -> Floats:
        return stage.b

    def pull_text(self, pull: float) -> str:
        return f"weight {brief(pull)}"

    def caption(self, snapshot: Snapshot) -> Caption:
        if snapshot.cursor.round and snapshot.cursor.phase == Phase.COMBINE:
            return words.combine(self, snapshot, self.variant.combine)
        return self.step_caption(snapshot)

    def step_caption(self, snapshot: Snapshot) -> Caption:
        number, phase = snapshot.cursor.round, snapshot.cursor.phase
        if number == 0:
            return Caption("The sum F estimates half the log-odds, and starts at 0.", "F_0=0")
        stage = self.stage(number)
        if phase == Phase.REWEIGHT:
            w, wz = stage.b[:, 0], stage.a[:, 0]
            numbers = [words.values(self, "w", np.sort(w))]
            if self.variant is VARIANTS["logit"]:
                numbers.append(words.values(self, "z", np.sort(wz / np.maximum(w, 1e-300))))
            return Caption(*self.variant.reweight, tuple(numbers))
        if phase == Phase.FIT:
            (sentence, formula), lines = self.variant.fit, words.cut_lines(self, snapshot)
            sentence = sentence if lines else "is a single leaf, as no cut gains anything."
            return Caption(f"{sub('h', number)} {sentence}", formula, lines)
        return Caption(*self.variant.leaf, (words.leaves(self, stage.trees),))
