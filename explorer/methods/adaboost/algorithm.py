"""AdaBoost's pseudocode."""

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods.adaboost import variants
from explorer.methods.base import CodeLine
from explorer.methods.boosting import FOR_EACH_ROUND, first_weights, variant_of
from explorer.methods.label_encoding import class_count

ERROR = r"\varepsilon_t=\sum_{h_t(x_i)\neq y_i}w_i"
# By whether there are just two classes.
REWEIGHT = {
    True: r"w_i\leftarrow w_i\,e^{-\alpha_t y_i h_t(x_i)}",
    False: r"w_i\leftarrow w_i\,e^{\pm\alpha_t}",
}
COMBINE = {
    True: r"H(x)=\mathrm{sign}\,\sum_t\alpha_t h_t(x)",
    False: r"H(x)=\arg\max_k\sum_{h_t(x)=k}\alpha_t",
}


def algorithm(scene: Scene) -> tuple[CodeLine, ...]:
    if variant := variants.VARIANTS.get(variant_of(scene.settings["adaboost"], scene)):
        return variants.algorithm(variant)
    two = class_count(scene) <= 2
    vote = vote_formula(two, scene.settings["adaboost"].learning_rate)
    return (
        first_weights(scene),
        FOR_EACH_ROUND,
        CodeLine(r"\text{fit }h_t\text{ to the weighted points}", Phase.FIT),
        CodeLine(ERROR, Phase.ERROR),
        CodeLine(vote, Phase.VOTE),
        CodeLine(REWEIGHT[two], Phase.REWEIGHT),
        CodeLine(r"w_i\leftarrow w_i\,/\,Z_t", Phase.NORMALISE),
        CodeLine(COMBINE[two], Phase.COMBINE),
    )


def vote_formula(two_classes: bool, learning_rate: float) -> str:
    rate = "" if learning_rate == 1 else r"\nu\cdot"
    odds = r"\ln\frac{1-\varepsilon_t}{\varepsilon_t}"
    if not two_classes:
        odds = rf"\left[{odds}+\ln(K-1)\right]"
    return rf"\alpha_t={rate}\frac{{1}}{{2}}{odds}"
