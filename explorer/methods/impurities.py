"""The impurities of a node with classes, in words and as formulas, by criterion."""

IMPURITY_NAMES = {"gini": "Gini impurity", "entropy": "entropy"}
IMPURITY = {
    "gini": r"\mathrm{Gini}=1-\sum_k p_k^2",
    "entropy": r"\mathrm{entropy}={-\sum_k p_k\log_2 p_k}",
}
