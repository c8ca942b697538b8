"""Wide colour spaces from their published numbers, as ICC profiles and as conversions."""
import struct

import numpy as np
from pictures import linearised

# The columns are the red, green and blue primaries in XYZ, under D50.
SRGB = np.array([[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061],
                 [0.01392, 0.09708, 0.71410]])
ADOBE = np.array([[0.60974, 0.20528, 0.14919], [0.31111, 0.62567, 0.06322],
                  [0.01947, 0.06087, 0.74457]]), 563 / 256
PROPHOTO = np.array([[0.79767, 0.13519, 0.03134], [0.28804, 0.71188, 0.00009],
                     [0, 0, 0.82491]]), 461 / 256


def from_srgb(colours, space):
    return (linearised(colours) @ np.linalg.solve(space[0], SRGB).T).clip(0, 1) ** (1 / space[1])


def icc(space):
    def xyz(values):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(65536 * v) for v in values))
    curve = b"curv" + struct.pack(">IIHH", 0, 1, round(256 * space[1]), 0)
    tags = {b"desc": b"desc" + struct.pack(">II", 0, 5) + b"wide".ljust(84, b"\0"),
            b"wtpt": xyz((0.9642, 1, 0.8249))}
    for letter, primary in zip((b"r", b"g", b"b"), space[0].T):
        tags |= {letter + b"XYZ": xyz(primary), letter + b"TRC": curve}
    table, data = b"", b""
    for name, body in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(body))
        data += body
    head = struct.pack(">III", 132 + len(table + data), 0, 0x02100000) + b"mntrRGB XYZ "
    head = (head.ljust(36, b"\0") + b"acsp").ljust(68, b"\0") + tags[b"wtpt"][8:]
    return head.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data
