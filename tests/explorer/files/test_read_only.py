import os
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from explorer.data.dataset import InputError
from explorer.methods.opening import new_document
from explorer.storage import write_document

NOBODY = 65534


@contextmanager
def not_root():
    """Root may write anywhere."""
    usual = os.geteuid()
    os.seteuid(usual or NOBODY)
    try:
        yield
    finally:
        os.seteuid(usual)


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's mode does not protect it there")
def test_a_save_into_a_read_only_folder_leaves_the_old_file_whole():
    with TemporaryDirectory() as folder:
        write_document(path := Path(folder, "work.ensemble"), new_document())
        old, other = path.read_bytes(), new_document(current=1)
        path.chmod(0o666)
        path.parent.chmod(0o555)
        with not_root(), pytest.raises(InputError, match="Permission denied"):
            write_document(path, other)
        assert path.read_bytes() == old
        assert list(path.parent.iterdir()) == [path]
