"""The errors that the window shows on the classic tables, against the published ones."""

import re

from explorer.data.examples.catalog import EXAMPLES


def open_example(user, name, **change):
    user.session.change({"panels": ()})
    user.choose("Examples", EXAMPLES[name].title)
    show(user, **change)


def show(user, **change):
    user.session.change({path.replace("__", "."): value for path, value in change.items()})
    user.settle()
    user.press("End")


def percent(user, kind):
    """As the model on the canvas is headed in Compare."""
    snapshot = user.session.snapshot
    size = snapshot.size(snapshot.fit)
    words = f"{snapshot.fit.headline(size)} {snapshot.fit.footnote(size)}"
    return float(re.search(rf"{kind} error ([\d.]+)%", words)[1])


def test_nested_spheres(user):
    open_example(user, "spheres")
    assert user.position == "Round 400 of 400"
    assert 11.5 <= percent(user, "test") <= 12.5
    user.press("Home", "Right")
    assert 45 <= percent(user, "test") <= 47
    for variant in ("real", "gentle", "logit"):
        show(user, adaboost__variant=variant)
        assert 5.0 <= percent(user, "test") <= 6.1
    for method in ("gradient", "newton"):
        show(user, method=method)
        assert 5.0 <= percent(user, "test") <= 6.1
    show(user, method="tree")
    assert 24 <= percent(user, "test") <= 26


def test_spam(user):
    open_example(user, "spam", method="forest")
    assert 4 <= percent(user, "out-of-bag") <= 5.5
    show(user, method="gradient", data__held_out=1 / 3)
    assert 4 <= percent(user, "test") <= 6


def test_heart(user):
    open_example(user, "heart", method="forest")
    assert user.find("Columns in the model").text() == "13 of 13 columns"
    assert 14 <= percent(user, "out-of-bag") < 22
