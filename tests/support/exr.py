"""Writes uncompressed scanline OpenEXR files, after the format's specification."""
import struct

import numpy as np

TYPES = {"uint32": 0, "float16": 1, "float32": 2}


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def header(channels, data, display, more=b""):
    entries = b"".join(name.encode() + b"\0" + struct.pack("<4i", TYPES[a.dtype.name], 0, 1, 1)
                       for name, a in sorted(channels.items()))
    return (struct.pack("<2i", 20000630, 2)
            + attribute("channels", "chlist", entries + b"\0")
            + attribute("compression", "compression", b"\0")
            + attribute("dataWindow", "box2i", struct.pack("<4i", *data))
            + attribute("displayWindow", "box2i", struct.pack("<4i", *display))
            + attribute("lineOrder", "lineOrder", b"\0")
            + attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
            + attribute("screenWindowCenter", "v2f", bytes(8))
            + attribute("screenWindowWidth", "float", struct.pack("<f", 1)) + more + b"\0")


def write(path, channels, origin=(0, 0), display=None, more=b""):
    height, width = next(iter(channels.values())).shape
    data = (*origin, origin[0] + width - 1, origin[1] + height - 1)
    start = header(channels, data, display or data, more)
    rows = [b"".join(a[y].tobytes() for _, a in sorted(channels.items())) for y in range(height)]
    offsets = len(start) + 8 * height + np.arange(height, dtype="<u8") * (8 + len(rows[0]))
    chunks = [struct.pack("<2i", origin[1] + y, len(row)) + row for y, row in enumerate(rows)]
    path.write_bytes(start + offsets.tobytes() + b"".join(chunks))
    return path
