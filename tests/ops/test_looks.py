import numpy as np
import pytest
from measures import psnr
from operations import apply, lines, strength
from pictures import flat, portrait, rgba, sample, step
from presets import FILE, preset
from skimage.color import rgb2hsv

PHOTO = sample()


@pytest.mark.parametrize("name", ["toon", "color-distort"])
@pytest.mark.parametrize("photo", ["coffee.png", "chelsea.png", "rocket.jpg"])
def test_hue_is_kept(name, photo):
    before, after = (rgb2hsv(p[..., :3]) for p in (sample(photo), apply(name, sample(photo))))
    shift = 360 * abs((after - before + 0.5)[..., 0] % 1 - 0.5)
    assert np.median(shift[after[..., 1:].min(2) > 0.05]) < 3


@pytest.mark.parametrize("levels", [2, 4, 7])
def test_toon_gives_its_levels(levels):
    ramp = np.tile(np.linspace(0, 1, 512), (8, 1))
    for picture, channel in (rgba(ramp), 2), (rgba(np.dstack([ramp * 0 + 1, ramp, ramp])), 1):
        values = rgb2hsv(apply("toon", picture, levels=levels, softness=0)[..., :3])[4, :, channel]
        tones, counts = np.unique(values.round(3), return_counts=True)
        np.testing.assert_allclose(tones[counts > 3], np.linspace(0, 1, levels), atol=1e-3)
        assert 0 < counts[counts <= 3].sum() <= 2 * levels, "band edges are antialiased"


def test_colour_strays_only_near_boundaries():
    left, right = [0.8, 0.16, 0.16], [0.16, 0.16, 0.4]
    result = apply("color-distort", step(left, right, 128))
    np.testing.assert_allclose(result[:, :48], flat(left, 48, 128), atol=1e-3)
    np.testing.assert_allclose(result[:, 80:], flat(right, 48, 128), atol=1e-3)
    assert np.ptp(result[:, 60, 0]) > 0.1
    assert np.ptp(apply("color-distort", step(left, right, 128), stray_distance=0)[:, 60, 0]) == 0


@pytest.mark.parametrize("settings", [
    {}, dict(directions=1), dict(directions=6, spacing=9, width=2), dict(waver=0, angle=0),
    dict(bend=1), dict(spacing=2.5, directions=2), dict(pattern="dither"), dict(antialias=False)])
def test_hatch_coverage_follows_the_tone(settings):
    darkness = np.linspace(0, 1, 33)
    ramp = rgba(np.tile(1 - darkness.repeat(96), (360, 1)))
    coverage = strength("hatch", ramp, **settings).reshape(360, 33, 96)[..., 8:-8].mean((0, 2))
    assert (np.diff(coverage) >= 0).all()
    assert abs(coverage - darkness).max() < 0.08


@pytest.mark.parametrize("angle", [0, 90])
def test_hatch_spacing_width_and_angle(angle):
    ink = strength("hatch", flat(0.75, 96), angle=angle, spacing=8, width=2, waver=0)
    ink = ink.T if angle else ink
    assert np.ptp(ink, axis=1).max() < 1e-3
    np.testing.assert_allclose(ink[:, 0], np.tile([1, 0.5, 0, 0, 0, 0, 0, 0.5], 12), atol=1e-3)


def test_comic_is_its_parts():
    off = dict(colored=False, hatching=False, lines=False)

    def part(switch, **settings):
        return apply("comic", PHOTO, **{**off, switch: True}, **settings)

    np.testing.assert_array_equal(part("colored", levels=4, colors=0, smoothing=8),
                                  apply("toon", PHOTO, levels=4))
    np.testing.assert_array_equal(part("colored", coloring="distorted", seed=3),
                                  apply("color-distort", PHOTO, seed=3))
    np.testing.assert_allclose(
        part("hatching", lightest=1, coverage=1, spacing=5, hatch_width=1, lift=0.6),
        apply("hatch", PHOTO), atol=1e-5)
    hard = part("lines", width=1, antialias=False, close_gaps=0, line_source="contours")
    assert ((hard[..., 0] == 0) == lines("line-art", PHOTO)).all()


def test_the_one_bit_preset_has_two_values():
    assert np.isin(apply("comic", PHOTO, **preset("comic/one-bit")), (0, 1)).all()


@pytest.mark.parametrize("name", [name for name in FILE.sections() if "intersection" not in name])
def test_each_preset_differs_from_the_defaults(name):
    picture, operation = PHOTO[:200, 150:400], name.split("/")[0]
    picture = portrait() if operation == "hull" else picture
    assert (apply(operation, picture, **preset(name)) != apply(operation, picture)).any()


@pytest.mark.parametrize("photo", ["coffee.png", "chelsea.png", "rocket.jpg"])
@pytest.mark.parametrize("radius", [7, 16, 40])
def test_the_fast_bilateral_filter_is_close_to_the_exact_one(photo, radius):
    picture, settings = sample(photo)[100:260, 200:400], dict(radius=radius, sigma_space=radius)
    assert psnr(apply("bilateral", picture, fast=True, **settings),
                apply("bilateral", picture, **settings)) >= 40
