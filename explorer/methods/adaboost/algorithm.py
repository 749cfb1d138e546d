"""AdaBoost's pseudocode."""

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods.adaboost import variants
from explorer.methods.base import CodeLine
from explorer.methods.boosting import FOR_EACH_ROUND, first_weights, variant_of
from explorer.methods.label_encoding import class_count

ERROR = r"\varepsilon_t=\sum_{h_t(x_i)\neq y_i}w_i"
LEAST_ERROR = r"h_t=\arg\min_h\sum_{h(x_i)\neq y_i}w_i"
# By whether there are just two classes.
COMBINE = {
    True: r"H(x)=\mathrm{sign}\,\sum_t\alpha_t h_t(x)",
    False: r"H(x)=\arg\max_k\sum_{h_t(x)=k}\alpha_t",
}


def algorithm(scene: Scene) -> tuple[CodeLine, ...]:
    settings = scene.settings["adaboost"]
    if variant := variants.VARIANTS.get(variant_of(settings, scene)):
        return variants.algorithm(variant)
    two = class_count(scene) <= 2
    aim = f"by weighted {settings.impurity}" if settings.impurity else "to the weighted points"
    return (
        first_weights(scene),
        FOR_EACH_ROUND,
        CodeLine(rf"\text{{fit }}h_t\text{{ {aim}}}", Phase.FIT),
        CodeLine(ERROR, Phase.ERROR),
        CodeLine(vote_formula(two, settings.learning_rate, settings.half), Phase.VOTE),
        CodeLine(reweight_formula(two, settings.half), Phase.REWEIGHT),
        CodeLine(r"w_i\leftarrow w_i\,/\,Z_t", Phase.NORMALISE),
        CodeLine(COMBINE[two], Phase.COMBINE),
    )


def vote_formula(two_classes: bool, learning_rate: float, half: bool) -> str:
    rate = "" if learning_rate == 1 else r"\nu\cdot"
    odds = r"\ln\frac{1-\varepsilon_t}{\varepsilon_t}"
    factors = rate + (r"\frac{1}{2}" if half else "")
    if not two_classes:
        odds = rf"\left[{odds}+\ln(K-1)\right]" if factors else rf"{odds}+\ln(K-1)"
    return rf"\alpha_t={factors}{odds}"


def reweight_formula(two_classes: bool, half: bool) -> str:
    if not half:
        return r"w_i\leftarrow w_i\,e^{\alpha_t}\text{ if }h_t(x_i)\neq y_i"
    exponent = r"-\alpha_t y_i h_t(x_i)" if two_classes else r"\pm\alpha_t"
    return rf"w_i\leftarrow w_i\,e^{{{exponent}}}"
