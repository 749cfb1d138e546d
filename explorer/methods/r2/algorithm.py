"""AdaBoost.R2's pseudocode."""

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods.base import CodeLine
from explorer.methods.boosting import FOR_EACH_ROUND, first_weights

LOSS_FORMULAS = {
    "linear": r"\frac{r_i}{D}",
    "square": r"\left(\frac{r_i}{D}\right)^2",
    "exponential": r"1-e^{-r_i/D}",
}
MEDIAN = r"H(x)=\min\,\{\,y:\sum_{h_t(x)\leq y}v_t\geq\frac{1}{2}\sum_t v_t\,\}"


def reweight_formula(rate: float) -> str:
    return r"w_i\leftarrow w_i\,\beta^{" + ("1-L_i}" if rate == 1 else r"\nu(1-L_i)}")


def algorithm(scene: Scene) -> tuple[CodeLine, ...]:
    settings = scene.settings["r2"]
    rate = "" if settings.learning_rate == 1 else r"\nu"
    sample = r"\text{draw }n\text{ points by }" if settings.resample else r"\text{weigh by }"
    return (
        first_weights(scene),
        FOR_EACH_ROUND,
        CodeLine(sample + r"p_i=w_i\,/\,\Sigma w", Phase.SAMPLE),
        CodeLine(r"\text{fit a tree }h_t", Phase.FIT),
        CodeLine(r"r_i=|y_i-h_t(x_i)|,\quad D=\max\,r_i", Phase.LOSS),
        CodeLine(rf"L_i={LOSS_FORMULAS[settings.loss]}", Phase.LOSS),
        CodeLine(r"\bar{L}=\Sigma\,p_iL_i,\quad\beta=\bar{L}/(1-\bar{L})", Phase.VOTE),
        CodeLine(rf"v_t={rate}\ln(1/\beta)", Phase.VOTE),
        CodeLine(rf"w_i\leftarrow w_i\,\beta^{{{rate}(1-L_i)}}", Phase.REWEIGHT),
        CodeLine(r"H=\text{median of the }h_t\text{, by }v_t", Phase.COMBINE),
    )
