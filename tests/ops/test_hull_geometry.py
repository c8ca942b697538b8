"""Hulls, offsets and distances against shapely, on seeded point sets."""
import ctypes
import os

import numpy as np
import pytest
import shapely

PROBE = ctypes.CDLL(os.environ["INKFACET_BUILD"] + "/tests/probe.so")
OUT = np.empty((200000, 2), np.float32)


def hull(points, concavity, group_distance=0, holes=False, offset=0, smoothing=0):
    points, real = np.array(points, np.int32), ctypes.c_double
    count = PROBE.probe_hull(points.ctypes, len(points), real(concavity), real(group_distance),
                             holes, real(offset), real(smoothing), OUT.ctypes)
    loops = np.split(OUT[:count], np.nonzero(np.isnan(OUT[:count, 0]))[0] + 1)[:-1]
    rings = [shapely.LinearRing(loop[:-1]) for loop in loops]
    return shapely.MultiPolygon([
        (shell, [r for r in rings if not r.is_ccw and shapely.Polygon(shell).covers(r)])
        for shell in rings if shell.is_ccw])


def point_set(seed):
    random = np.random.default_rng(seed)
    count = random.integers(1, [5, 12, 300][seed % 3])
    spread = random.integers(0, 200, (count, 2))
    turns = random.uniform(0, 5.5, count)
    return [
        spread, spread // 40 * 40, spread[:, :1] * [1, 2],
        np.repeat(spread[: count // 3 + 1], 3, 0),
        (np.c_[np.cos(turns), np.sin(turns)] * random.uniform(70, 100, (count, 1))).round() + 100,
        np.vstack([spread[:, :1] * [1, 0], [[50, 1]]]), spread // 8 + spread[:, :1] // 70 * 90,
    ][seed % 7]


@pytest.mark.parametrize("first", range(0, 420, 42))
def test_hulls_are_valid_hold_every_point_and_only_shrink(first):
    for points in map(point_set, range(first, first + 42)):
        cloud = shapely.MultiPoint(points)
        hulls = [hull(points, concavity) for concavity in (0, 0.2, 0.4, 0.6, 0.8, 1)]
        if cloud.convex_hull.area == 0:
            assert all(each.is_empty for each in hulls)
            continue
        assert hulls[0].equals(cloud.convex_hull)
        assert (np.diff([each.area for each in hulls]) <= 0).all()
        for each in hulls + [hull(points, 0.8, holes=True)]:
            assert each.is_valid and len(each.geoms) == 1 and each.covers(cloud)


@pytest.mark.parametrize("offset", [0.6, 3, 25, -4])
def test_offsets_are_shapelys_buffers(offset):
    for points in map(point_set, range(42)):
        plain = hull(points, 0.7)
        plain = shapely.MultiPoint(points).convex_hull if plain.is_empty else plain
        moved = hull(points, 0.7, offset=offset)
        assert moved.is_valid
        most = shapely.union_all([shapely.Polygon(part.exterior) for part in
                                  shapely.get_parts(plain.buffer(offset + 0.3, 32))])
        assert moved.difference(most).area < 0.5  # A grid cell at the tip of a sharp bay.
        assert plain.buffer(offset - 0.3, 32).difference(moved).area < 0.01
        assert offset < 0 or len(moved.geoms) == 1


@pytest.mark.parametrize("offset", [0, 5])
def test_smoothing_fills_bays_and_never_cuts_in(offset):
    for points in map(point_set, range(42)):
        smooth = hull(points, 1, offset=offset, smoothing=12)
        assert smooth.is_valid and len(smooth.geoms) == 1
        assert smooth.covers(shapely.MultiPoint(points).buffer(max(offset - 0.3, 0.01)))
        assert smooth.buffer(11.5, 32).buffer(-11.8, 32).difference(smooth).area < 0.5


def test_groups_and_holes():
    grid = np.mgrid[:100:5, :100:5].reshape(2, -1).T
    frame = grid[abs(grid - 47.5).max(1) > 25]
    both = np.vstack([frame, frame + [200, 0]])
    assert [part.area for part in hull(both, 0, group_distance=50).geoms] == [95**2] * 2
    assert len(hull(both, 0, group_distance=110).geoms) == 1
    (pierced,) = hull(frame, 0.6, holes=True).geoms
    (hole,) = pierced.interiors
    assert shapely.Polygon(hole).area == pytest.approx(55**2, rel=0.05)


@pytest.mark.parametrize("corners", [3, 40, 2000])
def test_distances_agree_with_brute_force(corners):
    random = np.random.default_rng(corners)
    turns = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    ring = 150 + np.c_[np.cos(turns), np.sin(turns)] * random.uniform(100, 120, (corners, 1))
    ring = ring.astype(np.float32)
    found = np.empty((300, 300), np.float32)
    PROBE.probe_distances(ring.ctypes, corners, 300, found.ctypes)
    y, x = np.mgrid[:300:3, :300:3] + 0.5
    expected = np.full(x.shape, np.inf)
    for a, b in zip(ring @ [1, 1j], np.roll(ring, -1, 0) @ [1, 1j]):
        along = (x + 1j * y - a) / (b - a)
        expected = np.minimum(expected, abs((along - along.real.clip(0, 1)) * (b - a)))
    expected[shapely.contains_xy(shapely.Polygon(ring), x, y)] *= -1
    np.testing.assert_allclose(found[::3, ::3], expected, atol=0.005)
