"""The AdaBoost method."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ensembles.adaboost_classifier import AdaBoostClassifier
from ensembles.arrays import Floats
from ensembles.stops import StopReason
from ensembles.trees import Trees
from explorer.model import boosting
from explorer.model.adaboost import canvas, story, trial
from explorer.model.adaboost.rounds import Rounds, stump_of
from explorer.model.controls import Button, Choice, Control
from explorer.model.cursor import Phase, Timeline
from explorer.model.edits import can_swap_signs, signs_swapped
from explorer.model.picture import Caption, Column, Film, Plot, Table, Term
from explorer.model.run import Moment, Progress
from explorer.model.scene import Change, Scene, Workspace
from explorer.model.wording import fixed, label, sub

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
        picks = {pick.round: stump_of(pick, self.coding) for pick in settings.picks}
        self.model = AdaBoostClassifier(
            n_estimators=settings.rounds,
            learning_rate=settings.learning_rate,
            max_depth=settings.depth,
        ).fit(self.points.features, self.target(self.points), picks=picks, progress=progress)
        self.rounds = Rounds(self.model, self.coding, len(self.points))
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
            controls += (Button("Swap +1 and −1", signs_swapped(scene), tip),)
        if scene.boosting.picks:
            controls += (Button("Forget the stumps chosen by hand", {"boosting.picks": ()}),)
        return boosting.summary(scene), controls

    def plot(self, moment: Moment) -> Plot:
        return canvas.plot(self, self.rounds, moment)

    def caption(self, moment: Moment) -> Caption:
        told = trial.caption(self.rounds, moment) or story.caption(self, self.rounds, moment)
        if begin := self.trial(moment):
            tip = "Choose this round's stump by hand"
            return replace(told, controls=(Button("Try your own stump", begin, tip),))
        return told

    def trial(self, moment: Moment) -> Change | None:
        return trial.begun(self.rounds, moment)

    def learner(self, round_: int) -> Trees:
        dropped = self.model.dropped_
        return dropped.tree if dropped and round_ > self.rounds.kept else super().learner(round_)

    def film(self, moment: Moment) -> Film | None:
        """While a stump is being tried, it stands in for the round's own."""
        film, tried = super().film(moment), trial.tried(self.rounds, moment.scene)
        if film is None or tried is None:
            return film
        name = self._voting(tried.number, "α")
        yours = Term(name, self.thumbnail(moment.scene, tried.tree), by_hand=True)
        return replace(film, term=lambda t: yours if t == tried.number else film.term(t))

    def opening(self) -> str:
        return r"H=\mathrm{sign}\,(" if len(self.coding) == 2 else r"H=\mathrm{most\ votes}\,("

    def joiner(self) -> str:
        return "+" if len(self.coding) == 2 else ","

    def term_name(self, moment: Moment, round_: int) -> str:
        known = round_ <= self.timeline.reached(moment.cursor, "vote")
        votes = self.model.estimator_weights_
        return self._voting(round_, fixed(votes[round_ - 1], 2) if known else "α")

    def _voting(self, round_: int, vote: str) -> str:
        """A vote multiplies ±1, but not the name of one class among several."""
        name = sub("h", round_)
        return f"{vote} · {name}" if len(self.coding) == 2 else f"{name}: vote {vote}"

    def by_hand(self, round_: int) -> bool:
        return round_ in self.model.hand_picked_

    def describe(self, moment: Moment, row: int) -> str:
        weights, _ = canvas.weights_at(self.rounds, moment)
        return f"weight {fixed(weights[row])}"

    def table(self) -> Table:
        return self._table

    @cached_property
    def _table(self) -> Table:
        model, kept = self.model, self.rounds.kept
        stumps = (model.trees_.stump(t) for t in range(kept))
        rules = [story.rule(stump, self.coding, self.points, model.max_depth) for stump in stumps]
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
