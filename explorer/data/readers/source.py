"""From a file or pasted text to its grid. The content decides the format, not the extension."""

import codecs
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.data.dataset import MAX_BYTES, InputError, Layout
from explorer.data.readers.arff import arff_grid, is_arff
from explorer.data.readers.delimited import text_grid
from explorer.data.readers.grid import Grid, check_size
from explorer.data.readers.libsvm import is_libsvm, libsvm_grid
from explorer.data.readers.numerals import MARKS
from explorer.data.readers.printed import printed_table

FORMATS = "delimited text, xlsx, xls, ods, ARFF or LIBSVM"

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COMPRESSED_STARTS = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")
_MARKUP = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html)', re.IGNORECASE)
_SPELLED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "point": "."}
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"),
    *("utf-32", "utf-32-be", "utf-32-le"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),  # Windows
    *("big5hkscs", "euc_jis_2004", "gb18030", "iso8859-2", "iso8859-7", "koi8-r", "koi8-u"),
    *("cp850", "cp852", "cp866", "mac-roman"),  # Excel's CSV for MS-DOS and for Macintosh
)
"""Those that are guessed among. A table has so few words that a rare one often wins by chance."""


def open_grid(source: Path | str, layout: Layout) -> Grid:
    layout = _checked(layout)
    if isinstance(source, str):
        check_size(len(source))
        return _from_text(source, replace(layout, encoding=None))
    data = _read(source)
    if data.startswith(_WORKBOOK_STARTS):
        from explorer.data.readers.workbook import workbook_grid

        return workbook_grid(data, layout)
    if data.startswith(_COMPRESSED_STARTS):
        raise InputError(f"{source.name} is compressed: unpack it first.")
    text, encoding = _decode(data, layout.encoding)
    del data
    grid = _from_text(text, replace(layout, encoding=encoding))
    if layout.encoding or codecs.lookup(encoding).name.startswith(("ascii", "utf")):
        return grid
    guess = f"The encoding was guessed as {encoding}; if letters look wrong, set it (--encoding)."
    return replace(grid, notes=(*grid.notes, guess))


def _checked(layout: Layout) -> Layout:
    separator = _SPELLED.get((layout.separator or "").lower(), layout.separator) or None
    decimal = _SPELLED.get((layout.decimal or "").lower(), layout.decimal) or None
    if separator and separator != "  " and (len(separator) > 1 or separator in '"\r\n'):
        raise InputError(
            f"The separator (--separator) must be one character, tab or space, not {separator!r}."
        )
    if decimal and decimal not in MARKS:
        raise InputError(f"The decimal mark (--decimal) must be . or , and not {decimal!r}.")
    return replace(layout, separator=separator, decimal=decimal)


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose a file in it.")
        size = path.stat().st_size
        check_size(size, path.name)
        with path.open("rb") as file:
            data = file.read(size or MAX_BYTES + 1)  # A pipe does not tell its size.
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    check_size(len(data), path.name)
    return data


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    detect = partial(chardet.detect, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    found = encoding or detect(data)["encoding"]
    if found is None:
        raise InputError(
            f"The file is not {FORMATS}. If it is text, set its encoding (--encoding)."
        )
    try:
        return data.decode(found), found
    except LookupError as error:
        raise InputError(f"There is no text encoding (--encoding) named “{found}”.") from error
    except ValueError as error:
        raise InputError(
            f"The file is not {found} text. Set another encoding (--encoding)."
        ) from error


def _from_text(text: str, layout: Layout) -> Grid:
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError("There is nothing to read: the data is empty.")
    if _MARKUP.match(text):
        raise InputError(f"This looks like JSON, XML or a web page. Save the table as {FORMATS}.")
    layout = replace(layout, sheet=None)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_arff(text):
        return arff_grid(text, layout)
    if is_libsvm(text):
        return libsvm_grid(text, layout)
    if layout.separator is None and (printed := printed_table(text)):
        text, notes = printed
        return replace(text_grid(text, replace(layout, separator="\t")), notes=notes)
    return text_grid(text, layout)
