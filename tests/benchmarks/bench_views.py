"""A step on a whole table, in the Plane and in the Columns view."""

from itertools import product

from explorer.data.examples.catalog import load_example
from explorer.document.timeline import Cursor
from tests.benchmarks.bench_step import stepping
from tests.benchmarks.harness import Row
from tests.benchmarks.window import shown, window_on

BUDGET = 0.05


def run():
    for method, view in product(("adaboost", "gradient", "newton", "forest"), ("Plane", "Columns")):
        with window_on(
            load_example("spam"), method=method, layers__columns=view == "Columns"
        ) as user:
            user.session.go_to(Cursor(20))
            shown()
            yield Row(f"spam, {method}, {view}: next round", stepping(user, 20), BUDGET, "50 ms")
