"""One look at any size."""
import numpy as np
import pytest
from operations import Graph, apply, to_buffer
from pictures import flat, sample
from portraits import resized
from presets import FILE, preset
from scipy import ndimage

ARTISTIC = ("toon", "comic", "hatch", "color-distort", "low-poly", "sketch", "pen-shading",
            "line-art")


@pytest.fixture(scope="module")
def two_sizes():
    """0.6 and 10 megapixels."""
    small = resized(sample("chelsea.png"), 948, 632)
    return [to_buffer(each, "R'G'B' u8") for each in (small, resized(small, 3873, 2582))]


@pytest.mark.score
@pytest.mark.parametrize("name", [name for name in (*ARTISTIC, *FILE)
                                  if name.startswith(ARTISTIC) and "scan" not in name])
def test_a_default_or_a_preset_looks_the_same_at_any_size(name, two_sizes):
    """Both are seen 700 pixels wide."""
    tones, textures = [], []
    for buffer in two_sizes:
        result = Graph(name.split("/")[0], buffer, **preset(name)).render()
        seen = resized(result[..., 1] * result[..., 3] + 1 - result[..., 3], 700, 467)
        tones.append(ndimage.gaussian_filter(seen, 20))
        textures.append((seen - ndimage.gaussian_filter(seen, 2)).std())
    assert abs(tones[0] - tones[1]).mean() < 0.03
    assert textures[1] == pytest.approx(textures[0], rel=0.1)


def test_hatching_turns_grey_unless_it_follows():
    def texture(width, **settings):
        seen = resized(apply("hatch", flat(0.6, width), **settings)[..., 0], 500, 500)
        return seen.std()
    assert texture(2000, follow_scale=False) < 0.5 * texture(500, follow_scale=False)
    assert texture(2000) == pytest.approx(texture(500), 0.2)


@pytest.mark.parametrize("name", ["toon", "hatch", "color-distort"])
def test_pieces_of_a_large_picture_make_the_whole(name):
    buffer = to_buffer(resized(sample(), 1000, 700))
    part = Graph(name, buffer).render((333, 217, 90, 70))
    whole = Graph(name, buffer).render()
    np.testing.assert_array_equal(part, whole[217:287, 333:423])
    assert abs(whole - Graph(name, buffer, follow_scale=False).render()).mean() > 0.002
