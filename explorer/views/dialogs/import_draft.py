"""The choice of columns while the import dialog is open, which need not be a valid one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from explorer.data.dataset import Columns, InputError
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.points import Points, Task
from explorer.data.readers.column_selection import ColumnChooser
from explorer.data.readers.load import Preview
from explorer.data.readers.table import TableColumn
from explorer.data.readers.target_guess import task_of

FOR_ONE_COLUMN = ColumnRole.TARGET, ColumnRole.WEIGHT, ColumnRole.NAME
_GUESSED = Columns()


class Draft:
    """A kind and a role for each column. One is the target, and one may hold weights or names."""

    def __init__(self, preview: Preview, start: Columns) -> None:
        self._preview, self._view = preview, (start.x, start.y)
        self._kinds = {name: kind for name, kind in start.kinds if name in preview.names}
        self._chooser = ColumnChooser(preview.table, tuple(self._kinds.items()))
        self.asked_task = start.task
        self.roles = [self._usual_role(column) for column in self.columns]
        self.roles[-1] = ColumnRole.TARGET
        with suppress(InputError):
            self._start_from(start)

    @property
    def columns(self) -> Sequence[TableColumn]:
        return self._chooser.columns

    @property
    def target(self) -> TableColumn:
        return self.columns[self.roles.index(ColumnRole.TARGET)]

    @property
    def task(self) -> Task:
        return self.asked_task or task_of(self.target)

    @property
    def features(self) -> list[TableColumn]:
        return self._having(ColumnRole.FEATURE)

    @property
    def chosen(self) -> Columns:
        names = tuple(column.name for column in self.features)
        free = self._having(ColumnRole.FEATURE, ColumnRole.IGNORE)
        usable = tuple(column.name for column in free if not self.why_unusable(column))
        view = [name for name in self._view if name in names]
        x, y, *_ = *view, None, None
        return Columns(
            x,
            y,
            self.target.name,
            self.asked_task,
            features="all" if names and names == usable else names,
            weights=next((column.name for column in self._having(ColumnRole.WEIGHT)), ""),
            names=next((column.name for column in self._having(ColumnRole.NAME)), ""),
            kinds=tuple(self._kinds.items()),
        )

    def why_unusable(self, column: TableColumn) -> str:
        return self._chooser.unusable.get(column, "")

    def kind_of(self, column: TableColumn) -> ColumnKind:
        if self.roles[column.index] is ColumnRole.WEIGHT:
            return ColumnKind.NUMBER
        if self.roles[column.index] is not ColumnRole.TARGET:
            return column.kind
        return ColumnKind.CATEGORY if self.task is Task.CLASSIFY else ColumnKind.NUMBER

    def set_kind(self, indices: Sequence[int], kind: ColumnKind) -> None:
        """Of the target, the kind is the task."""
        for index in indices:
            if self.roles[index] is ColumnRole.TARGET:
                self.asked_task = Task.CLASSIFY if kind is ColumnKind.CATEGORY else Task.REGRESS
            else:
                self._kinds[self.columns[index].name] = kind
        self._chooser = ColumnChooser(self._preview.table, tuple(self._kinds.items()))

    def set_role(self, indices: Sequence[int], role: ColumnRole) -> None:
        """The target keeps its role until another column takes it."""
        for index in indices:
            if self.roles[index] is ColumnRole.TARGET:
                continue
            if role in FOR_ONE_COLUMN:
                for column in self._having(role):
                    self.roles[column.index] = self._usual_role(column)
            if role is ColumnRole.TARGET:
                self.asked_task = None
            self.roles[index] = role

    def use_all(self) -> None:
        usable = [c for c in self._having(ColumnRole.IGNORE) if not self.why_unusable(c)]
        self.set_role([column.index for column in usable], ColumnRole.FEATURE)

    def use_none(self) -> None:
        self.set_role([column.index for column in self.features], ColumnRole.IGNORE)

    def points(self, current: int) -> Points:
        """The sample in one or two features, among them the column `current` if that is one."""
        choice = self._chooser.choose(self.chosen, _GUESSED)

        def rank(column: TableColumn) -> tuple[bool, ...]:
            is_amount = column.numeric and len(column.present) > 3
            return column.index != current, column.name not in self._view, not is_amount

        shown = sorted(choice.features, key=rank)[: 2 if self.task is Task.CLASSIFY else 1]
        shown.sort(key=lambda column: column.index)
        return self._preview.points(replace(choice, features=tuple(shown)))

    def _having(self, *roles: ColumnRole) -> list[TableColumn]:
        return [column for column in self.columns if self.roles[column.index] in roles]

    def _usual_role(self, column: TableColumn) -> ColumnRole:
        return ColumnRole.IGNORE if self.why_unusable(column) else ColumnRole.FEATURE

    def _start_from(self, start: Columns) -> None:
        if isinstance(start.features, tuple):
            known = set(self._preview.names)
            features = tuple(name for name in start.features if name in known)
            x, y = (name if name in features else None for name in self._view)
            start = replace(start, x=x, y=y, features=features)
        choice = self._chooser.choose(start, _GUESSED)
        self.roles = [ColumnRole.IGNORE] * len(self.columns)
        for column in choice.features:
            self.roles[column.index] = ColumnRole.FEATURE
        if choice.weights:
            self.roles[choice.weights.index] = ColumnRole.WEIGHT
        if choice.names:
            self.roles[choice.names.index] = ColumnRole.NAME
        self.roles[choice.target.index] = ColumnRole.TARGET
