"""Which cells stand for a missing value."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from explorer.data.dataset import Layout
from explorer.data.readers.cells import is_missing, text_of
from explorer.data.readers.numerals import plain_number


@dataclass(frozen=True)
class MissingValues:
    texts: frozenset[str]
    """What the user has said is missing."""
    usual: bool
    """Whether NA, ? and the like are missing too."""
    categories: frozenset[str]
    """The values that the file lists, among which NA may be one."""

    @classmethod
    def of(cls, layout: Layout, categories: Iterable[str] = ()) -> Self:
        texts = frozenset(map(text_of, (layout.missing or "").split(","))) - {""}
        return cls(texts, layout.missing is None, frozenset(categories))

    def __contains__(self, text: str) -> bool:
        if not text or text in self.texts:
            return True
        return self.usual and text not in self.categories and is_missing(text)

    @property
    def numbers(self) -> list[float]:
        """Such as -999, which is missing however it is written."""
        return [value for text in self.texts if (value := plain_number(text)) is not None]
