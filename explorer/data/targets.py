"""What a target column asks for: classes or numbers. Files and arrays share these rules."""

from collections.abc import Collection, Sequence
from unicodedata import normalize

import numpy as np

from ensembles.arrays import Floats, Ints
from explorer.data.dataset import InputError
from explorer.data.labels import class_order
from explorer.data.phrases import listed
from explorer.data.points import MAX_CLASSES, Points, Task
from explorer.data.readers.cells import quoted


class TooManyClassesError(InputError):
    pass


def guess_task(values: Collection[float], rows: int) -> Task:
    """From the distinct values of a numeric target: a few whole numbers that recur are classes."""
    if len(values) > MAX_CLASSES or not all(float(value).is_integer() for value in values):
        return Task.REGRESS
    like_codes = set(values) <= {-1, *range(len(values) + 1)} and len(values) < max(rows, 3)
    return Task.CLASSIFY if like_codes or 2 * len(values) <= rows else Task.REGRESS


def task_note(points: Points) -> str:
    name = points.target_name
    if points.task is Task.REGRESS:
        return f"{name} holds numbers to predict, so the task is regression."
    count = len(points.classes)
    return f"{name} holds {count} class{'es' * (count != 1)}, so the task is classification."


def too_many_classes(name: str, numeric: bool) -> TooManyClassesError:
    way = "set the task (--task) to regress" if numeric else "merge the rarer classes"
    return TooManyClassesError(
        f"{name} has more than {MAX_CLASSES} different values, too many to be classes. "
        f"Choose another target (--target), or {way}."
    )


def in_class_order(labels: Sequence[str], codes: Ints) -> tuple[tuple[str, ...], Floats]:
    """The labels that `codes` point to, in order, and each point's place among them."""
    present = np.flatnonzero(np.bincount(codes)).tolist()
    ordered = [present[index] for index in class_order([labels[code] for code in present])]
    indices = np.zeros(len(labels))
    indices[ordered] = np.arange(len(ordered))
    return tuple(labels[code] for code in ordered), indices[codes]


def class_notes(points: Points) -> list[str]:
    """Classes that may be typing mistakes."""
    if points.task is Task.REGRESS:
        return []
    notes = []
    sizes = np.bincount(points.class_index)
    single = [quoted(label) for label, size in zip(points.classes, sizes, strict=True) if size == 1]
    if single and sizes.max() > 2:
        subject = "class {} has" if len(single) == 1 else "classes {} each have"
        notes.append(f"The {subject.format(listed(single))} a single row: a typo, perhaps.")
    alike = look_alikes(points.classes)
    return notes + [f"{group} look alike but are separate classes." for group in alike]


def look_alikes(labels: Sequence[str]) -> list[str]:
    """Each group of labels that differ only in letter case or the like, as a phrase."""
    spellings: dict[str, list[str]] = {}
    for label in labels:
        key = normalize("NFKC", label).casefold().rstrip(".")
        spellings.setdefault(key, []).append(quoted(label))
    return [listed(group) for group in spellings.values() if len(group) > 1]
