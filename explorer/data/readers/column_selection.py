"""Which columns become the features, target, weights and names, where the user has not said."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ensembles.arrays import MAX_CATEGORIES
from explorer.data.dataset import Columns, InputError
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.phrases import listed
from explorer.data.points import MAX_CLASSES, Task
from explorer.data.readers import vocabulary
from explorer.data.readers.cells import Kind, kind_of, quoted, text_of
from explorer.data.readers.column_values import TooManyCategoriesError
from explorer.data.readers.numerals import fraction
from explorer.data.readers.sheet_columns import name_column, weight_column
from explorer.data.readers.table import ParsedTable, TableColumn
from explorer.data.readers.target_guess import holds_classes, ranked_targets, task_of
from explorer.data.readers.unusable import Unusable, left_out_notes, why_unusable

WEIGHTS_NAME = "sample_weight"
NAMES_NAME = "point_name"
"""What exported points call their weights and their names."""
_TARGET_KINDS = {Task.CLASSIFY: ColumnKind.CATEGORY, Task.REGRESS: ColumnKind.NUMBER}
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


@dataclass(frozen=True)
class ColumnSelection:
    features: tuple[TableColumn, ...]
    target: TableColumn
    """Its kind is category for classification, and number for regression."""
    weights: TableColumn | None
    names: TableColumn | None
    is_all: bool
    """Whether the features are all the usable columns, rather than ones that were named."""
    left_out: dict[TableColumn, Unusable]
    """If so, the columns that are not usable."""
    columns: Columns
    """The same choice, with nothing left to guess."""


class ColumnChooser:
    """Makes selections from one table, with some of its columns read as other kinds."""

    def __init__(self, table: ParsedTable, kinds: Sequence[tuple[str, ColumnKind]] = ()) -> None:
        self._table, self.columns = table, list(table.columns)
        self._index = {column.name: column.index for column in table.columns}
        for name, kind in kinds:
            column = self._find(name)
            self.columns[column.index] = replace(column, kind=kind)
        self._kinds = tuple({self._find(name).name: kind for name, kind in kinds}.items())
        self.unusable = {c: reason for c in self.columns if (reason := why_unusable(c, table))}

    def choose(self, asked: Columns, usual: Columns) -> ColumnSelection:
        """Fill in what was not asked for: from `usual`, from the file, or else by guessing."""
        x, y, target, weights, names = (
            self._find(name) if name else None
            for name in (asked.x, asked.y, asked.target, asked.weights, asked.names)
        )
        named = self._find_all(asked.features)
        if asked.weights is None:
            weights = self._guess_weights({x, y, target, names, *named})
        if asked.names is None:
            names = self._guess_names({x, y, target, weights, *named})
        _check_distinct(x, y, target, weights, names, named)
        if target is None:
            likely = self._likely_targets(asked.task, {weights, names})
            taken, upward = {x, y, weights, names, *named}, None if y in named else y
            target = self._guess_target(likely, taken, upward, asked.task, usual)
        task = Task(asked.task or task_of(target))
        y = None if y is target else y
        free = [c for c in self.columns if c not in (target, weights, names)]
        wanted = asked.features
        if wanted is None and (asked.x or asked.y):
            wants_two = task is Task.CLASSIFY and not (asked.target or asked.y)
            x, y = self._complete(x, y, wants_two, free, usual)
        elif wanted is None:
            x, y, *_ = [*self._usual_view(usual, free), None, None]
            wanted = usual.features or (None if x else "all")
        view = [column for column in (x, y) if column]
        features, left_out = self._features(wanted, view, free)
        _check_features(features, view, target, left_out)
        target = replace(target, kind=_TARGET_KINDS[task])
        weights = weights and replace(weights, kind=ColumnKind.NUMBER)
        for column in filter(None, (*features, target, weights)):
            self._check_numeric(column)
        columns = Columns(
            x.name if x else None,
            y.name if y else None,
            target.name,
            task,
            features=tuple(column.name for column in features),
            weights=weights.name if weights else asked.weights,
            names=names.name if names else asked.names,
            kinds=self._kinds,
        )
        is_all = wanted == "all"
        return ColumnSelection(tuple(features), target, weights, names, is_all, left_out, columns)

    def _guess_weights(self, taken: set[TableColumn | None]) -> TableColumn | None:
        exported = [c for c in self.columns if c.name == WEIGHTS_NAME and c.numeric]
        options = (*self._declared(ColumnRole.WEIGHT), *exported, weight_column(self.columns))
        return next((column for column in options if column and column not in taken), None)

    def _guess_names(self, taken: set[TableColumn | None]) -> TableColumn | None:
        exported = [column for column in self.columns if column.name == NAMES_NAME]
        options = (*exported, name_column(self.columns, self.unusable))
        return next((column for column in options if column and column not in taken), None)

    def _features(
        self,
        wanted: tuple[str, ...] | str | None,
        view: list[TableColumn],
        free: list[TableColumn],
    ) -> tuple[list[TableColumn], dict[TableColumn, Unusable]]:
        """The features among the `free` columns and, if all were wanted, why any is left out."""
        if wanted is None:
            return view, {}
        if wanted != "all":
            return [column for column in self._find_all(wanted) if column in free], {}
        usable = [column for column in free if column not in self.unusable or column in view]
        features = usable or self._last_resort(free)
        used = set(features)
        return features, {column: self.unusable[column] for column in free if column not in used}

    def _find(self, wanted: str) -> TableColumn:
        if wanted in self._index:
            return self.columns[self._index[wanted]]
        spellings: tuple[Callable[[str], str], ...] = (lambda n: text_of(n).casefold(), _bare)
        for spelling in spellings:
            found = [c for c in self.columns if spelling(c.name) == spelling(wanted) != ""]
            if len(found) == 1:
                return found[0]
        if re.fullmatch(r"\s*\d{1,9}\s*", wanted) and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        names = listed([quoted(column.name) for column in self.columns], shown=40)
        raise InputError(
            f"There is no column {quoted(wanted)}. Give a number from 1 to {len(self.columns)}, "
            f"or one of {names}."
        )

    def _find_all(self, names: tuple[str, ...] | str | None) -> list[TableColumn]:
        return list(dict.fromkeys(map(self._find, names))) if isinstance(names, tuple) else []

    def _declared(self, role: ColumnRole) -> list[TableColumn]:
        return [column for column in self.columns if column.role is role]

    def _usual_view(self, usual: Columns, free: Sequence[TableColumn]) -> list[TableColumn]:
        return [c for name in (usual.x, usual.y) if name and (c := self._find(name)) in free]

    def _guess_target(
        self,
        likely: Sequence[TableColumn],
        taken: set[TableColumn | None],
        y: TableColumn | None,
        task: Task | None,
        usual: Columns,
    ) -> TableColumn:
        """`y` is the target in regression, which it is unless another column holds classes."""
        if y and task is Task.REGRESS:
            return y
        stated = [self._find(usual.target)] if usual.target else self._declared(ColumnRole.TARGET)
        ranked = [c for c in (*stated, *likely) if c not in taken]
        if task is Task.REGRESS:
            numeric = [column for column in ranked if column.numeric]
            fitting = sorted(numeric, key=lambda c: not (task_of(c) is task or _is_named_target(c)))
        elif task is Task.CLASSIFY:
            # Asked to classify, even a few numbers such as 3.1 and 3.10 are labels.
            fitting = [c for c in ranked[:1] if len(c.present) <= MAX_CLASSES]
            fitting += filter(holds_classes, ranked)
        else:
            fitting = [c for c in ranked if holds_classes(c) and task_of(c) is Task.CLASSIFY]
            fitting = fitting if y else []
        others = [c for c in reversed(self.columns) if c.present and c not in taken]
        for guess in (*fitting, y, *ranked, *others):
            if guess:
                return guess
        raise InputError(
            "No column is left to be the target. Choose one (--target), or if the table has more "
            "columns, set the separator (--separator)."
        )

    def _likely_targets(
        self, task: Task | None, aside: set[TableColumn | None]
    ) -> list[TableColumn]:
        filled = [column for column in self.columns if column.present and column not in aside]
        options = [c for c in filled if c not in self.unusable or self._may_be_target(c, filled)]
        options = [column for column in options if column.numeric or task is not Task.REGRESS]
        ends_with_names = bool(filled) and (
            self.unusable.get(filled[-1]) is Unusable.TEXT
            and not vocabulary.is_called(filled[-1].name, vocabulary.REMARK_NAME)
        )
        return ranked_targets(options, ends_with_names)

    def _may_be_target(self, column: TableColumn, filled: Sequence[TableColumn]) -> bool:
        """A column that is no feature may still hold a single class, or a class for each row."""
        if self.unusable[column] in (Unusable.DECLARED, Unusable.SPLIT):
            return False
        if column is not filled[-1] or self.unusable[column] is Unusable.ID:
            return _is_named_target(column)
        is_flag = column.present.keys() <= {"0", "1"}  # The sample may lack a rare class.
        is_needed = sum(other not in self.unusable for other in filled) < 2
        return is_flag or is_needed or column.name == "y" or _is_named_target(column)

    def _complete(
        self,
        x: TableColumn | None,
        y: TableColumn | None,
        wants_two: bool,
        free: Sequence[TableColumn],
        usual: Columns,
    ) -> tuple[TableColumn | None, TableColumn | None]:
        """The plane of which only part was named. Numbers come first, and amounts before codes."""
        usable = [c for c in free if c not in self.unusable]
        usable.sort(key=lambda c: (not c.numeric, len(c.present) <= 3 < len(c.cells) / 3))
        options = [c for c in (*self._usual_view(usual, free), *usable) if c not in (x, y)]
        if x is None:
            return next(
                iter(options or self._last_resort([c for c in free if c is not y])), None
            ), y
        return x, y or next((c for c in options if wants_two and c.numeric), None)

    def _last_resort(self, free: Sequence[TableColumn]) -> list[TableColumn]:
        """With nothing else to learn from, row numbers may be a time, and a constant may vary."""
        ids = [c for c in free if c.numeric and self.unusable.get(c) is Unusable.ID]
        constants = [c for c in free if self.unusable.get(c) is Unusable.CONSTANT]
        return [*ids, *constants][:1]

    def _check_numeric(self, column: TableColumn) -> None:
        """Refuse to read as numbers a column that was found to hold text."""
        if not column.numeric or self._table.columns[column.index].numeric:
            return
        words = [text for text in column.present if kind_of(text) is Kind.WORD]
        words = [text for text in words if fraction(text) is None]
        if 2 * sum(map(column.present.__getitem__, words)) > column.present.total():
            names = listed([quoted(c.name) for c in self._table.columns if c.numeric], shown=12)
            raise InputError(
                f"{column.name} holds text such as {quoted(words[0])}, where numbers are needed. "
                f"Columns with numbers: {names or 'none'}."
            )


def _is_named_target(column: TableColumn) -> bool:
    is_named = vocabulary.is_called(column.name, vocabulary.TARGET_NAME)
    return is_named or column.role is ColumnRole.TARGET


def _bare(name: str) -> str:
    """Without case, spaces and underscores; x₁ can be typed as x1."""
    return re.sub(r"[\s_]", "", text_of(name).casefold()).translate(_PLAIN_DIGITS)


def _check_distinct(
    x: TableColumn | None,
    y: TableColumn | None,
    target: TableColumn | None,
    weights: TableColumn | None,
    names: TableColumn | None,
    features: Sequence[TableColumn],
) -> None:
    given = [column for column in (x, y, target) if column]
    if len(set(given)) < len(given):
        raise InputError("x, y and the target must be different columns.")
    if target and target in features:
        raise InputError(f"{target.name} is the target, so it cannot be a feature too.")
    if weights and weights in (*given, *features):
        raise InputError(f"{weights.name} holds the weights, so it cannot have another role too.")
    if names and names in (*given, *features, weights):
        raise InputError(f"{names.name} holds the names, so it cannot have another role too.")


def _check_features(
    features: Sequence[TableColumn],
    view: Sequence[TableColumn],
    target: TableColumn,
    left_out: dict[TableColumn, Unusable],
) -> None:
    if not features:
        problem = f"No column is a feature, with {target.name} as the target."
        advice = "Choose at least one (--features), or check the separator (--separator)."
        raise InputError(" ".join([problem, *left_out_notes(left_out), advice]))
    for column in features:
        if column.kind is ColumnKind.CATEGORY and len(column.present) > MAX_CATEGORIES:
            raise TooManyCategoriesError(column)
    for column in view:
        if column not in features:
            raise InputError(f"{column.name} is on an axis, so it must be among the features.")
