"""One round of a sum of trees, as a student meets it on paper."""

from functools import cached_property

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.phrases import sub
from explorer.methods import solutions
from explorer.methods.additive.fit import AdditiveFit
from explorer.methods.questions import Given, Role
from explorer.methods.solutions import given
from explorer.methods.tree_walk import leaves_of
from explorer.plotspec.formatting import quiet


class SumRound:
    """It has one tree, so it is for numbers or two classes. Arrays have an entry for each point."""

    def __init__(self, fit: AdditiveFit, number: int) -> None:
        self.fit, self.number, self.points = fit, number, fit.points
        self.stage = stage = fit.stage(number)
        self.y: Floats = fit.additive.y
        self.F = self.tidied(stage.before[:, 0])
        self.a = self.tidied(stage.a[:, 0])
        """The residuals r, or Newton's g."""
        self.b: Floats = stage.b[:, 0]
        self.weights: Floats = stage.weights * stage.used

    def tidied(self, values: Floats) -> Floats:
        return solutions.tidied(values, np.abs(self.y).max())

    @property
    def p(self) -> Floats:
        """The probability of the class +1, where F is the log-odds."""
        return np.exp(-np.logaddexp(0, -self.F))

    @cached_property
    def leaves(self) -> dict[str, Bools]:
        """By name, from left to right, the points that end in each."""
        nodes, ends = leaves_of(self.stage.trees), self.stage.trees.leaves(self.points.features)[0]
        usual = {1: ["only leaf"], 2: ["left leaf", "right leaf"]}
        names = usual.get(len(nodes), [f"leaf {k + 1}" for k in range(len(nodes))])
        return {name: ends == node for name, node in zip(names, nodes, strict=True)}

    @property
    def fitted_by_leaf(self) -> list[Bools]:
        """The points that set the value of each leaf."""
        return [rows & (self.weights > 0) for rows in self.leaves.values()]

    @property
    def leaf_values(self) -> Floats:
        return self.tidied(self.stage.trees.value[leaves_of(self.stage.trees)])

    @property
    def cancels_out(self) -> bool:
        """Whether the tree is one leaf, so near 0 that rounded terms would not give its value."""
        is_small = abs(self.leaf_values[0]) <= 0.05 * np.abs(self.a).max()
        return len(self.leaves) == 1 and bool(is_small)

    @property
    def labels_given(self) -> tuple[Given, ...]:
        """Which class is +1."""
        signs = tuple(("−1", "+1")[int(y)] for y in self.y) if self.fit.classifies else ()
        says_so = not signs or self.fit.encoding.names == ("−1", "+1")
        return () if says_so else (Given("y as ±1", signs),)

    @property
    def scores_given(self) -> Given:
        return given(sub("F", self.number - 1), self.F, Role.SUM_SO_FAR)

    @property
    def leaves_given(self) -> Given:
        place = np.argmax(list(self.leaves.values()), axis=0)
        names = [name.removesuffix(" leaf").removeprefix("leaf ") for name in self.leaves]
        return Given("leaf", tuple(names[k] for k in place))

    def sample_given(self, used: Bools | None = None) -> tuple[Given, ...]:
        """The weights, if there are any, and which points are `used`, if not all are."""
        used = self.stage.used if used is None else used
        found = solutions.weights_given(self.points)
        if used[self.points.shares > 0].all():
            return found
        return *found, Given("used", tuple("yes" if each else "no" for each in used))

    @property
    def root_cut(self) -> tuple[int, float]:
        """The feature and threshold of the first cut, whether or not it is pruned later."""
        tree = self.stage.grown
        return int(tree.feature[tree.roots[0]]), float(tree.threshold[tree.roots[0]])

    def root_sums(self) -> Floats:
        """(2, 3): Σa and Σb over the left of the first cut, its right, and both."""
        tree = self.stage.grown
        left = tree.reaches(tree.left[tree.roots[0]], self.points.features)
        parts = np.array([left, ~left, left | ~left]) * self.weights
        return np.array([self.tidied(parts @ self.a), parts @ self.b])

    def gain_text(self, reg_lambda: float = 0.0) -> str:
        """The calculation of the first cut's gain."""
        left, right, both = (
            f"{solutions.term(A)}²/"
            + (f"({quiet(B)} + {reg_lambda:g})" if reg_lambda else quiet(B))
            for A, B in self.root_sums().T
        )
        return f"{left} + {right} − {both}"
