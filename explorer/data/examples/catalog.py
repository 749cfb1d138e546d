"""The datasets that come with the app."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.assets import asset_path
from explorer.data.dataset import MAX_ROWS, Columns, Dataset, InputError, Recipe
from explorer.data.examples import generators
from explorer.data.examples.generators import SIGNS, NoisyCurve, Pattern, Source
from explorer.data.noise import NOISE, add_noise
from explorer.data.points import Points, Task

_GUESSED = Columns()


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    task: Task
    summary: str
    content: Points | Source | Columns
    """Fixed points, what to draw them from, or the usual columns of assets/data/<name>.csv."""
    recipe: Recipe | None = None
    """The default recipe, if the points are generated."""
    credit: str = ""

    @property
    def by_hand(self) -> bool:
        """Small enough to follow on paper."""
        return isinstance(self.content, Points)

    @property
    def is_planar(self) -> bool:
        """Known to have one or two features, so that it opens without a fit to choose its axes."""
        return isinstance(self.content, Points | Pattern | NoisyCurve)


def _fixed(name: str, title: str, summary: str, points: Points) -> Example:
    return Example(name, title, points.task, summary, points)


def _drawn(recipe: Recipe, title: str, summary: str, source: Source) -> Example:
    return Example(recipe.name, title, source.task, summary, source, recipe)


def _table(name: str, title: str, summary: str, columns: Columns, credit: str) -> Example:
    return Example(name, title, columns.task or Task.CLASSIFY, summary, columns, credit=credit)


_MENU = (
    _fixed(
        "ten-points",
        "Ten points",
        "Three stumps, each wrong on three points, together get all ten right.",
        Points.of(
            [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)],
            [0] * 5 + [1] * 5,
            SIGNS,
        ),
    ),
    _fixed(
        "line-ten",
        "Ten points on a line",
        "One feature and three rounds that can be checked on paper.",
        Points.of(np.arange(10), [0, 0, 0, 1, 1, 1, 0, 0, 0, 1], SIGNS),
    ),
    _drawn(
        Recipe("blobs", 200, 0.9),
        "Blobs",
        "Two clouds overlap. One tree follows every stray point; a vote does not.",
        Pattern(generators.blobs),
    ),
    _drawn(
        Recipe("moons", 200, 0.2, flipped=0.1),
        "Moons",
        "With one label in ten flipped, each ensemble beats a single tree.",
        Pattern(generators.moons),
    ),
    _drawn(
        Recipe("circles", 200, 0.1),
        "Circles",
        "One ring inside another; the best stump is often a constant.",
        Pattern(generators.circles),
    ),
    _drawn(
        Recipe("xor", 200, 0.0),
        "XOR",
        "Opposite corners share a class: beyond any sum of stumps, easy at depth 2.",
        Pattern(generators.xor),
    ),
    _drawn(
        Recipe("spirals", 100, 0.02, seed=8),
        "Spirals",
        "Test error goes on falling after the last training mistake is gone.",
        Pattern(generators.spirals),
    ),
    _drawn(
        Recipe("diagonal", 200, 0.0),
        "Diagonal",
        "A slanted boundary that stumps approach as a staircase.",
        Pattern(generators.diagonal),
    ),
    _drawn(
        Recipe("vertical", 100, 0.0, flipped=0.2),
        "Vertical boundary",
        "One stump is the right answer; later rounds only chase the flipped labels.",
        Pattern(generators.vertical),
    ),
    _drawn(
        Recipe("three-blobs", 200, 0.9),
        "Three blobs",
        "Three classes, where the class with the most votes wins.",
        Pattern(generators.three_blobs, ("A", "B", "C")),
    ),
    _drawn(
        Recipe("spheres", 2000, 0.0, seed=1),
        "Nested spheres",
        "Ten features, where 400 stumps beat a large tree. After Hastie and others.",
        generators.NestedSpheres(),
    ),
    _table(
        "penguins",
        "Palmer penguins",
        "Three species of penguin, told apart by bill and flipper.",
        Columns("bill_length_mm", "flipper_length_mm", "species", Task.CLASSIFY),
        "Kristen Gorman and the Palmer Station LTER (CC0)",
    ),
    _table(
        "wine",
        "Wine",
        "Thirteen chemical measurements of wines from three cultivars.",
        Columns("alcohol", "flavanoids", "cultivar", Task.CLASSIFY),
        "M. Forina and others, UCI Machine Learning Repository (CC BY 4.0)",
    ),
    _table(
        "breast-cancer",
        "Breast cancer",
        "Thirty measurements of cell nuclei from benign and malignant tumours.",
        Columns("mean radius", "mean texture", "diagnosis", Task.CLASSIFY),
        "Wolberg, Street and Mangasarian, UCI Machine Learning Repository (CC BY 4.0)",
    ),
    _table(
        "heart",
        "Heart disease",
        "Thirteen findings on 303 patients, with categories and a few gaps.",
        Columns(target="disease", task=Task.CLASSIFY, features="all"),
        "Janosi, Steinbrunn, Pfisterer and Detrano, UCI Machine Learning Repository (CC BY 4.0)",
    ),
    _table(
        "spam",
        "Spam",
        "4,601 emails, by 57 counts of words, characters and capitals.",
        Columns(target="spam", task=Task.CLASSIFY, features="all"),
        "Hopkins, Reeber, Forman and Suermondt, UCI Machine Learning Repository (CC BY 4.0)",
    ),
    _drawn(
        Recipe("wave", 60, 0.2, seed=4),
        "Wave",
        "A smooth curve that takes many small trees to follow.",
        NoisyCurve(generators.wave, width=6.0),
    ),
    _fixed(
        "r2-by-hand",
        "Ten points by hand",
        "AdaBoost.R2 on paper, with three stumps and no resampling.",
        Points.of(np.arange(1, 11), [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]),
    ),
    _fixed(
        "rents",
        "Five rents",
        "Gradient boosting on paper, after Parr and Howard.",
        Points.of([750, 800, 850, 900, 950], [1160, 1200, 1280, 1450, 2000], (), ("area",), "rent"),
    ),
    _fixed(
        "dosage",
        "Four dosages",
        "XGBoost's gains, λ and γ on paper, after StatQuest.",
        Points.of([10, 20, 25, 35], [-10, 7, 8, -7], (), ("dosage",), "effect"),
    ),
    _drawn(
        Recipe("step", 60, 0.3),
        "Step",
        "Three levels, which one tree of depth 2 fits about as well as an ensemble.",
        NoisyCurve(generators.steps),
    ),
    _drawn(
        Recipe("outliers", 40, 0.2),
        "Line with outliers",
        "A straight line and three wild points, which boosting chases.",
        NoisyCurve(generators.line, outliers=((0.2, 4.0), (0.5, 6.0), (0.8, -5.0))),
    ),
    _drawn(
        Recipe("fan", 100, 0.6),
        "Growing noise",
        "The noise grows with x, so the weight gathers on the right.",
        NoisyCurve(generators.line, spread=lambda x: x / 5),
    ),
    _drawn(
        Recipe("friedman", 500, 1.0),
        "Friedman's ten features",
        "Five features matter, two of them only together, and five are noise.",
        generators.Friedman1(),
    ),
    _table(
        "engel",
        "Engel's food budgets",
        "What 235 Belgian households spent on food, against their income.",
        Columns("income", None, "food expenditure", Task.REGRESS),
        "Ernst Engel, 1857 (public domain)",
    ),
    _table(
        "nile",
        "Flow of the Nile",
        "A century of yearly flow at Aswan. Stumps find the drop after 1898.",
        Columns("year", None, "volume", Task.REGRESS),
        "Measured at Aswan; from G. W. Cobb, 1978 (public domain)",
    ),
)

EXAMPLES = {example.name: example for example in _MENU}


def load_example(name: str, columns: Columns = _GUESSED) -> Dataset:
    """The example of that name; `columns` chooses among those of a real dataset."""
    if name not in EXAMPLES:
        raise InputError(f"There is no example “{name[:80]}”. Choose from: {', '.join(EXAMPLES)}.")
    example = EXAMPLES[name]
    if isinstance(example.content, Columns):
        return _read(example, example.content, columns)
    if columns not in (_GUESSED, Columns(task=example.task)):
        raise InputError(f"The example “{name}” has no columns or task to choose.")
    if isinstance(example.content, Points):
        return Dataset(example.title, example.content)
    assert example.recipe
    return generate(example.recipe)


def generate(recipe: Recipe) -> Dataset:
    """Training points, fresh test points and, for regression, the true curve."""
    example = EXAMPLES.get(recipe.name)
    if example is None or not isinstance(example.content, Source):
        raise InputError(f"“{recipe.name[:80]}” is not a generated example.")
    _check(recipe)
    source = example.content
    training, test = source.training(recipe), source.test(recipe)
    return Dataset(example.title, training, test, truth=source.truth(), recipe=recipe)


def generate_like(recipe: Recipe, model: Points) -> Dataset:
    """As `generate`, with the columns of `model`, in use or spare as they are there."""
    data = generate(recipe)
    assert data.test is not None
    points, test = _like(data.points, model, test=False), _like(data.test, model, test=True)
    return replace(data, points=points, test=test)


def _like(drawn: Points, model: Points, *, test: bool) -> Points:
    if NOISE in model.all_columns:
        drawn = add_noise(drawn, test=test)
    # A document may have given the columns other names, and then they count by position.
    place_of = {column: place for place, column in enumerate(drawn.columns)}
    places = [place_of.get(column, k) for k, column in enumerate(model.all_columns)]
    return drawn.keeping(places).using(model.places)


def _check(recipe: Recipe) -> None:
    if not 1 <= recipe.size <= MAX_ROWS:
        raise InputError(f"The size must be from 1 to {MAX_ROWS:,}, not {recipe.size:,}.")
    if not 0 <= recipe.noise <= 1e6:
        raise InputError(f"The noise must be from 0 to 1,000,000, not {recipe.noise}.")
    if not 0 <= recipe.flipped <= 1:
        raise InputError(f"The flipped share must be from 0 to 1, not {recipe.flipped}.")
    if recipe.seed < 0:
        raise InputError(f"The seed must be 0 or more, not {recipe.seed}.")


def _read(example: Example, usual: Columns, asked: Columns) -> Dataset:
    """The usable columns that were not asked for are spare."""
    from explorer.data.readers.load import load

    path = asset_path("data", f"{example.name}.csv")
    dataset = load(path, asked, usual=usual)
    assert dataset.origin
    points, origin = dataset.points, replace(dataset.origin, example=example.name)
    if len(points.columns) + 1 < origin.column_count:
        every = load(path, replace(origin.columns, features="all")).points
        rest = every.using([k for k, c in enumerate(every.columns) if c in points.columns])
        points = replace(points, spare=rest.spare, spare_columns=rest.spare_columns)
    return replace(
        dataset, title=example.title, points=points, origin=origin, credit=example.credit
    )
