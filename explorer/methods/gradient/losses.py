"""What is written and said for each loss."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LossWords:
    title: str
    estimator_name: str
    best: str
    """The best constant, in words."""
    start: str
    residual: str
    leaf: str
    """These three are LaTeX."""
    of_residual: str
    of_leaf: str


_NEWTON_STEP = "Each leaf takes one Newton step towards the least loss of its points."
OF_NUMBERS = {
    "square": LossWords(
        "squared",
        "squared_error",
        "the mean, the constant with the least loss",
        r"\mathrm{mean}(y)",
        r"y_i-F_{t-1}(x_i)",
        r"\mathrm{mean}(r_i)",
        "A residual is what the sum still misses at a point.",
        "The mean residual gives a leaf its least loss, so the tree's values stand.",
    ),
    "absolute": LossWords(
        "absolute",
        "absolute_error",
        "the median, the constant with the least loss",
        r"\mathrm{median}(y)",
        r"\mathrm{sign}(y_i-F_{t-1}(x_i))",
        r"\mathrm{median}(y_i-F_{t-1}(x_i))",
        "Only the side of a miss counts, so an outlier pulls no harder than any other point.",
        "The cuts stay, but each leaf becomes the median miss of its points.",
    ),
    "huber": LossWords(
        "Huber",
        "huber",
        "the median, which is near the least loss",
        r"\mathrm{median}(y)",
        r"\mathrm{clip}(y_i-F_{t-1}(x_i),{\pm\delta})",
        r"m+\mathrm{mean}\,\mathrm{clip}(e-m)",
        "A miss counts in full up to δ, which nine misses in ten stay within.",
        "Each leaf takes one step from the median m of its misses e towards their least loss.",
    ),
    "quantile": LossWords(
        "quantile",
        "quantile",
        "the q-quantile",
        r"\mathrm{quantile}_q(y)",
        r"q-[y_i\lt F_{t-1}(x_i)]",
        r"\mathrm{quantile}_q(y_i-F_{t-1}(x_i))",
        "A point above the sum pulls up by q, and one below pulls down by 1 − q.",
        "The cuts stay, but each leaf becomes the q-quantile of its misses.",
    ),
}
OF_CLASSES = {
    "logistic": LossWords(
        "logistic",
        "log_loss",
        "the log-odds, the constant with the least loss",
        r"\ln(n_+/n_-)",
        r"[y_i={+1}]-p_i",
        r"\Sigma\,r_i\,/\,\Sigma\,p_i(1-p_i)",
        "The size of a residual is the probability that the sum gives the wrong class.",
        _NEWTON_STEP,
    ),
    "exponential": LossWords(
        "exponential",
        "exponential",
        "half the log-odds, the constant with the least loss",
        r"\frac{1}{2}\ln(n_+/n_-)",
        r"y_i\,e^{-y_iF_{t-1}(x_i)}",
        r"\Sigma\,r_i\,/\,\Sigma\,|r_i|",
        "The size of a residual is the weight that AdaBoost would give the point.",
        _NEWTON_STEP,
    ),
}
OF_MANY_CLASSES = LossWords(
    "logistic",
    "log_loss",
    "the log of each class's share",
    r"\ln(n_k/n)\text{, centred}",
    r"[y_i=k]-p_{ik}",
    r"\frac{K-1}{K}\,\Sigma\,r_i\,/\,\Sigma\,p_{ik}(1-p_{ik})",
    "Each class has residuals of its own, and will get a tree of its own.",
    _NEWTON_STEP,
)


def usual_loss(n_classes: int) -> LossWords:
    if n_classes > 2:
        return OF_MANY_CLASSES
    return OF_CLASSES["logistic"] if n_classes else OF_NUMBERS["square"]
