import numpy as np
import pytest
from operations import Graph, apply, color, to_buffer
from pictures import disc, flat, rgba, sample
from scipy import ndimage

BLOCK = np.zeros((100, 100, 4), np.float32)
BLOCK[30:70, 30:70] = 0, 1, 0, 1
# From each pixel of the middle row to the block's left side; positive outside.
DISTANCE = 29.5 - np.arange(50)
RED, BLUE = color(1, 0, 0), color(0, 0, 1)


def red_share(**settings):
    row = apply("hull", BLOCK, ink=RED, background_color=BLUE, **settings)[50, :50]
    np.testing.assert_allclose(row[:, 0] + row[:, 2], 1, atol=1e-5)
    return row[:, 0]


@pytest.mark.parametrize("side, inner, outer",
                         [("outside", 0, 4.25), ("inside", -4.25, 0), ("both", -4.25, 4.25)])
def test_band(side, inner, outer):
    covered = (np.minimum(DISTANCE + 0.5, outer) - np.maximum(DISTANCE - 0.5, inner)).clip(0)
    np.testing.assert_allclose(red_share(thickness=4.25, side=side), covered, atol=1e-3)


def test_gradient():
    t = (1 - abs(DISTANCE) / 12).clip(0)
    share = red_share(shading="gradient", thickness=12, side="both")
    np.testing.assert_allclose(share, 3 * t**2 - 2 * t**3, atol=1e-3)


def test_contours():
    share = red_share(shading="contours", thickness=2, spacing=8, rings=3)
    np.testing.assert_allclose(share, np.isin(abs(DISTANCE[:, None] - [0, 8, 16]).min(1), 0.5),
                               atol=1e-3)


def test_a_sticker_lies_behind_the_picture():
    row = apply("hull", BLOCK, shading="sticker", offset=10)[50]
    np.testing.assert_allclose(row[[15, 25, 50]], [[0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 0, 1]],
                               atol=0.02)


def test_the_operation_grows_to_hold_the_outline():
    result = Graph("hull", to_buffer(rgba(flat(0, 40), disc(20, 40))), shading="sticker",
                   offset=15).render()
    assert result[..., 3].sum() == pytest.approx(np.pi * 35.2**2, rel=0.02)


def filled(picture, **settings):
    return apply("hull", picture, shading="white-on-black", **settings)[..., 0] > 0.5


@pytest.mark.parametrize("source", ["alpha", "brightness", "edges"])
@pytest.mark.parametrize("ground, figure", [(0.9, 0.2), (0.1, 0.8)])
def test_an_opaque_layer_takes_its_border_as_the_ground(source, ground, figure):
    found = filled(rgba(ground + (figure - ground) * disc(20, 64)), source=source)
    assert (found != (disc(20, 64) > 0.5)).sum() < 130


def test_the_tightest_hull_of_a_silhouette_is_the_silhouette():
    shape = ndimage.binary_fill_holes(sample("horse.png")[..., 0] < 0.5)
    found = filled(sample("horse.png"), concavity=1, color_tolerance=0.5)
    assert found[shape].all() and found.sum() < 1.005 * shape.sum()


def test_specks_holes_and_groups():
    picture = BLOCK.copy()
    picture[40:60, 40:60] = 0
    picture[5:8, 5:8] = 1
    assert filled(picture)[6, 6] and filled(picture)[50, 50]
    assert filled(picture, min_size=4).sum() == 1600
    assert filled(picture, min_size=4, holes=True, concavity=1).sum() == 1200
    assert ndimage.label(filled(picture, separate=True))[1] == 2


def test_an_outline_too_long_for_the_mesh_still_holds_every_pixel():
    noise = np.pad(np.random.default_rng(0).random((900, 900)) > 0.5, 30)
    found = filled(rgba(noise * 0, noise))
    assert found[noise].all() and not found[:25].any()
