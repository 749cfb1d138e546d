"""What the tree diagram says of each node of a learner."""

import numpy as np

from ensembles.ensemble import Combiner
from explorer.data.phrases import listed
from explorer.methods.base import Snapshot
from explorer.methods.node_sums import NodeSums
from explorer.methods.point_fit import PointFit
from explorer.plotspec.formatting import brief, counted, percent, short
from explorer.plotspec.marks import ColourRef, ColourRole
from explorer.plotspec.questions import answers
from explorer.plotspec.tree import NodeCard

_MAX_LEAVES_WITH_NOTES = 8
"""A larger tree keeps its impurities and gains for the descriptions, and has smaller cards."""
_OFFERED_LINES, _OFFERED_LETTERS = 2, 12


class NodeCards:
    def __init__(self, snapshot: Snapshot, fit: PointFit, number: int) -> None:
        self.fit = fit
        self.tree, self.name = fit.diagram(snapshot, number)
        self.sums = sums = NodeSums(self.tree, fit.points.features)
        self.sample = sample = fit.sample_of(snapshot, number)
        self.offered = fit.offered_features(number)
        self._note = fit.split_notes(snapshot, number)
        self._cards: dict[int, NodeCard] = {}
        self._counts, self._n_leaves = sums.of_rows(sample.counts), sums.of_leaves(sums.is_leaf)
        used = sample.counts > 0
        self.is_weighted = bool(np.ptp(sample.weights[used] / sample.counts[used]))
        weights = sample.weights / sample.weights.sum()  # so that no sum overflows
        # By class or else, in one row, of the target.
        parts = [sample.target == k for k in range(len(fit.encoding))] if fit.classifies else []
        totals = np.array([sums.of_rows(weights * part) for part in parts or [sample.target]])
        with np.errstate(invalid="ignore"):
            self._means = totals / sums.of_rows(weights)
        self._lowest, self._highest = np.nanmin(self._means), np.nanmax(self._means)

    def card(self, node: int) -> NodeCard:
        if node not in self._cards:
            self._cards[node] = self._card(node)
        return self._cards[node]

    def _card(self, node: int) -> NodeCard:
        tree, k = self.tree, node - self.sums.root
        count = counted(round(self._counts[k]), self.sample.unit)
        mix, level, contents = self._contents(k)
        lines = [count]
        children: tuple[int, ...] = ()
        sentences = [f"{count}: {contents}" if contents else count]
        if self.sums.is_leaf[k]:
            title, colour = self._prediction(node)
            sentences += [f"The leaf says {title}"] * (title != "?")
        else:
            title, colour = self._column(node), ColourRole.INK
            children = int(tree.left[node]), int(tree.right[node])
            lines += [contents] * (level is not None)
            lines += [self._note(node)] * int(self._n_leaves[0] <= _MAX_LEAVES_WITH_NOTES)
            lines += self._others_offered(node)
            sentences.append(f"Split on {title} ({self._note(node)})")
            if names := [self.fit.points.columns[f].name for f in self.offered.get(node, ())]:
                sentences.append(f"It was offered {listed(names, shown=40)}")
        answer = ""
        if k:
            parent = int(self.sums.parent[k]) + self.sums.root
            answer = answers(self.fit.points, tree, parent)[int(node == tree.right[parent])]
            sentences.insert(0, f"{self._column(parent)}: {answer}")
        description, share = ". ".join(sentences) + ".", self._counts[k] / self._counts[0]
        n_leaves = int(self._n_leaves[k])
        return NodeCard(
            title, answer, tuple(lines), description, share, children, n_leaves, mix, level, colour
        )

    def _column(self, node: int) -> str:
        return self.fit.points.columns[int(self.tree.feature[node])].name

    def _contents(self, k: int) -> tuple[tuple[tuple[ColourRef, float], ...], float | None, str]:
        """The mix of classes or the level of the mean, and the same in words."""
        means, fit = self._means[:, k], self.fit
        if np.isnan(means).any():  # no weight reaches the node
            return (), None, ""
        if not fit.classifies:
            spread = self._highest / 2 - self._lowest / 2
            level = (means[0] / 2 - self._lowest / 2) / spread if spread else 0.5
            return (), level, f"{self.sample.mean_name} {fit.digits.value(means[0], 3)}"
        present = np.flatnonzero(means)
        mix = tuple((fit.encoding.colours[c], means[c]) for c in present)
        words = ", ".join(f"{percent(means[c])} {fit.encoding.names[c]}" for c in present)
        return mix, None, words + " by weight" * self.is_weighted

    def _prediction(self, leaf: int) -> tuple[str, ColourRef]:
        fit, value = self.fit, self.tree.value[leaf]
        if np.isnan(value):
            return "?", ColourRole.MUTED
        if fit.ensemble.combiner is Combiner.VOTE:
            return fit.encoding.names[int(value)], fit.encoding.colours[int(value)]
        return brief(value, 4) if fit.classifies else fit.digits.value(value), ColourRole.INK

    def _others_offered(self, node: int) -> list[str]:
        """Such as "or age" and "or 5 more"."""
        others = [f for f in self.offered.get(node, ()) if f != self.tree.feature[node]]
        names = [short(self.fit.points.columns[f].name, _OFFERED_LETTERS) for f in others]
        if len(names) > _OFFERED_LINES:
            names[_OFFERED_LINES - 1 :] = [f"{len(names) - _OFFERED_LINES + 1} more"]
        return [f"or {name}" for name in names]
