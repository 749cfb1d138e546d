"""What the shipped lessons say is true: each number, and each effect that is claimed."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.tree import DecisionTreeClassifier

from explorer.data.examples.catalog import generate
from explorer.export.pages import every_stop
from explorer.lessons.stops import at_stop, awaits_panel
from explorer.panels.registry import open_panels
from explorer.storage.shipped_lessons import LESSONS, load_lesson

NAMES = r"R2|[+−]1\b(?![.,/]\d)"
"""A method and the two classes, which only look like numbers."""
NUMBER = r"\d+(?:[.,/]\d+)*%?|\b(?:three|four|five|six|seven|eight|nine|ten|twenty|hundred)\b"


class Seen:
    """The model at a stop."""

    def __init__(self, snapshot):
        self.snapshot, self.scene, self.run = snapshot, snapshot.scene, snapshot.fit
        self.model, self.points = getattr(self.run, "model", None), self.scene.data.points
        self.n, self.t, self.chosen = (
            len(self.points),
            snapshot.cursor.round,
            self.scene.settings.get("experiment"),
        )
        self.boosting, self.recipe = (
            self.scene.settings.get("adaboost") or self.scene.settings.get("r2"),
            self.scene.data.recipe,
        )

    def test(self, t=None):
        return self.run.test_errors[(t or self.snapshot.combined) - 1]

    def train(self, t=None):
        return self.run.training_errors[(t or self.snapshot.combined) - 1]

    def recent_test(self):
        """The mean test error of the ten rounds up to this one."""
        return self.run.test_errors[self.t - 10 : self.t].mean()

    def share(self, chosen, t):
        return self.model.sample_weights(t)[chosen].sum()

    def plots(self):
        return open_panels(self.scene)[0].build(self.snapshot).plots

    def rival(self, name):
        return self.snapshot.fits[name].test_errors[-1]

    def loss(self, t):
        """From its definition, not from the normalisers."""
        return np.exp(-self.model.margins(t) * self.model.estimator_weights_[:t].sum()).mean()

    def weights(self):
        """Those after this round, heaviest first, each once."""
        return np.unique(self.model.sample_weights(self.t).round(12))[::-1]

    def wrong(self, t=None):
        says = self.run.learner(t or self.t).predict(self.points.features)[0]
        return says != self.run.target(self.points)

    def at_probe(self):
        """What the trees, their weighted median and their weighted mean say."""
        x = np.array([self.scene.probe[:1]])
        says = self.model.trees_[: self.t].predict(x)[:, 0]
        mean = np.average(says, weights=self.model.estimator_weights_[: self.t])
        return says, self.model.predict_after(x, self.t)[0], mean

    error = property(lambda s: s.model.estimator_errors_[s.t - 1])
    vote = property(lambda s: s.model.estimator_weights_[s.t - 1])
    cut = property(lambda s: s.model.trees_.stump(s.t - 1).threshold)
    result = property(lambda s: s.run.results[s.t - 1])
    level = property(lambda s: s.run.level(s.scene))
    bias2 = property(lambda s: s.result.split.bias2[s.level])
    variance = property(lambda s: s.result.split.variance[s.level])
    rho = property(lambda s: s.result.likeness.rho[s.chosen.features - 1])
    wild = property(lambda s: abs(s.points.target - s.points.features[:, 0] / 2) > 2)


@cache
def pages(lesson):
    """The stops that have a picture, by their scene and their place among such stops, from 1."""
    found = {}
    for page in every_stop(load_lesson(f"lesson-{lesson}")):
        if place_of(page.snapshot):
            found[place_of(page.snapshot)] = Seen(page.fitted().snapshot)
    return found


def place_of(snapshot):
    pictured = [stop.layout != "text" for stop in snapshot.scene.stops[: snapshot.scene.stop + 1]]
    return (snapshot.document.current + 1, sum(pictured)) if pictured[-1] else None


def seen(lesson, *places):
    return [pages(lesson)[place] for place in places]


def before(s, lesson):
    scene, stop = place_of(s.snapshot)
    return pages(lesson)[scene, stop - 1]


# For each (scene, stop): the values of the numbers in its caption and then its question, in order.
NUMBERS = {
    "overfitting": {
        (1, 2): lambda s: [s.chosen.points],
        (1, 3): lambda s: [s.chosen.degree],
        (1, 4): lambda s: [
            *(s.chosen.degree, s.chosen.points, s.result.training_error[s.level]),
            s.chosen.degree,
        ],
        (1, 5): lambda s: [s.t],
        (2, 1): lambda s: [s.t, s.bias2, s.variance],
        (2, 2): lambda s: [s.chosen.degree, s.variance, s.chosen.degree],
        (2, 3): lambda s: [s.result.best],
        (3, 1): lambda s: [s.run.curve.n - 1, s.variance],
        (3, 2): lambda s: [s.chosen.penalty, s.variance],
        (3, 3): lambda s: [s.run.scale.values[s.result.best]],
        (3, 4): lambda s: [s.chosen.penalty, s.bias2],
    },
    "bagging": {
        (1, 2): lambda s: [s.t, 1 / s.t, s.t],
        (2, 1): lambda s: [s.n, s.points.flipped.mean(), s.test()],
        (2, 2): lambda s: [s.run.draws(1).sum(), np.count_nonzero(s.run.draws(1)), s.n],
        (2, 5): lambda s: [s.t, s.test(), s.t],
        (2, 6): lambda s: [s.t, s.test(), s.t, before(s, "bagging").t],
        (3, 1): lambda s: [s.model.max_features_, s.points.features.shape[1]],
        (3, 2): lambda s: [s.test(), s.rival("bagging"), s.rival("tree")],
        (4, 1): lambda s: [len(s.result.likeness.rho), s.chosen.features, s.rho],
        (4, 2): lambda s: [s.chosen.features, s.rho, s.chosen.features],
    },
    "by-hand": {
        (1, 1): lambda s: [s.n, s.model.sample_weights(0)[0]],
        (1, 2): lambda s: [s.cut],
        (1, 3): lambda s: [s.wrong().sum(), s.error],
        (1, 4): lambda s: [s.vote],
        (1, 5): lambda s: [np.exp(s.vote)],
        (1, 6): lambda s: [s.model.sample_weights(1).sum(), *s.weights()],
        (1, 7): lambda s: [s.train() * s.n],
        (2, 1): lambda s: [s.cut],
        (2, 2): lambda s: [s.wrong().sum(), s.model.sample_weights(1)[s.wrong()].max(), s.error],
        (2, 3): lambda s: [s.vote],
        (2, 4): lambda s: s.weights(),
        (2, 5): lambda s: [s.train() * s.n],
        (2, 6): lambda s: [s.cut],
        (2, 7): lambda s: [s.error, s.vote],
        (2, 8): lambda s: [s.n * (1 - s.train()), *{s.wrong(t).sum() for t in (1, 2, 3)}],
        (3, 1): lambda s: s.model.estimator_weights_,
    },
    "why-it-works": {
        (1, 2): lambda s: [s.vote, np.exp(0), s.loss(1)],
        (1, 4): lambda s: [s.t, *s.model.normalisers_, s.loss(s.t)],
        (2, 1): lambda s: [np.exp(0), s.n, s.train(), s.loss(s.t)],
        (2, 2): lambda s: [s.t, s.loss(s.t), s.train()],
        (2, 3): lambda s: [s.t],
        (3, 1): lambda s: [np.argmax(s.run.training_errors == 0) + 1],
        (3, 2): lambda s: [s.t, s.model.margins(s.t).min()],
        (3, 3): lambda s: [s.test(13), np.argmax(s.run.training_errors == 0) + 1, s.test()],
        (4, 1): lambda s: [
            *(s.boosting.depth, np.flatnonzero(s.run.training_errors)[-1] + 2),
            *(10, s.recent_test()),
        ],
        (4, 2): lambda s: [10, s.snapshot.combined, s.recent_test()],
    },
    "when-it-fails": {
        (1, 2): lambda s: [s.wrong().mean(), np.log(1 / s.wrong().mean() - 1) / 2],
        (2, 1): lambda s: [s.n, s.error],
        (2, 2): lambda s: [s.t, s.train(), s.test(), s.t],
        (2, 3): lambda s: [s.boosting.depth, s.test(), s.t],
        (3, 1): lambda s: [s.points.flipped.mean(), s.test(), s.share(s.points.flipped, 1)],
        (3, 2): lambda s: [s.t, s.test()],
        (3, 3): lambda s: [s.t, s.test(), s.t],
        (4, 1): lambda s: [s.boosting.learning_rate, s.t, s.test(), 50],
        (4, 2): lambda s: [s.boosting.depth, s.t, s.test()],
    },
    "r2": {
        (1, 1): lambda s: [s.n],
        (1, 2): lambda s: [s.cut, *np.unique(s.run.learner(1).predict(s.points.features))],
        (1, 3): lambda s: [s.model.largest_residuals_[0], 0, s.model.losses(1)[1].max()],
        (1, 4): lambda s: [s.error, s.model.betas_[0], s.vote],
        (1, 5): lambda s: [1 / s.n, s.weights()[0]],
        (2, 1): lambda s: [s.boosting.depth],
        (2, 2): lambda s: [s.t],
        (2, 4): lambda s: [s.test(1), s.test(10), 10, s.t, s.recipe.noise],
        (2, 5): lambda s: [s.run.timeline.rounds],
        (3, 1): lambda s: [
            *(s.wild.sum(), s.n, s.wild.mean(), s.t),
            np.mean([s.share(s.wild, t) for t in range(s.t, s.boosting.rounds + 1)]),
        ],
        (3, 2): lambda s: [(abs(s.at_probe()[0] - s.scene.probe[0] / 2) > 2).sum(), s.t],
    },
}


def numbers_in(*texts):
    return re.findall(NUMBER, re.sub(NAMES, "", " ".join(texts)), re.IGNORECASE)


def written_like(model, value):
    """The value in the form and to the precision of `model`. A whole number must be exact."""
    if "/" in model:
        return str(Fraction(value).limit_denominator(10_000))
    decimals = len(model.rstrip("%").partition(".")[2])
    if model.endswith("%"):
        return f"{value:.{decimals}%}"
    return f"{value:.{decimals}f}" if decimals else f"{round(value, 9):,g}"


@pytest.mark.parametrize("lesson", NUMBERS)
def test_every_number_is_the_models(lesson):
    said, true = {}, {}
    for place, s in pages(lesson).items():
        stop = s.scene.stops[s.scene.stop]
        assert len(s.scene.stops) <= 20
        assert stop.caption
        assert not numbers_in(s.scene.title, s.scene.caption)  # they outlast any change
        said[place] = numbers_in(stop.caption, stop.question)
        values = list(NUMBERS[lesson].get(place, lambda _: ())(s))
        assert len(values) == len(said[place]), f"{place} says {said[place]}"
        true[place] = list(map(written_like, said[place], values))
    assert said == true


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_opens_with_a_question_and_ends_with_what_to_remember(lesson):
    stops = [stop for scene in load_lesson(lesson).scenes for stop in scene.stops]
    assert stops[0].text.splitlines()[0].endswith("?")
    assert all(bool(stop.text) == (stop.layout in ("text", "beside")) for stop in stops)
    assert stops[-1].text.startswith("# What to remember")
    scenes = (scene for scene in load_lesson(lesson).scenes if scene.title)
    assert not any(awaits_panel(at_stop(s, k)) for s in scenes for k in range(len(s.stops)))
    shown = " ".join(f"{stop.caption} {stop.question} {stop.text}" for stop in stops)
    assert not re.search(r"\b(press|click|drag|page down)\b|→", shown, re.IGNORECASE)


def test_overfitting():
    line, cubic, wiggle, again = seen("overfitting", (1, 2), (1, 3), (1, 4), (1, 5))
    assert [s.chosen.degree for s in (line, cubic, again)] == [1, 3, 9]
    errors = wiggle.result.test_error
    assert errors[3] < errors[1] < errors[9]
    assert again.variance > again.chosen.noise**2
    line, wiggle, best = seen("overfitting", (2, 1), (2, 2), (2, 3))
    assert line.bias2 > 10 * line.variance
    assert abs(wiggle.bias2) < 0.01
    assert best.level == best.result.best


def test_regularisation():
    none, small, best, large = seen("overfitting", (3, 1), (3, 2), (3, 3), (3, 4))
    assert none.variance > small.variance > best.variance > large.variance
    assert small.bias2 < 0.005 < best.bias2 < large.bias2
    assert best.level == best.result.best


def test_averaging():
    now = seen("bagging", (1, 2))[0].run.results[-1]
    fresh, shared = now.independent.split, now.bootstrap.split
    assert fresh.variance[24] == pytest.approx(fresh.variance[0] / 25, rel=0.25)
    assert fresh.bias2[24] == pytest.approx(fresh.bias2[0], rel=0.25)
    assert 5 * fresh.variance[24] < shared.variance[24] < shared.variance[0] / 2
    assert shared.variance[24] > 0.8 * shared.variance[11]


def test_bagging():
    tree, few, many = seen("bagging", (2, 1), (2, 5), (2, 6))
    assert tree.train() == 0
    assert (few.wrong(1) != few.wrong(2)).any()
    assert many.test() < few.test() < tree.test()
    assert np.ptp(many.run.test_errors[50:]) < 0.02
    assert many.run.out_of_bag_errors[-1] > many.test()
    (chart,) = many.plots()
    assert [label.text for label in chart.end_labels] == ["training", "test", "out of bag"]


@pytest.mark.parametrize(("place", "wins"), [((4, 2), True), ((4, 3), False)])
def test_decorrelation(place, wins):
    (s,) = seen("bagging", place)
    now, k = s.result, s.chosen.features - 1
    assert now.likeness.rho[k] < now.likeness.rho[-1]
    assert now.likeness.error[k] > now.likeness.error[-1]
    assert (now.forests.error[k] < now.forests.error[-1]) == wins


def test_by_hand():
    above, below = seen("by-hand", (3, 1), (3, 2))
    model, wrong = above.model, [above.wrong(t) for t in (1, 2, 3)]
    assert len(model.tied_stumps(1)) > 2 == len(model.tied_stumps(2))
    assert model.sample_weights(1)[wrong[0]].sum() == pytest.approx(0.5)
    assert model.sample_weights(2)[wrong[2]].max() == pytest.approx(model.sample_weights(2).min())
    assert np.sum(wrong, axis=0).max() == 1
    a, b, c = model.estimator_weights_
    assert a < b < c < a + b
    sums = model.decision_function([above.scene.probe, below.scene.probe])
    assert sums == pytest.approx([-a + b + c, -a + b - c])


def test_the_vote_is_best_and_weights_are_shares_of_the_loss():
    (s,) = seen("why-it-works", (1, 3))
    signs, votes = np.where(s.wrong(), -1, 1), np.linspace(0, 2, 2001)
    assert votes[np.exp(-np.outer(votes, signs)).mean(1).argmin()] == pytest.approx(
        s.vote, abs=1e-3
    )
    points = s.plots()[1].marks[-1]
    assert (points.x.tolist(), points.y.tolist()) == ([0], [1])
    losses = np.exp(-s.vote * signs)
    assert s.model.sample_weights(1) == pytest.approx(losses / losses.sum())


def test_the_bound_and_the_margins():
    bound, first, last, early = seen("why-it-works", (2, 3), (3, 1), (3, 2), (4, 1))
    losses, errors = np.array([bound.loss(t) for t in range(1, 21)]), bound.run.training_errors[:20]
    assert (np.diff(losses) < 0).all()
    assert (errors <= losses).all()
    assert (np.diff(errors) > 0).any()
    edges = 0.5 - bound.model.estimator_errors_[:20]
    assert losses == pytest.approx(np.sqrt(1 - 4 * edges**2).cumprod())
    assert (losses <= np.exp(-2 * (edges**2).cumsum())).all()
    assert bound.train() == first.train() == early.train() == 0
    assert last.model.margins(last.t).min() > 2 * first.model.margins(first.t).min() > 0
    assert first.model.margins(first.t).min() < 0.01
    assert last.test() >= first.test()


def test_failures():
    four, stumps, deeper = seen("when-it-fails", (1, 2), (2, 2), (2, 3))
    assert (four.run.timeline.rounds, four.model.stop_reason_) == (0, "no_better_than_chance")
    assert deeper.test() < 0.02 < 0.45 < stumps.test()
    first, last, slow, deep = seen("when-it-fails", (3, 1), (3, 3), (4, 1), (4, 2))
    assert first.test() == first.run.test_errors.min()
    assert last.train() == deep.train() == 0
    assert slow.test() == pytest.approx(last.test(50), abs=0.01)
    assert deep.test() > 1.5 * last.test(deep.t)


def plain_adaboost(points, rounds):
    """(rounds, n) y · Σαh after each round of stumps, and (rounds,) Σα."""
    y, values = 1 - 2 * points.class_index, points.features.T
    cuts = [np.where(x <= cut, 1, -1) for x in values for cut in np.unique(x)[:-1]]
    right = y * np.array([sign * says for says in (*cuts, np.ones(len(y))) for sign in (1, -1)])
    scores, votes = [np.zeros(len(y))], []
    for _ in range(rounds):
        errors = (right < 0) @ np.exp(-scores[-1]) / np.exp(-scores[-1]).sum()
        best = np.argmax(errors < errors.min() + 1e-12)
        votes.append(np.log(1 / errors[best] - 1) / 2)
        scores.append(scores[-1] + votes[-1] * right[best])
    return np.array(scores[1:]), np.cumsum(votes)


def test_the_least_margin_grows_while_most_shrink():
    stops = seen("why-it-works", (3, 2), (3, 3), (4, 2))
    scores, votes = plain_adaboost(stops[0].points, 100)
    early, late = scores[[12, 99]] / votes[[12, 99], None]
    assert (early.min(), late.min()) == pytest.approx((0, 0.08), abs=0.005)
    assert (late < early).mean() > 0.6
    assert all("least margin" in s.scene.stops[s.scene.stop].caption for s in stops)


def test_flipped_points_gain_their_share_in_the_first_round():
    first, later = seen("when-it-fails", (3, 1), (3, 2))
    losses = np.exp(-plain_adaboost(first.points, later.t)[0])
    shares = losses[:, first.points.flipped].sum(axis=1) / losses.sum(axis=1)
    assert shares[0] == pytest.approx(0.5)
    assert 0.4 < shares[1:].mean() < 0.5
    assert "50% of the weight" in first.scene.stops[0].caption


@pytest.mark.parametrize(
    ("lesson", "place"),
    [("when-it-fails", place) for place in ((3, 2), (3, 3), (4, 1), (4, 2))]
    + [("why-it-works", (3, 3)), ("bagging", (2, 6))],
)
def test_a_quoted_test_error_is_a_level_and_not_a_spike(lesson, place):
    (s,) = seen(lesson, place)
    assert s.test() == pytest.approx(s.recent_test(), rel=0.06)


def other_samples(s, count):
    """The training and test sets, each (X, y), of this stop's recipe under other seeds."""
    for seed in range(100, 100 + count):
        data = generate(replace(s.recipe, seed=seed))
        yield [(points.features, points.class_index) for points in (data.points, data.test)]


def test_the_spirals_fall_is_the_size_that_scikit_learn_finds_on_other_samples():
    early, late = seen("why-it-works", (4, 1), (4, 2))
    tree, falls = DecisionTreeClassifier(criterion="entropy", max_depth=3), []
    for training, test in other_samples(late, 7):
        model = AdaBoostClassifier(tree, n_estimators=late.t, random_state=0).fit(*training)
        right = np.array(list(model.staged_score(*test)))
        falls.append(right[-10:].mean() - right[early.t - 10 : early.t].mean())
    assert np.median(falls) > 0
    assert early.recent_test() - late.recent_test() == pytest.approx(np.mean(falls), abs=0.015)


def test_five_trees_gain_what_scikit_learns_do_on_other_samples():
    (s,) = seen("bagging", (2, 5))
    model = BaggingClassifier(DecisionTreeClassifier(criterion="entropy"), s.t, random_state=0)
    right = [model.fit(*training).score(*test) for training, test in other_samples(s, 20)]
    assert s.test() == pytest.approx(1 - np.mean(right), abs=0.015)


def test_an_error_chart_that_carries_the_point_has_the_panel_to_itself():
    stops = seen("why-it-works", (3, 3), (4, 2)) + seen("when-it-fails", (2, 1), (4, 2))
    assert all(len(s.plots()) == 1 for s in stops + seen("r2", (2, 4)))


def test_the_weighted_median():
    here, there, stumps = seen("r2", (2, 2), (2, 3), (2, 5))
    (long,) = seen("r2", (2, 4))
    assert long.run.test_errors[9:] == pytest.approx(long.test(10), abs=0.015)
    middles = [set(np.flatnonzero(s.at_probe()[0] == s.at_probe()[1])) for s in (here, there)]
    assert all(middles)
    assert not middles[0] & middles[1]
    assert stumps.model.stop_reason_ == "no_better_than_chance"
    assert stumps.t == stumps.run.timeline.rounds + 1


def test_wild_trees_and_wild_points():
    beside, on = seen("r2", (3, 2), (3, 3))
    says, median, mean = beside.at_probe()
    truth = beside.scene.probe[0] / 2
    assert 2 <= (abs(says - truth) > 2).sum() < len(says) / 2
    assert abs(median - truth) < abs(mean - truth) / 3
    says, median, mean = on.at_probe()
    assert (says > 8).mean() > 0.5
    assert median == pytest.approx(on.points.target.max())
    assert median > mean
