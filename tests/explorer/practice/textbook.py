"""Answers from the textbook formulas in plain Python, using only what a question shows."""

import math
import re
from collections import Counter

from explorer.lessons.markdown import blocks_of, words_of
from explorer.methods.questions import Marked, OneOf
from explorer.plotspec.formatting import quiet

NUMBER = r"−?\d+(?:\.\d+)?(?:e[−+]\d+)?"
CONDITION = rf"\S+ ≤ {NUMBER}|\S+ is [A-Z](?:(?:, | or )[A-Z])*"


def number(text):
    return float(text.replace("−", "-"))


def as_shown(values):
    return [value if isinstance(value, str) else number(quiet(value)) for value in values]


def mean(values, w):
    return sum(v * each for v, each in zip(values, w, strict=True)) / sum(w)


def quantile(values, w, q):
    """The least value with a share q of the weight at or below it."""
    pairs = list(zip(values, w, strict=True))
    return min(v for v in values if sum(each for u, each in pairs if u <= v) >= q * sum(w) - 1e-9)


def median(values, w):
    return (quantile(values, w, 0.5) - quantile([-v for v in values], w, 0.5)) / 2


def sigmoid(F):
    return 1 / (1 + math.exp(-F))


def clip(value, limit):
    return max(-limit, min(limit, value))


class Solver:
    def __init__(self, scene, step):
        self.step, self.solution, points = step, step.solution, scene.data.points
        self.settings = scene.settings.get(scene.method) or scene.settings["bagging"]
        self.method, self.names = scene.method, points.feature_names
        self.categories = [column.categories for column in points.columns]
        self.X, self.n = points.features.tolist(), len(points)
        self.detail = words_of(blocks_of(self.solution.detail))
        self.column = {
            re.sub("[₀-₉]", "", g.title): as_shown(g.values) for g in self.solution.givens
        }
        self.classifies, self.y = bool(points.classes), points.target.tolist()
        if self.classifies:
            labels = self.column.get("y as ±1") or [points.classes[int(k)] for k in self.y]
            self.y = [float(each == "+1") for each in labels] if "+1" in labels else labels
        self.w = list(self.column.get("draws") or self.column.get("weight") or [1.0] * self.n)
        for title in ("used", "in node"):
            for i, said in enumerate(self.column.get(title, ())):
                self.w[i] *= said == "yes"
        self.rows = [i for i in range(self.n) if self.w[i]]
        own = "class_loss" if self.classifies else "loss"
        self.loss = getattr(self.settings, own, "logistic" if self.classifies else "square")

    def reply(self):
        """As it would be typed, with four decimals."""
        topic = re.sub(r"\W+", "_", self.step.question.topic.removeprefix("the ").replace("β", "b"))
        found, answer = getattr(self, topic.replace("₀", "").lower())(), self.solution.answer
        if isinstance(answer, OneOf):
            return answer.options.index(found)
        if isinstance(answer, Marked):
            return frozenset(found)
        values = [found[i] for i in answer.rows] if answer.rows else found
        return [f"{value:.4g}" if 1e-4 < abs(value) < 0.1 else f"{value:.4f}" for value in values]

    def told(self, name):
        return number(re.search(rf"{name} (?:= )?({NUMBER})", self.detail)[1])

    def of(self, values, rows):
        return [values[i] for i in rows], [self.w[i] for i in rows]

    def holds(self, condition, x):
        if " is " in condition:
            name, values = condition.split(" is ")
            feature = self.names.index(name)
            return self.categories[feature][int(x[feature])] in re.split(", | or ", values)
        name, threshold = condition.split(" ≤ ")
        return x[self.names.index(name)] <= number(threshold)

    def sides(self, condition):
        left = [i for i in self.rows if self.holds(condition, self.X[i])]
        return left, [i for i in self.rows if i not in left]

    def impurity(self, rows):
        y, w = self.of(self.y, rows)
        if not self.classifies:
            return mean([(v - mean(y, w)) ** 2 for v in y], w)
        shares = [mean([v == k for v in y], w) for k in set(y)]
        if self.settings.criterion == "gini":
            return 1 - sum(p * p for p in shares)
        return -sum(p * math.log2(p) for p in shares)

    def total(self, title, rows):
        return sum(self.w[i] * self.column[title][i] for i in rows)

    def score(self, rows):
        """What a cut gains is the sum of this over its sides, less that of its node."""
        weight = sum(self.w[i] for i in rows)
        if self.method == "gradient":
            return self.total("r", rows) ** 2 / weight
        if self.method == "newton":
            return self.total("g", rows) ** 2 / (self.total("h", rows) + self.reg_lambda)
        return -weight * self.impurity(rows) / sum(self.w)

    @property
    def reg_lambda(self):
        return self.told("λ") if "λ" in self.detail else 0.0

    def gain_of(self, condition):
        return sum(map(self.score, self.sides(condition))) - self.score(self.rows)

    def cut(self):
        return max(self.solution.answer.options, key=self.gain_of)

    def gain(self):
        if "side" in self.column:
            self.w = [w * bool(side) for w, side in zip(self.w, self.column["side"], strict=True)]
            self.rows = [i for i in self.rows if self.w[i]]
        return [self.gain_of(re.search(rf"left if ({CONDITION})", self.detail)[1])]

    def entropy(self):
        return [self.impurity(self.rows)]

    gini_impurity = variance = entropy

    def two_sides(self):
        side = self.column["side"]
        return [self.impurity([i for i in self.rows if side[i] == s]) for s in ("left", "right")]

    def start_f(self):
        y, w = self.of(self.y, self.rows)
        if not self.classifies:
            return [(mean if self.loss == "square" else median)(y, w)]
        return [math.log(mean(y, w) / (1 - mean(y, w))) / (1 + (self.loss == "exponential"))]

    def residuals(self):
        residual = {
            "square": lambda y, F: y - F,
            "absolute": lambda y, F: (y > F + 1e-9) - (y < F - 1e-9),
            "huber": lambda y, F: clip(y - F, self.told("δ")),
            "quantile": lambda y, F: self.told("q") - (y < F - 1e-9),
            "logistic": lambda y, F: y - sigmoid(F),
            "exponential": lambda y, F: (2 * y - 1) * math.exp(-(2 * y - 1) * F),
        }[self.loss]
        return [*map(residual, self.y, self.column["F"])]

    def slopes_g(self):
        return [-r for r in self.residuals()]

    def curvatures_h(self):
        return [p * (1 - p) for p in self.column["p"]] if self.classifies else [1.0]

    def pruning(self):
        gamma, *gains = map(number, re.findall(NUMBER, self.detail))
        return "it stays" if max(gains) >= gamma else "it is pruned"

    def leaves(self):
        names = (name.replace("leaf", "").strip() for name in self.solution.answer.names)
        return [self.leaf([i for i in self.rows if self.column["leaf"][i] == n]) for n in names]

    def leaf(self, rows):
        if self.method == "newton":
            return -self.total("g", rows) / (self.total("h", rows) + self.reg_lambda)
        r, w = self.of(self.column["r"], rows)
        if self.loss == "logistic":
            p = [sigmoid(self.column["F"][i]) for i in rows]
            return mean(r, w) / mean([each * (1 - each) for each in p], w)
        if self.loss == "exponential":
            return mean(r, w) / mean([*map(abs, r)], w)
        e = [self.y[i] - self.column["F"][i] for i in rows]
        if self.loss == "huber":
            return median(e, w) + mean([clip(v - median(e, w), self.told("δ")) for v in e], w)
        if self.loss == "quantile":
            return quantile(e, w, self.told("q"))
        return (mean if self.loss == "square" else median)(e, w)

    def new_sum_f(self):
        pairs = zip(self.column["F"], self.column["h(x)"], strict=True)
        return [F + self.told("ν") * h for F, h in pairs]

    def distances(self):
        return [abs(y - h) for y, h in zip(self.y, self.column["h(x)"], strict=True)]

    def largest_residual_d(self):
        return [max(self.of(self.distances(), self.rows)[0])]

    def losses(self):
        shares = [r / self.told("D") for r in self.distances()]
        if self.loss == "exponential":
            return [1 - math.exp(-share) for share in shares]
        return [share ** (1 + (self.loss == "square")) for share in shares]

    def mean_loss(self):
        return [self.total("L", self.rows)]

    @property
    def rate(self):
        return self.told("ν") if "ν" in self.detail else 1.0

    def b_and_the_vote(self):
        beta = self.told("L̄") / (1 - self.told("L̄"))
        return [beta, self.rate * math.log(1 / beta)]

    def new_weights(self):
        pairs = zip(self.w, self.column["L"], strict=True)
        shrunk = [w * self.told("β") ** (self.rate * (1 - L)) for w, L in pairs]
        return [w / sum(shrunk) for w in shrunk]

    def predictions(self):
        rules = re.findall(
            r"says (\S+) (?:there|if (.+?), and otherwise (\S+))\.(?: |$)", self.detail
        )
        spot = self.solution.spot
        return [left if not cut or self.holds(cut, spot) else right for left, cut, right in rules]

    def weighted_median(self):
        votes = [*map(number, re.findall(NUMBER, self.detail.partition("votes are")[2]))]
        return [quantile([*map(number, self.predictions())], votes or [1], 0.5)]

    def share_that_is_drawn(self):
        return [1 - (1 - 1 / self.n) ** self.n]

    def out_of_bag(self):
        drawn = re.findall(r"\d+", self.detail.partition(":")[2])
        return {i for i in range(self.n) if str(i + 1) not in drawn}

    def combined(self, says):
        if not self.classifies:
            return [sum(map(number, says)) / len(says)]
        return max(self.solution.answer.options, key=Counter(says).__getitem__)

    def vote(self):
        return self.combined(self.predictions())

    mean = vote

    def out_of_bag_prediction(self):
        return self.combined(re.findall(r"has 0 draws of it, and says (\S+)", self.detail))
