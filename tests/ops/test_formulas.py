"""The local filters against their definitions, written in numpy and scipy."""
import numpy as np
import pytest
from operations import apply, color, strength
from pictures import rgba, sample, step
from scipy import ndimage

PHOTO = sample()[60:261, 150:451]
TRANSLUCENT = PHOTO.copy()
TRANSLUCENT[..., 3] = sample()[:201, :301, 1]


def weighted(picture):
    return np.dstack([picture[..., :3] * picture[..., 3:], picture[..., 3]]).astype(float)


def sigmoid(x, midpoint=0.2, steepness=32):
    return 1 / (1 + np.exp(-steepness * (x - midpoint)))


def bilateral(picture, radius=7, sigma_space=10, sigma_range=0.1):
    height, width = picture.shape[:2]
    padded = np.pad(picture, ((radius, radius), (radius, radius), (0, 0)), "edge")
    total, weights = 0, 0
    for y, x in np.ndindex(2 * radius + 1, 2 * radius + 1):
        other = padded[y:y + height, x:x + width]
        space = ((x - radius) ** 2 + (y - radius) ** 2) / sigma_space**2
        tone = ((other - picture) ** 2).sum(2, keepdims=True) / sigma_range**2
        weight = np.exp(-(space + tone) / 2)
        total, weights = total + weight * other, weights + weight
    return total / weights


def gradient(picture, derivative="forward"):
    padded = np.pad(picture, ((0, 1), (0, 1), (0, 0)), "edge")
    y, x = np.mgrid[: picture.shape[0], : picture.shape[1]]
    left, top = (x, y) if derivative == "forward" else (x & ~1, y & ~1)
    column, row = (left, top) if derivative == "quad-coarse" else (x, y)
    dx = padded[row, left + 1] - padded[row, left]
    dy = padded[top + 1, column] - padded[top, column]
    return 3 * np.linalg.norm(abs(dx) + abs(dy), axis=2)


def close(a, b):
    np.testing.assert_allclose(a, b, rtol=0, atol=1e-3)


@pytest.mark.parametrize("picture", [PHOTO, TRANSLUCENT], ids=["opaque", "translucent"])
@pytest.mark.parametrize("settings", [{}, dict(radius=2, sigma_space=1.5, sigma_range=0.4)])
def test_bilateral(picture, settings):
    expected = bilateral(weighted(picture), **settings)
    close(weighted(apply("bilateral", picture, **settings)), expected)


@pytest.mark.parametrize("picture", [PHOTO, TRANSLUCENT], ids=["opaque", "translucent"])
@pytest.mark.parametrize("derivative", ["forward", "quad-fine", "quad-coarse"])
def test_gradient(picture, derivative):
    expected = gradient(weighted(picture), derivative).clip(0, 1)
    close(strength("gradient", picture, derivative=derivative), expected)


def test_denoise_is_the_bilateral_filter():
    close(strength("gradient", PHOTO, denoise=True), gradient(bilateral(PHOTO)).clip(0, 1))


def test_responses():
    edge = gradient(weighted(PHOTO))
    close(strength("gradient", PHOTO, response="sigmoid"), sigmoid(edge))
    hard = strength("gradient", PHOTO, response="threshold", midpoint=0.3)
    clear = abs(edge - 0.3) > 1e-5
    assert (hard == (edge > 0.3))[clear].all()


def test_sigmoid_curves_colour_and_leaves_alpha():
    picture = TRANSLUCENT.copy()
    picture[..., 3] = picture[..., 3].clip(0.01, 1)
    result = apply("sigmoid", picture, midpoint=0.4, steepness=9)
    close(result, rgba(sigmoid(picture[..., :3], 0.4, 9), picture[..., 3]))
    close(apply("sigmoid", PHOTO), rgba(sigmoid(PHOTO[..., :3])))


def derivatives(plane, kernel="sobel"):
    if kernel == "scharr":
        across = np.outer([3, 10, 3], [-1, 0, 1]) / 16
        return [ndimage.correlate(plane, k, mode="nearest") for k in (across, across.T)]
    derive, total = (ndimage.sobel, 4) if kernel == "sobel" else (ndimage.prewitt, 3)
    return [derive(plane, axis, mode="nearest") / total for axis in (1, 0)]


@pytest.mark.parametrize("kernel", ["sobel", "scharr", "prewitt"])
@pytest.mark.parametrize("direction", ["both", "horizontal", "vertical"])
def test_sobel_on_luminance(kernel, direction):
    gx, gy = derivatives(PHOTO[..., :3] @ [0.2126, 0.7152, 0.0722], kernel)
    expected = dict(both=np.hypot(gx, gy), horizontal=abs(gx), vertical=abs(gy))[direction]
    settings = dict(kernel=kernel, direction=direction, source="luminance", gain=1)
    close(strength("sobel", PHOTO, **settings), expected.clip(0, 1))


def test_sobel_on_colour_is_the_largest_singular_value():
    jacobian = np.array([derivatives(PHOTO[..., c]) for c in range(3)]).transpose(2, 3, 0, 1)
    expected = np.linalg.svd(jacobian, compute_uv=False)[..., 0] / np.sqrt(3)
    close(strength("sobel", PHOTO, gain=1), expected.clip(0, 1))


def test_sobel_per_channel():
    edges = np.dstack([np.hypot(*derivatives(PHOTO[..., c])) for c in range(3)]).clip(0, 1)
    close(apply("sobel", PHOTO, source="per-channel", gain=1), rgba(edges))
    on_white = apply("sobel", PHOTO, source="per-channel", gain=1, style="ink-on-white")
    close(on_white, rgba(1 - edges))


def test_direction_as_hue():
    upright = step(0, 1)
    close(apply("sobel", upright, direction_as_hue=True)[9, 32], [1, 0, 0, 1])
    close(apply("sobel", upright.swapaxes(0, 1), direction_as_hue=True)[32, 9], [0, 1, 1, 1])


def test_styles():
    cover = strength("sobel", PHOTO)[..., None] * 0.6
    ink, rgb = color(0.2, 0.4, 1, 0.6), np.array([0.2, 0.4, 1])
    close(apply("sobel", PHOTO, style="ink-on-white", ink=ink), rgba(1 + (rgb - 1) * cover))
    close(apply("sobel", PHOTO, style="ink-on-clear", ink=ink), np.dstack([rgb + 0 * cover, cover]))
    over = weighted(TRANSLUCENT)
    cover = strength("sobel", TRANSLUCENT)[..., None] * 0.6
    result = apply("sobel", TRANSLUCENT, style="overlay", ink=ink)
    close(weighted(result), over + (np.append(rgb, 1) - over) * cover)
