"""An underexposed photo is drawn as the same photo, well exposed."""
import numpy as np
import pytest
from operations import apply
from pictures import outside_data, read, sample, to_bytes
from scipy import ndimage
from sitter import PHOTO, ink_of
from subject_score import subjects


def dimmed(photo, factor):
    return to_bytes(photo * (factor, factor, factor, 1)) / 255


def tones(photo, background):
    return ndimage.gaussian_filter(apply("sketch", photo, background=background)[..., 0], 8)


@pytest.mark.parametrize("factor", [0.55, 0.25])
@pytest.mark.parametrize("photo, background", [
    (PHOTO, "remove"), (PHOTO, "calm"), (sample("chelsea.png"), "remove"),
], ids=["person", "person-in-calm", "cat"])
def test_ink_has_the_same_tones(photo, background, factor):
    change = tones(dimmed(photo, factor), background) - tones(photo, background)
    assert np.abs(change).mean() < 0.03


@pytest.mark.score
def test_the_subject_is_still_found():
    overlaps = []
    for path, truth in subjects():
        found = apply("subject", dimmed(read(path), 0.3), as_mask=True)[..., 0] > 0.5
        overlaps.append((found & truth).sum() / (found | truth).sum())
    assert np.mean(overlaps) > 0.9


@pytest.mark.score
@pytest.mark.parametrize("factor", [1, 0.6, 0.3])
def test_a_flat_photo_is_not_overexposed(factor):
    """A dark aeroplane in a grey sky."""
    photo = read(outside_data("bsds500/val/images/3096.jpg"))
    found = apply("subject", dimmed(photo, factor))[..., 3] > 0.5
    assert found[:220, 150:][photo[:220, 150:, 1] < 0.15].mean() > 0.9
    assert found[photo[..., 1] > 0.5].mean() < 0.01


def test_a_cut_out_of_a_dark_cat_is_no_dim_photo():
    cat = dimmed(sample("chelsea.png"), 0.25)
    cat[:, :60, 3] = 0
    assert ink_of(cat)[:, 100:].mean() > 0.6
