"""The AdaBoost method."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ensembles.arrays import Floats
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.stops import StopReason
from ensembles.trees.structure import Trees
from explorer.document.edits import can_swap_signs, swap_signs
from explorer.document.scene import Change, Scene, Workspace
from explorer.document.timeline import Phase, Timeline
from explorer.methods import boosting
from explorer.methods.adaboost import captions, plots, trial
from explorer.methods.adaboost.rounds import Rounds, stump_of
from explorer.methods.base import Progress, Snapshot
from explorer.plotspec.controls import Button, Choice, Control
from explorer.plotspec.formatting import fixed, label, sub
from explorer.plotspec.plots import Caption, Column, Film, Plot, Table, Term

_STOPS = {
    StopReason.PERFECT: "no mistakes",
    StopReason.NO_BETTER_THAN_CHANCE: "no better than chance",
    StopReason.WEIGHTS_COLLAPSED: "weights collapsed",
}


class AdaBoostRun(boosting.BoostingRun):
    name = "adaboost"
    title = "AdaBoost"
    workspace = Workspace.CLASSIFY
    phases = (
        Phase("fit", "Where would you cut, to get the least weight wrong?"),
        Phase("error", "Which points does it get wrong, and what do they weigh?"),
        Phase("vote", "How large a vote does that error earn?"),
        Phase("reweight", "Which markers will grow, and which will shrink?"),
        Phase("normalise", "What must the weights be divided by, to sum to 1 again?"),
        Phase("combine", "What does the ensemble say, now that this learner has joined?"),
    )
    model: AdaBoostClassifier

    def __init__(self, scene: Scene, progress: Progress) -> None:
        super().__init__(scene)
        settings = scene.boosting
        picks = {pick.round: stump_of(pick, self.encoding) for pick in settings.picks}
        self.model = AdaBoostClassifier(
            n_estimators=settings.rounds,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
        ).fit(self.points.features, self.target(self.points), picks=picks, progress=progress)
        self.rounds = Rounds(self.model, self.encoding, len(self.points))
        rejected_at = "error" if self.model.dropped_ else None
        self.timeline = Timeline(self.phases, self.rounds.kept, rejected_at)
        self.stop = _STOPS.get(self.model.stop_reason_, "")
        self.training_errors = self.model.training_errors_
        self.test_errors = self.errors_on(self.data.test)

    @classmethod
    def settings(cls, scene: Scene) -> tuple[str, tuple[Control, ...]]:
        controls, classes = boosting.CONTROLS, scene.data.points.classes
        if len(classes) > 2:
            against = ((p, f"{label(name)} against the rest") for p, name in enumerate(classes))
            tip = "One class against the rest is a two-class problem, with sign(Σαh)"
            controls += (Choice("versus", "Classes", ((None, "most votes wins"), *against), tip),)
        elif can_swap_signs(scene):
            tip = "Make the other class +1"
            controls += (Button("Swap +1 and −1", swap_signs(scene), tip),)
        if scene.boosting.picks:
            controls += (Button("Forget the stumps chosen by hand", {"boosting.picks": ()}),)
        return boosting.summary(scene), controls

    def plot(self, snapshot: Snapshot) -> Plot:
        return plots.plot(self, self.rounds, snapshot)

    def caption(self, snapshot: Snapshot) -> Caption:
        told = trial.caption(self.rounds, snapshot) or captions.caption(self, self.rounds, snapshot)
        if begin := self.trial(snapshot):
            tip = "Choose this round's stump by hand"
            return replace(told, controls=(Button("Try your own stump", begin, tip),))
        return told

    def trial(self, snapshot: Snapshot) -> Change | None:
        return trial.begun(self.rounds, snapshot)

    def learner(self, round_: int) -> Trees:
        dropped = self.model.dropped_
        return dropped.tree if dropped and round_ > self.rounds.kept else super().learner(round_)

    def film(self, snapshot: Snapshot) -> Film | None:
        """While a stump is being tried, it stands in for the round's own."""
        film, tried = super().film(snapshot), trial.tried(self.rounds, snapshot.scene)
        if film is None or tried is None:
            return film
        name = self._voting(tried.number, "α")
        yours = Term(name, self.thumbnail(snapshot.scene, tried.tree), by_hand=True)
        return replace(film, term=lambda t: yours if t == tried.number else film.term(t))

    def opening(self) -> str:
        return r"H=\mathrm{sign}\,(" if len(self.encoding) == 2 else r"H=\mathrm{most\ votes}\,("

    def joiner(self) -> str:
        return "+" if len(self.encoding) == 2 else ","

    def term_name(self, snapshot: Snapshot, round_: int) -> str:
        known = round_ <= self.timeline.reached(snapshot.cursor, "vote")
        votes = self.model.estimator_weights_
        return self._voting(round_, fixed(votes[round_ - 1], 2) if known else "α")

    def _voting(self, round_: int, vote: str) -> str:
        """A vote multiplies ±1, but not the name of one class among several."""
        name = sub("h", round_)
        return f"{vote} · {name}" if len(self.encoding) == 2 else f"{name}: vote {vote}"

    def by_hand(self, round_: int) -> bool:
        return round_ in self.model.hand_picked_

    def describe(self, snapshot: Snapshot, row: int) -> str:
        weights, _ = plots.weights_at(self.rounds, snapshot)
        return f"weight {fixed(weights[row])}"

    def table(self) -> Table:
        return self._table

    @cached_property
    def _table(self) -> Table:
        model, kept = self.model, self.rounds.kept
        stumps = (model.trees_.stump(t) for t in range(kept))
        rules = [
            captions.rule(stump, self.encoding, self.points, model.max_depth) for stump in stumps
        ]
        columns = [
            Column("round", "t", np.arange(1, kept + 1)),
            Column("error", "ε", model.estimator_errors_),
            Column("alpha", "α", model.estimator_weights_),
            Column("normaliser", "Z", self._unless_perfect(model.normalisers_)),
            Column("training_error", "train", self.training_errors),
        ]
        if self.test_errors is not None:
            columns.append(Column("test_error", "test", self.test_errors))
        if (losses := self.rounds.losses) is not None:
            columns.append(Column("exponential_loss", "∏Z", self._unless_perfect(losses)))
        return Table((*columns, Column("learner", "learner", np.array(rules, dtype=object))))

    def _unless_perfect(self, values: Floats) -> Floats:
        """Blank for a perfect round, which reweights nothing."""
        ordinary = self.rounds.kept - self.rounds.perfect
        return np.append(values[:ordinary], [np.nan] * self.rounds.perfect)
