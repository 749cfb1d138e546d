"""A printed table while it is taken apart: lines, and then rows of plain cells."""

Rows = list[list[str]]
"""One for each line of the text, so that notes can name lines. A rule is an empty row."""


def filled_lines(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def filled_rows(rows: Rows) -> Rows:
    return [row for row in rows if row]


def is_even(rows: Rows) -> bool:
    return len({len(row) for row in rows if row}) == 1
