import numpy as np
import pytest
from measures import psnr
from operations import apply, color
from pictures import distance_from, flat, horse, outside_data, read, rgba, sample
from scipy import ndimage

PLACEMENTS = pytest.mark.parametrize("placement", ["optimized", "edges"])


def test_fidelity_on_photos():
    photos = map(read, sorted(outside_data("bsds500/val/images").iterdir())[:12])
    assert np.mean([psnr(apply("low-poly", p, antialias=False), p) for p in photos]) >= 23.9


@PLACEMENTS
@pytest.mark.parametrize("fill", ["flat", "smooth"])
@pytest.mark.parametrize("antialias", [False, True])
@pytest.mark.parametrize("value", [[1, 0, 0], [4, 0.5, 2]])
def test_no_seams_and_no_clipping(placement, fill, antialias, value):
    result = apply("low-poly", flat(value), vertices=50, placement=placement, fill=fill,
                   antialias=antialias)
    np.testing.assert_allclose(result, flat(value), atol=1e-5)
    assert (result[..., 3] == 1).all()


def test_a_facet_is_the_mean_of_its_pixels():
    photo = sample()
    result = apply("low-poly", photo, vertices=200, antialias=False).reshape(-1, 4)
    colours, facet = np.unique(result, axis=0, return_inverse=True)
    assert 330 < len(colours) <= 2 * 200 - 6
    for c in range(3):
        means = np.bincount(facet, photo[..., c].ravel()) / np.bincount(facet)
        np.testing.assert_allclose(colours[:, c], means, atol=1e-4)


def test_sides_come_to_lie_on_straight_edges():
    y, x = np.mgrid[:200, :200]
    picture = rgba((abs(x - 90) + 2 * abs(y - 110) < 70) * 0.8)
    assert psnr(apply("low-poly", picture, vertices=40, antialias=False), picture) > 30


def test_smooth_fill_follows_a_ramp():
    ramp = rgba(np.tile(np.linspace(0, 1, 200), (200, 1)))
    smooth, steps = (psnr(apply("low-poly", ramp, vertices=40, fill=f), ramp)
                     for f in ("smooth", "flat"))
    assert smooth > steps + 5


@PLACEMENTS
@pytest.mark.parametrize("zoom", [1, 5])
def test_a_silhouette_is_followed_within_a_pixel(placement, zoom):
    smooth = ndimage.zoom(ndimage.gaussian_filter(horse()[..., 3], 1), zoom, order=1)
    shape = smooth > 0.5
    picture = rgba(flat([0.2, 0.4, 0.8], *shape.shape[::-1]), shape)
    result = apply("low-poly", picture, vertices=1500, placement=placement, antialias=False)
    drawn = result[..., 3] > 0
    depth = ndimage.distance_transform_edt(shape) + ndimage.distance_transform_edt(~shape)
    assert depth[drawn != shape].max(initial=0) <= 1
    assert abs(result[drawn] - [0.2, 0.4, 0.8, 1]).max() < 1e-5


def test_a_soft_rim_leaves_the_facets_opaque_and_a_veil_stays_one():
    rim = rgba(flat(0.3, 100), np.clip(35 - distance_from(50, 50, 100, 100), 0, 2) / 2)
    assert (apply("low-poly", rim, vertices=80)[30:70, 30:70, 3] == 1).all()
    veil = rgba(flat(0.3), 0.4)
    np.testing.assert_allclose(apply("low-poly", veil, vertices=30), veil, atol=1e-5)


@pytest.mark.parametrize("width", [0.5, 1, 3.5])
@pytest.mark.parametrize("size", [(200, 200), (600, 60)])
def test_the_wire_has_one_width_in_any_triangle(width, size):
    wire = apply("low-poly", flat(0.5, *size), vertices=4, fill="none", wire_width=width,
                 wire_color=color(1, 0, 0))
    middle = wire[10:-10, size[0] // 3: 2 * size[0] // 3]
    diagonal = middle.shape[1] * np.hypot(1, size[1] / size[0])
    assert middle[..., 3].sum() / diagonal == pytest.approx(width, rel=0.04)
    assert abs(wire[wire[..., 3] > 0.01][:, :3] - [1, 0, 0]).max() < 1e-5


def test_regularity_costs_fidelity():
    photo = sample("chelsea.png")
    loose, strict = (psnr(apply("low-poly", photo, vertices=200, regularity=r), photo)
                     for r in (0.1, 1))
    assert loose > strict + 0.3
