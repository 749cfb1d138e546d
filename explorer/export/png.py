"""An image as a PNG.

Qt's encoder spends most of its time choosing a filter for each row. A plot is mostly flat
colour, so without filters its file is as small, and is written several times as fast.
"""

import struct
import zlib

import numpy as np
from PySide6.QtGui import QImage

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2


def png_of(image: QImage) -> bytes:
    width, height = image.width(), image.height()
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    lines = np.frombuffer(rgb.constBits(), np.uint8).reshape(height, rgb.bytesPerLine())
    rows = np.zeros((height, 1 + 3 * width), np.uint8)  # Each starts with its filter; 0 is none.
    rows[:, 1:] = lines[:, : 3 * width]
    header = struct.pack(">IIBBxxx", width, height, _BITS, _RGB)
    pixels = zlib.compress(rows.data, zlib.Z_BEST_SPEED)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
