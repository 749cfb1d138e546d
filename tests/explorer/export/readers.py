"""Other programs' view of an exported file."""

import io
import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

from explorer.data.assets import asset_path


def need(present, what):
    """Skip for want of a tool or a font, except in CI, which installs them all."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def tool(name, *arguments, cwd=None):
    need(shutil.which(name), name)
    done = subprocess.run([name, *map(str, arguments)], capture_output=True, cwd=cwd, timeout=120)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-2000:]
    return done.stdout


def drawn(path, page=1):
    """(height, width, 3), at 96 pixels to the inch."""
    if path.suffix == ".svg":
        fonts = [str(asset_path("fonts"))]  # an SVG names its fonts and does not hold them
        content = bytes(resvg_py.svg_to_bytes(svg_path=str(path), font_dirs=fonts))
    elif path.suffix == ".pdf":
        content = tool("pdftoppm", "-r", 96, "-f", page, "-l", page, "-singlefile", path)
    else:
        content = path.read_bytes()
    with Image.open(io.BytesIO(content)) as image:
        image.seek(page - 1 if path.suffix == ".gif" else 0)
        return np.asarray(image.convert("RGB")).astype(int)


def pdf_pages(path, *flags):
    """The text of each page, with single spaces."""
    pages = tool("pdftotext", "-enc", "UTF-8", *flags, path, "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def svg_elements(path, tag):
    return list(ElementTree.parse(path).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def words_in(path):
    if path.suffix == ".svg":
        return " ".join(word for text in svg_elements(path, "text") for word in text.text.split())
    return " ".join(pdf_pages(path, "-raw"))


def difference(one, other, block=12):
    """The largest gap in mean colour over any block: blind to antialiasing, not to a marker."""
    rows, columns = (min(one.shape[k], other.shape[k]) // block for k in (0, 1))
    gaps = one[: rows * block, : columns * block] - other[: rows * block, : columns * block]
    return abs(gaps.reshape(rows, block, columns, block, 3).mean(axis=(1, 3))).max()
