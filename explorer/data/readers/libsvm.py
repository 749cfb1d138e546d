"""LIBSVM's format: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from explorer.data.dataset import InputError, Layout
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.cells import Row
from explorer.data.readers.grid import Declared, Grid, check_cells, check_width

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_ROW = re.compile(rf"{_NUMBER}(?:\s+qid:\d+)?(?:\s+\d{{1,9}}:(?:{_NUMBER}|nan|NaN))*+", re.ASCII)
_MORE_LABELS = re.compile(r"^(?:\d+,)++(?=\d+\s+\d+:)")
_PAIR = re.compile(r"\s(\d+):(\S+)")
_TIME_OF_DAY = re.compile(r"\S+\s+\d\d?:[0-5]\d")
_CONTENT = re.compile(r"^[^#\n]+", re.MULTILINE)


def is_libsvm(text: str) -> bool:
    found = (line[0].strip() for line in _CONTENT.finditer(text))
    lines = list(islice(filter(None, found), 10))
    with_pairs = [line for line in lines if ":" in line]
    rows = (_MORE_LABELS.sub("", line) for line in lines)
    return all(map(_ROW.fullmatch, rows)) and not all(map(_TIME_OF_DAY.fullmatch, with_pairs))


def libsvm_grid(text: str, layout: Layout) -> Grid:
    lines = _lines(text)
    indices: set[int] = set()
    for number, line in enumerate(lines, 1):
        if _MORE_LABELS.match(line):
            raise InputError(f"Line {number:,} has several labels, and a row can have only one.")
        if line and not _ROW.fullmatch(line):
            raise InputError(f"Line {number:,} is not a label followed by pairs such as 3:0.5.")
        indices.update(int(index) for index, _ in _PAIR.findall(line))
    first = min(1, *indices)  # scikit-learn counts from 0.
    features = range(first, max(indices) + 1)
    check_width(len(features) + 1)
    check_cells(len(lines), len(features) + 1, "Use fewer rows or features.")

    def rows() -> Iterator[Row]:
        for line in lines:
            row = ["0"] * len(features)
            for index, value in _PAIR.findall(line):
                row[int(index) - first] = value
            yield [line.split(None, 1)[0], *row] if line else []

    declared = (
        Declared("label", role=ColumnRole.TARGET),
        *(Declared(f"feature {index}", ColumnKind.NUMBER) for index in features),
    )
    layout = replace(layout, separator=None, decimal=".", header=False)
    return replace(Grid.of_rows(rows, 0, len(lines), len(declared), layout), declared=declared)


def _lines(text: str) -> list[str]:
    return [line.partition("#")[0].strip() for line in text.split("\n")]
