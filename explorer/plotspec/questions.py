"""The split of a node in words, whether it is on numbers, dates or categories."""

import math

import numpy as np

from ensembles.trees.structure import Trees
from explorer.data.points import Points
from explorer.plotspec.digits import MISSING, digits_of
from explorer.plotspec.formatting import short

_MAX_NAMED = 3


def answers(points: Points, tree: Trees, node: int, in_full: bool = False) -> tuple[str, str]:
    """What goes left and what goes right, such as "≤ 2.5 or missing" and "> 2.5"."""
    feature, threshold = int(tree.feature[node]), float(tree.threshold[node])
    if tree.categories_left(node) is not None:
        left, right = _categories(points, tree, node)
        if in_full:
            return _either(left), _either(right)
        left, right = ([*map(short, names)] for names in (left, right))
        if len(left) > _MAX_NAMED:
            left[2:] = [f"{len(left) - 2} more"]
        others = _either(right) if 0 < len(right) < _MAX_NAMED else "other"
        return _either(left), others
    if threshold == math.inf:
        return "known", MISSING
    cut = digits_of(points, feature).threshold(threshold)
    if not tree.saw_missing[node]:
        return f"≤ {cut}", f"> {cut}"
    if tree.missing_left[node]:
        return f"≤ {cut} or {MISSING}", f"> {cut}"
    return f"≤ {cut}", f"> {cut} or {MISSING}"


def question(
    points: Points, tree: Trees, node: int, left: bool = True, in_full: bool = False
) -> str:
    """What holds on one side, such as "age ≤ 54.5". Long names and lists are cut short."""
    name, answer = (
        points.columns[tree.feature[node]].name,
        answers(points, tree, node, in_full)[not left],
    )
    is_comparison = math.isfinite(tree.threshold[node])
    return f"{name if in_full else short(name)} {'' if is_comparison else 'is '}{answer}"


def _either(names: list[str]) -> str:
    """Such as "a, b or c"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _categories(points: Points, tree: Trees, node: int) -> tuple[list[str], list[str]]:
    feature = int(tree.feature[node])
    names = list(points.columns[feature].categories)
    codes = np.arange(len(names), dtype=np.float64)
    if tree.saw_missing[node]:
        names, codes = [*names, MISSING], np.append(codes, np.nan)
    sides = list(zip(names, tree.goes_left(node, codes), strict=True))
    return [name for name, left in sides if left], [name for name, left in sides if not left]
