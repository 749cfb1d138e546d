"""What a column of a table holds, and what it is used for."""

from enum import StrEnum, auto

from explorer.data.points import ColumnKind

__all__ = ["ColumnKind", "ColumnRole"]


class ColumnRole(StrEnum):
    FEATURE = auto()
    TARGET = auto()
    WEIGHT = auto()
    NAME = auto()
    IGNORE = auto()
