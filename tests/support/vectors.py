"""Reading back GIMP paths and SVG files."""
import io
import subprocess

import numpy as np
import pictures

SVG = "{http://www.w3.org/2000/svg}"


def strokes(path):
    """Each stroke's anchors, as rows of three points, and whether it is closed."""
    found = (path.stroke_get_points(stroke) for stroke in path.get_strokes())
    return [(np.reshape(points, (-1, 3, 2)), closed) for _, points, closed in found]


def along(anchors, closed, steps=24):
    """Points along a Bézier stroke."""
    ends = np.roll(anchors, -1, 0) if closed else anchors[1:]
    starts = anchors[: len(ends), None]
    t = np.linspace(0, 1, steps)[:, None]
    return ((1 - t) ** 3 * starts[:, :, 1] + 3 * t * (1 - t) ** 2 * starts[:, :, 2]
            + 3 * t**2 * (1 - t) * ends[:, None, 0] + t**3 * ends[:, None, 1]).reshape(-1, 2)


def length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


def render(svg, width, height):
    png = subprocess.check_output(["rsvg-convert", "-w", str(width), "-h", str(height), svg])
    return pictures.read(io.BytesIO(png))
