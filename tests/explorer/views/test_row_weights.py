"""What the window says of rows that weigh nothing, or a great deal."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.arrays import from_arrays
from explorer.data.dataset import InputError
from explorer.data.readers.load import load
from explorer.document import edits
from explorer.document.timeline import Cursor, Phase
from explorer.methods.opening import showing
from explorer.panels import view_model

CLASSES = "x,sample_weight,label\n1,1,a\n2,1,a\n3,2,b\n4,1,b\n5,0,a\n6,0,a\n"


def document(data, **change):
    opened = showing(data)
    change = {"panels": (), **{key.replace("__", "."): value for key, value in change.items()}}
    return opened.with_scene(0, edits.apply_change(opened.scene, change))


def test_a_weightless_row_is_no_mistake(open_window):
    user = open_window(document(load(CLASSES), by_phase=True))
    user.press("Right")
    user.press("Right")
    assert "gets no point wrong" in user.card


def test_a_weightless_row_is_not_set_aside_for_stopping_early(open_window):
    user = open_window(document(load(CLASSES), method="gradient"))
    start = user.card
    user.press("Right")
    assert "starts from" in start
    assert "set aside" not in start + user.card


def test_a_weightless_row_is_not_the_largest_residual(open_window):
    # The best stump cuts at 2.5, and predicts 2 and 11. Only the last row is further off than 1.
    data = load("x,sample_weight,t\n1,1,1.0\n2,1,3.0\n3,1,10.5\n4,1,11.5\n5,0,100.5\n")
    at_loss = Cursor(1, Phase.LOSS)
    user = open_window(document(data, r2__resample=False, r2__depth=1, cursor=at_loss))
    assert user.card.endswith("D = 1.000")


def test_the_sample_of_a_large_table_takes_rows_that_weigh_something():
    n = 60_000
    data, weights = from_arrays(np.arange(2.0 * n).reshape(n, 2), np.arange(n) % 2), np.zeros(n)
    weights[[1, 2]] = 1
    data = replace(data, points=replace(data.points, weights=weights))
    assert view_model.fitted(document(data, method="tree")).fit.rows.tolist() == [1, 2]


def test_weights_whose_sum_would_overflow_are_refused():
    with pytest.raises(InputError, match=r"sample_weight has a weight above 1e\+100"):
        load(CLASSES.replace(",2,", ",1e308,"))
