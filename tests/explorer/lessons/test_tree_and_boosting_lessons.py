"""What the lessons on trees, tables, gradient boosting and XGBoost say is true.

A number comes from a hand calculation or a peer where there is one, and must be both in the words
and in the model on screen. An effect must also hold with other seeds than the lesson's.
"""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import entropy
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensembles import permutation_importance
from explorer.data.dataset import InputError
from explorer.data.examples.catalog import generate
from explorer.data.noise import NOISE
from explorer.document import edits
from explorer.lessons import route
from explorer.methods.registry import METHODS
from explorer.storage import read_document
from explorer.storage.shipped_lessons import load_lesson

SEEDS = range(10, 20)
lesson_named = cache(lambda name: load_lesson(f"lesson-{name}"))


class Stop:
    """The words and the model at a stop. Scenes and stops count from 1."""

    def __init__(self, lesson, scene, stop):
        self.scene = route.visiting(lesson_named(lesson), scene - 1, stop - 1).scene
        own = self.scene.stops[stop - 1]
        words = "\n".join((own.caption, own.question, own.text, own.notes))
        self.words = words.replace("−", "-")
        self.round, self.points = self.scene.cursor.round, self.scene.data.points
        self.X, self.y = self.points.features, self.points.target

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.words

    def fit(self, change=None):
        scene = edits.apply_change(self.scene, change or {})
        return METHODS[scene.method].request(scene).fit()

    def redrawn(self, seed):
        return generate(replace(self.scene.data.recipe, seed=seed))

    def test_errors(self):
        """(seeds, rounds) on other samples from the same source."""
        return [self.fit({"data": self.redrawn(seed)}).test_errors for seed in SEEDS]

    def predictions(self, rounds):
        return self.fit().model.predict_after(self.X, rounds)


def cuts(trees):
    splits = trees.feature >= 0
    return list(zip(trees.feature[splits], trees.threshold[splits], strict=True))


def leaf_count(trees):
    return len(cuts(trees)) + 1


def information_gain(y, left):
    def bits(labels):
        return entropy(np.unique(labels, return_counts=True)[1], base=2)

    return bits(y) - left.mean() * bits(y[left]) - (~left).mean() * bits(y[~left])


def best_gain(y, x):
    return max(information_gain(y, x <= value) for value in np.unique(x)[:-1])


def peer_tree(stop, **settings):
    peer = DecisionTreeClassifier(criterion="entropy", random_state=0, **settings)
    return peer.fit(stop.X, stop.y)


def rmse(errors):
    return np.sqrt(np.mean(np.square(errors)))


@pytest.mark.parametrize("name", ["trees", "tables", "gradient", "xgboost"])
def test_a_lesson_has_ten_to_twenty_five_stops(name):
    assert 10 <= sum(len(scene.stops) for scene in lesson_named(name).scenes) <= 25


def test_the_tree_on_ten_points():
    gain, tie, second, last = (Stop("trees", 1, k) for k in (3, 4, 5, 6))
    (x1, x2), y = gain.X.T, gain.y
    best = information_gain(y, x1 <= 2.5)
    gain.says(rf"\frac{{8}}{{10}} \cdot {entropy([3, 5], base=2):.3f}", f"= {best:.3f}")
    assert best == pytest.approx(best_gain(y, x1))
    assert best == pytest.approx(information_gain(y, x1 <= 8.5))
    assert best > best_gain(y, x2)
    tie.says(r"$x_1 \le 2.5$ ties with $x_1 \le 8.5$")
    second.says(f"{np.sum(x1 > 2.5)} points", r"$x_2 \le 6.5$")
    fit = last.fit()
    assert cuts(fit.learner(last.round)) == [(0, 2.5), (1, 6.5), (0, 8.5)]
    assert fit.training_errors.tolist() == pytest.approx([0.3, 0.1, 0])
    last.says(f"After {peer_tree(last).get_n_leaves() - 1} cuts")


def test_a_greedy_tree_misses_the_middle_of_xor():
    stop = Stop("trees", 2, 1)
    ((_, threshold),) = cuts(stop.fit().learner(1))
    assert abs(threshold) > 0.5
    assert peer_tree(stop).get_n_leaves() > 4
    for points in (stop.points, *(stop.redrawn(seed).points for seed in SEEDS)):
        assert max(information_gain(points.target, x <= 0) for x in points.features.T) < 0.03


def test_a_slanted_boundary_takes_many_leaves():
    stop = Stop("trees", 2, 2)
    leaves = leaf_count(stop.fit().learner(1))
    assert leaves == peer_tree(stop).get_n_leaves()
    stop.says(f"{leaves} leaves")
    assert all(leaf_count(stop.fit({"data": stop.redrawn(k)}).learner(1)) > 8 for k in SEEDS)


def test_a_tree_is_best_stopped_early():
    stump, full, limited = stops = [Stop("trees", 3, k) for k in (1, 2, 3)]
    stump.says(f"{stump.points.flipped.mean():.0%} of the training labels")
    test = stump.scene.data.test
    for stop, settings in zip(stops, ({"max_depth": 1}, {}, {"max_depth": 5}), strict=True):
        error = stop.fit().test_errors[stop.round - 1]
        stop.says(f"{error:.1%}")
        peers = 1 - peer_tree(stop, **settings).score(test.features, test.target)
        assert error == pytest.approx(peers, abs=0.02)  # The peer breaks ties at random.
    assert full.fit().training_errors[full.round - 1] == 0
    stumps, fulls, limiteds = (np.array([run[-1] for run in s.test_errors()]) for s in stops)
    assert (limiteds < stumps).all()
    assert np.sum(limiteds < fulls) >= 8
    limited.says(f"depth {limited.scene.settings['bagging'].depth}")


def test_a_regression_tree_is_flat_pieces():
    stop = Stop("trees", 4, 2)
    peer, tree = DecisionTreeRegressor(max_depth=3).fit(stop.X, stop.y), stop.fit().learner(1)
    stop.says(f"depth 3 there are {peer.get_n_leaves()} leaves")
    X = np.vstack([stop.X, [[100.0]]])
    assert tree.predict(X)[0] == pytest.approx(peer.predict(X))


def test_trees_from_two_samples_disagree():
    first, second = Stop("trees", 5, 1), Stop("trees", 5, 2)
    X = second.scene.data.test.features
    fits = [first.fit(), second.fit(), *(first.fit({"data": first.redrawn(k)}) for k in SEEDS)]
    answers = np.array([fit.learner(1).predict(X)[0] for fit in fits])
    disagreement = np.mean(answers[1:] != answers[:-1], axis=1)
    second.says(f"disagree on {disagreement[0]:.0%}")
    assert disagreement.min() > 0.15


def names(stop, columns):
    return {stop.points.columns[k].name for k in columns}


STRONG = {"thallium scan", "chest pain", "vessels"}


def test_the_heart_table():
    opening, stump = Stop("tables", 1, 1), Stop("tables", 1, 2)
    opening.says("{} patients and {} columns".format(*opening.X.shape))
    assert 0 < np.isnan(opening.X).sum() < 10
    fit = stump.fit()
    assert names(stump, fit.learner(1).feature[:1]) == {"thallium scan"}
    assert fit.training_errors[0] > 0.2


def test_a_forest_beats_bagging_on_heart():
    bagging, forest = Stop("tables", 2, 1), Stop("tables", 2, 3)
    errors = []
    for stop in (bagging, forest):
        fit = stop.fit()
        trees = fit.ensemble.trees
        strong = [names(stop, [k]) <= STRONG for k in trees.feature[trees.roots]]
        errors.append(fit.out_of_bag_errors[-1])
        stop.says(f"{errors[-1]:.1%}", f"{np.mean(strong):.0%} of the")
    forest.says(f"{(errors[0] - errors[1]) * len(forest.y):.0f} patients")
    leads = [
        bagging.fit(change).out_of_bag_errors[-1] - forest.fit(change).out_of_bag_errors[-1]
        for change in ({"bagging.seed": seed} for seed in SEEDS)
    ]
    assert np.sum(np.array(leads) > 0) >= 8
    assert 0.005 < np.mean(leads) < 0.02


def test_a_forests_trees_are_each_worse_and_less_alike():
    def alone(stop):
        fit = stop.fit()
        wrong = fit.ensemble.trees.predict(stop.X) != fit.target(stop.points)
        return wrong.mean(), np.corrcoef(wrong).mean()

    (bagged_error, bagged_likeness), (error, likeness) = (
        alone(Stop("tables", 2, k)) for k in (1, 3)
    )
    assert error > bagged_error
    assert likeness < bagged_likeness


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_forest_with_few_columns_loses_on_friedman(seed):
    stop = Stop("tables", 3, 1)
    data = stop.redrawn(seed)
    one, two, every = (
        stop.fit({"data": data, "bagging.features_per_split": k}).out_of_bag_errors[-1]
        for k in (1, 2, 10)
    )
    assert one > two > every
    X, y = data.points.features, data.points.target
    peer = RandomForestRegressor(max_features=1, oob_score=True, random_state=0).fit(X, y)
    assert one == pytest.approx(rmse(peer.oob_prediction_ - y), rel=0.05)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_noise_fools_impurity_and_not_shuffling(seed):
    stop = Stop("tables", 4, 2)
    assert stop.points.columns[-1] == NOISE
    fit = stop.fit({"bagging.seed": seed})
    impurity = fit.model.feature_importances_
    stop.says("outranks 5 real columns")
    assert np.sum(impurity < impurity[-1]) in ((5,) if seed == 0 else range(5, 13))
    rises = permutation_importance(fit.model, stop.X, fit.target(stop.points), out_of_bag=True)
    assert rises.importances_mean[-1] <= (0 if seed == 0 else 0.01)
    assert names(stop, np.argsort(rises.importances_mean)[-3:]) == STRONG


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_vote_for_disease_climbs_at_one_vessel(seed):
    stop = Stop("tables", 5, 2)
    column = [each.name for each in stop.points.columns].index(stop.scene.inspected)
    model, X, votes = stop.fit({"bagging.seed": seed}).model, stop.X.copy(), []
    for vessels in range(4):
        X[:, column] = vessels
        votes.append(model.predict_proba(X)[:, 1].mean())
    assert votes[1] - votes[0] > 0.1 > abs(votes[3] - votes[1])


def test_spam():
    ranking, mistakes, boosting = Stop("tables", 6, 1), Stop("tables", 6, 2), Stop("xgboost", 5, 1)
    test = ranking.scene.data.test
    emails = f"{len(ranking.y) + len(test):,} emails"

    def errors(change):
        methods = ("tree", "bagging", "forest")
        return [ranking.fit({**change, "method": each}).test_errors[-1] for each in methods]

    tree, bagging, forest = errors({})
    ranking.says(f"{emails} with {ranking.X.shape[1]} columns", f"tree gets {tree:.1%}")
    ranking.says(f"Bagging gets {bagging:.1%}", f"forest {forest:.1%}")
    for seed in (1, 2):
        others = errors({"bagging.seed": seed, "bagging.trees": 40})
        assert others == sorted(others, reverse=True)
    fit = mistakes.fit()
    is_spam, flagged = fit.target(test) == 1, fit.model.predict(test.features) == 1
    mistakes.says(f"{np.sum(is_spam & ~flagged)} spam", f"{np.sum(flagged & ~is_spam)} real")
    boosted = boosting.fit().test_errors[-1]
    boosting.says(emails, f"{boosted:.1%}")
    assert abs(boosted - forest) < 0.01


def test_the_rents_by_hand():
    start, residuals, stump, added, last = (Stop("gradient", 1, k) for k in range(1, 6))
    y = start.y
    r = y - y.mean()
    start.says(f"mean rent, {y.mean():g}")
    residuals.says(f"from {r.min():g} to {r.max():g}")
    stump.says("cuts at 925", f"{r[:4].mean():g} and {r[4]:g}")
    added.says(f"rent of {y[:4].mean():g}")
    assert added.predictions(1) == pytest.approx([y[:4].mean()] * 4 + [y[4]])
    book = [1195.42, 1195.42, 1349.58, 1349.58, 2000]
    assert last.predictions(last.round) == pytest.approx(book, abs=0.005)
    last.says(f"from {rmse(r):.0f} to {rmse(y - book):.0f}")


def test_the_rents_with_the_absolute_loss():
    signs, leaves = Stop("gradient", 2, 3), Stop("gradient", 2, 4)
    start = np.median(signs.y)
    left, right = np.median(signs.y[:2] - start), np.median(signs.y[2:] - start)
    signs.says(f"median, {start:g}")
    leaves.says(f"{left:g} on the left and {right:g} on the right")
    assert leaves.predictions(1) - start == pytest.approx([left] * 2 + [right] * 3)


def test_only_the_squared_loss_chases_wild_points():
    squared, absolute = Stop("gradient", 3, 1), Stop("gradient", 3, 2)
    wild = abs(squared.y - squared.X[:, 0] / 2) > 2
    squared.says(f"{wild.sum()} wild points")
    assert abs(squared.y - squared.predictions(squared.round))[wild].max() < 1
    assert abs(absolute.y - absolute.predictions(absolute.round))[wild].min() > 3
    chasing, resisting = (np.array(stop.test_errors())[:, -1] for stop in (squared, absolute))
    assert (resisting < chasing).all()


def test_small_steps_do_better_and_still_overfit():
    large, small, late = (Stop("gradient", 4, k) for k in (1, 2, 3))
    test = large.scene.data.test
    for stop, rate in ((large, 1.0), (small, 0.1)):
        peer = GradientBoostingRegressor(n_estimators=200, learning_rate=rate, max_depth=2)
        stages = peer.fit(stop.X, stop.y).staged_predict(test.features)
        errors = np.array([rmse(stage - test.target) for stage in stages])
        assert stop.fit().test_errors == pytest.approx(errors, abs=0.001)
        stop.says(f"{errors.min():.3f}", f"{errors.argmin() + 1} rounds")
    assert small.round == errors.argmin() + 1
    late.says(f"round {late.round} the test error is back up to {errors[-1]:.3f}")
    assert large.fit().training_errors[-1] < 0.001
    fast, slow = np.array(large.test_errors()), np.array(small.test_errors())
    assert np.sum(slow.min(axis=1) < fast.min(axis=1)) >= 8
    assert (slow.argmin(axis=1) > fast.argmin(axis=1)).all()
    assert (slow[:, -1] > slow.min(axis=1)).all()


def test_the_residuals_of_explained_points_shrink():
    stop = Stop("gradient", 5, 2)
    for data in (stop.scene.data, *map(stop.redrawn, SEEDS[:3])):
        fit = stop.fit({"data": data, "gradient.rounds": stop.round - 1})
        p = fit.model.predict_proba(data.points.features)[:, 1]
        sizes = abs((fit.target(data.points) == 1) - p)
        assert np.median(sizes) < 0.2 < 0.5 < sizes.max()


def test_the_derivatives_of_the_logistic_loss():
    def loss(F):
        return -y * np.log(expit(F)) - (1 - y) * np.log(1 - expit(F))

    y, F, step = np.array([[0], [1]]), np.linspace(-3, 3, 7), 1e-4
    p = expit(F)
    assert (loss(F + step) - loss(F - step)) / (2 * step) == pytest.approx(p - y)
    for curvature in (loss(F + step) - 2 * loss(F) + loss(F - step)) / step**2:
        assert curvature == pytest.approx(p * (1 - p), abs=1e-5)
    Stop("gradient", 5, 1).says(r"-\frac{\partial L}{\partial F} &= y - p")
    Stop("xgboost", 4, 1).says("g = p - y", r"h = p\,(1 - p)")


SLOPES = 0.5 - np.array([-10, 7, 8, -7])
"""Of the four dosages. Each curvature is 1."""


def newton_gain(slopes, at, penalty=0):
    left, right, both = (
        g.sum() ** 2 / (len(g) + penalty) for g in (*np.split(slopes, [at]), slopes)
    )
    return left + right - both


def newton_leaves(penalty):
    return np.array([-g.sum() / (len(g) + penalty) for g in np.split(SLOPES, [1, 3])])


def test_the_dosages_by_hand():
    slopes, cut, leaves, added = (Stop("xgboost", 2, k) for k in (1, 2, 3, 4))
    slopes.says("{:g}, {:g}, {:g} and {:g}".format(*SLOPES))
    first, second, third = (newton_gain(SLOPES, at) for at in (1, 2, 3))
    cut.says(f"G = {SLOPES.sum():g}", f"({SLOPES[1:].sum():g})^2", f"= {first:.2f}")
    cut.says(f"{second:g} and {third:.2f}", f"gains {newton_gain(SLOPES[1:], 2):.2f}")
    assert cuts(cut.fit({"newton.rounds": 1}).learner(1)) == [(0, 15), (0, 30)]
    leaves.says("{:g}, {:g} and {:g}".format(*newton_leaves(0)))
    after = 0.5 + 0.3 * newton_leaves(0)
    added.says("{:g}, {:g} and {:g}".format(*after))
    assert added.predictions(1) == pytest.approx(after[[0, 1, 1, 2]])


def test_lambda_shrinks_and_gamma_prunes():
    shrunk, kept, pruned = (Stop("xgboost", 3, k) for k in (1, 2, 3))
    assert 1 - newton_leaves(1) / newton_leaves(0) == pytest.approx([1 / 2, 1 / 3, 1 / 2])
    assert shrunk.predictions(1) == pytest.approx(0.5 + 0.3 * newton_leaves(1)[[0, 1, 1, 2]])
    shrunk.says("{:g}, {:.2f} and {:g}".format(*newton_leaves(1)))
    shrunk.says(f"{newton_gain(SLOPES, 1, 1):.2f} and {newton_gain(SLOPES[1:], 2, 1):.2f}")
    root, below = newton_gain(SLOPES, 1), newton_gain(SLOPES[1:], 2)
    low, high = (stop.scene.settings["newton"].gamma for stop in (kept, pruned))
    assert root < low < below < high
    kept.says(rf"\gamma = {low:g}", f"{root:.2f} and {below:.2f}")
    assert kept.predictions(1) == pytest.approx(0.5 + 0.3 * newton_leaves(0)[[0, 1, 1, 2]])
    alike = 0.5 - 0.3 * SLOPES.mean()
    pruned.says(rf"\gamma = {high:g}", f"to {alike:g}")
    assert pruned.predictions(1) == pytest.approx([alike] * 4)


def test_newton_boosting_on_moons():
    first, last = Stop("xgboost", 4, 2), Stop("xgboost", 4, 3)
    fit = first.fit()
    y, steps = fit.target(first.points), fit.learner(1).predict(first.X)[0]
    assert y.mean() == 0.5  # So the sum starts at 0.
    for step in np.unique(steps):
        still_to_go = y[steps == step].mean() - expit(step)
        assert np.sign(still_to_go) == np.sign(step)
    error = last.fit().test_errors[last.round - 1]
    last.says(f"{last.round} rounds", f"{error:.1%}")
    assert max(run[-1] for run in last.test_errors()) < 0.08
    xgboost, test = pytest.importorskip("xgboost"), last.scene.data.test
    peer = xgboost.XGBClassifier(max_depth=2, tree_method="exact", base_score=0.5, n_jobs=1)
    peers = 1 - peer.fit(last.X, last.y).score(test.features, test.target)
    assert error == pytest.approx(peers, abs=0.01)


def test_a_document_can_add_noise_to_an_example(tmp_path):
    def read(noise_column):
        data = {"example": "heart", "held_out": 0.3, "noise_column": noise_column}
        document = {"format": "ensemble-explorer", "version": 2, "scenes": [{"data": data}]}
        (path := tmp_path / "noise.ensemble").write_text(json.dumps(document))
        return read_document(path).scene.data

    assert (
        read(True).points.columns == read(True).test.columns == (*read(False).test.columns, NOISE)
    )
    with pytest.raises(InputError, match="noise_column"):
        read("plenty")
