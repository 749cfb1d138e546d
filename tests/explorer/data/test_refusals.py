import gzip

import pytest

from explorer.data.dataset import MAX_BYTES, InputError, Layout
from explorer.data.readers import gather
from explorer.data.readers.load import load

ROWS = "1.5,2,p\n2.5,3,q\n"
TABLE = "a,b,k\n" + ROWS
ARFF = "@relation r\n@attribute a real\n@attribute b real\n@data\n"

BAD = {
    "empty": " \n",
    "header but no rows": "a,b,k\n",
    "two or more columns": "a\n1\n2\n",
    "JSON": '{"a": [1, 2]}',
    "quote opens in line 4": TABLE + '3,4,"p\n' + ROWS,
    "has 2 names, but most rows have 3 cells": "a,b\n1,5,2\n1,7,3\n2,5,4\n",
    "more than 10 different values": "a,class\n"
    + "".join(f"{i}.5,c{i % 30}\n" for i in range(300)),
    "Line 12 is not a label followed by pairs": "1 1:2 2:3\n" * 11 + "1 2\n",
    "names attribute 2, but the last is 1": ARFF + "{0 1, 2 2}\n",
    "20,000,000 cells": "1 1:2 1999:3\n" * 11_000,
    "quote opens in line 3": 'a,b\np,q\np,"r\n' + "p,q\n" * 3,
    "declares 2 attributes": ARFF + ROWS,
    "more than 2,000 columns": "1," * 2000 + "1\n",
    "more than 1,000,000 rows": "1,2\n" * 1_200_000,
    "too long": "1," * 3_000_000,
}


@pytest.mark.parametrize("message", BAD)
def test_the_message_names_the_cause(message):
    with pytest.raises(InputError, match=message):
        load(BAD[message])


@pytest.mark.parametrize(
    ("data", "layout", "message"),
    [
        (b"", Layout(), "empty"),
        (gzip.compress(TABLE.encode(), mtime=0), Layout(), "unpack it"),
        (b"PK\x03\x04 and no more", Layout(), "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", Layout(), "damaged"),
        (b"a,b\n1,\xe9\n", Layout(encoding="utf-8"), "not utf-8 text.*--encoding"),
        (b"a,b\n1,2\n", Layout(encoding="klingon"), "no text encoding"),
        (b"a,b\n1,2\n", Layout(separator="::"), "--separator"),
        (b"a,b\n1,2\n", Layout(decimal=";"), "--decimal"),
    ],
    ids=range(8),
)
def test_bad_files_and_settings(tmp_path, data, layout, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=message):
        load(tmp_path / "file", layout=layout)


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv cannot be opened"):
        load(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        load(tmp_path)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than 250 MB"):
        load(tmp_path / "huge.csv")


def test_the_row_limit_is_exact(monkeypatch):
    monkeypatch.setattr(gather, "MAX_ROWS", 4)
    assert len(load(TABLE + ROWS + "\n\n").points) == 4
    with pytest.raises(InputError, match="rows, the limit"):
        load(TABLE + ROWS + "1,2,p\n")


def test_progress_rises_to_one_and_can_cancel():
    text, shares = TABLE + ROWS * 150_000, []
    load(text, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)

    def cancel(share):
        if 0.2 < share < 1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load(text, progress=cancel)
