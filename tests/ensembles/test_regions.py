from fractions import Fraction

import numpy as np
import pytest

from ensembles import AdaBoostClassifier, RandomForestClassifier
from ensembles.fractions import exact_weights
from ensembles.trees.regions import UNDECIDED, _first_above, _pixel_axis, shade


@pytest.mark.parametrize("seed", range(20))
def test_every_pixel_has_the_tally_at_its_centre(seed):
    rng = np.random.default_rng(seed)
    classes, features = rng.integers(2, 5), rng.integers(1, 3)
    X, y = rng.integers(0, 30, (60, features)), np.arange(60) % classes
    model = (RandomForestClassifier(n_estimators=6) if seed % 2 else AdaBoostClassifier()).fit(X, y)
    trees, votes = model.trees_, model.estimator_weights_
    (x0, y0), (width, height) = rng.uniform(-3, 12, 2), rng.integers(1, 50, 2).tolist()
    region = shade(model.ensemble_, (x0, x0 + 20), (y0, y0 + 20), (width, height))

    xs, ys = (low + 20 * (np.arange(n) + 0.5) / n for low, n in ((x0, width), (y0, height)))
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)[:, :features]
    tally = trees.tally(centres, votes, classes)
    lead = np.diff(np.sort(tally)[:, -2:]).ravel() / votes.sum()

    def by_pixel(cells):
        return cells.repeat(np.diff(region.y.pixels), 0).repeat(np.diff(region.x.pixels), 1).ravel()

    assert by_pixel(region.lead) == pytest.approx(lead, abs=1e-12)
    assert np.array_equal(
        by_pixel(region.winner), np.where(lead > 1e-12, tally.argmax(1), UNDECIDED)
    )


@pytest.mark.parametrize(
    ("low", "high"), [(-1e308, 1.7e308), (0, 1e-322), (1, 1 + 1e-15), (0.1, 0.7)]
)
def test_a_threshold_finds_its_pixel_in_a_view_of_any_size(low, high):
    centres = _pixel_axis(low, high, 300).centres
    for threshold in (*centres, *np.nextafter(centres, -np.inf), low, high):
        expected = np.searchsorted(centres, threshold, side="right")
        assert _first_above(centres, 0, 300, threshold) == expected
        assert _first_above(centres, 40, 200, threshold) == np.clip(expected, 40, 200)


def test_the_boundary_lies_on_the_thresholds():
    model = AdaBoostClassifier(max_depth=2).fit([(0, 0), (2, 0), (0, 4), (2, 4)], [0, 0, 0, 1])
    region = shade(model.ensemble_, (-1, 3), (-1, 5), (37, 23))
    ends = region.boundary()
    segments = np.column_stack([region.x.edges[ends[:, ::2]], region.y.edges[ends[:, 1::2]]])
    assert sorted(segments.tolist()) == [[1, 1, 2, 5], [1, 3, 2, 2]]


def test_exact_weights_for_three_classes():
    # x = 1…6 with labels 0, 0, 0, 1, 1, 2: the first stump misses the last point.
    first, second = np.arange(6) == 5, np.isin(np.arange(6), (3, 4))
    start, after, _ = exact_weights([first, second], 6, 3)
    assert (start.total(first), after.total(second)) == (Fraction(1, 6), Fraction(2, 15))
    assert after[5] == Fraction(2, 3)


def test_exact_weights_end_before_they_could_overflow():
    mistakes = np.random.default_rng(0).random((200, 97)) < 0.3
    history, weights = exact_weights(mistakes, 97, 2), np.full(97, Fraction(1, 97))
    assert 2 < len(history) < 200
    for exact, wrong in zip(history, mistakes, strict=False):
        assert [exact[i] for i in range(97)] == weights.tolist()
        error = weights[wrong].sum()
        weights = np.where(wrong, weights / (2 * error), weights / (2 - 2 * error))
