"""Drawings of known geometry, and their centre lines in GIMP."""
import numpy as np
import shapely
from host import call, new_image
from pictures import rgba
from shapely import LineString, Point
from vectors import along, strokes


def cover(shape, width, height):
    """The share of each pixel that a shape covers."""
    y, x = (np.mgrid[:4 * height, :4 * width] + 0.5) / 4
    return shapely.contains_xy(shape, x, y).reshape(height, 4, width, 4).mean((1, 3))


def drawn(lines, pen, width, height, cap="round"):
    return cover(shapely.union_all([line.buffer(pen / 2, cap_style=cap) for line in lines]),
                 width, height)


def trace(ink, **arguments):
    layer = new_image(rgba(1 - ink))[1]
    found = strokes(call("line-art", layer, result="paths", **{"mode": "centerline", **arguments}))
    return [LineString(along(*stroke)) if len(stroke[0]) > 1 else Point(stroke[0][0, 1])
            for stroke in found], found


def apart(one, other):
    return one.segmentize(1).hausdorff_distance(other.segmentize(1))


def assert_match(found, expected, within):
    assert len(found) == len(expected)
    misses = [min(apart(each, line) for each in found)
              for line in expected]
    assert max(misses) <= within, np.round(misses, 1)
