"""Select Subject, and the user's own subject in its place."""
import numpy as np
import pytest
from host import (Refused, add_layer, amounts, assert_same_bytes, call, new_image, pixels, reopened,
                  select, visible)
from operations import apply
from pictures import flat, portrait, sample

PHOTO, THING = portrait(384, 384), sample("rocket.jpg")[::2, ::2]
BYTES = "R'G'B' u8"


def test_a_selection_a_mask_and_a_cut_out_agree():
    expected = apply("subject", PHOTO, BYTES)
    image, layer = new_image(PHOTO)
    assert_same_bytes(pixels(call("subject", layer, result="new-layer")), expected)
    assert abs(amounts(call("subject", layer, result="mask")) - expected[..., 3]).max() < 0.005
    image, layer = new_image(PHOTO)
    call("subject", layer, result="selection")
    assert abs(amounts(image.get_selection()) - expected[..., 3]).max() < 0.005


@pytest.mark.parametrize("name, settings, cause", [
    ("subject", dict(result="selection"), "No person or animal"),
    ("subject", dict(result="filter"), "No person or animal"),
    ("hull", dict(preset="sticker"), "no plain ground")])
def test_without_a_subject_nothing_changes(name, settings, cause):
    image, layer = new_image(sample())
    with pytest.raises(Refused, match=cause):
        call(name, layer, **settings)
    assert not image.is_dirty()


def test_an_editable_filter_removes_the_background_after_reopening(tmp_path):
    image, layer = new_image(PHOTO)
    call("toon", layer, result="filter", background="remove")
    shown = visible(reopened(image, tmp_path))
    assert_same_bytes(shown, apply("toon", PHOTO, BYTES, background="remove"))
    assert shown[:100, :40].min() == 1


@pytest.mark.parametrize("way", ["selection", "layer"])
def test_the_users_own_subject_takes_the_networks_place(way):
    image, layer = new_image(THING)
    mask = flat(0, *THING.shape[1::-1])
    mask[40:180, 120:200] = 1
    given = {"subject_mask": add_layer(image, mask)} if way == "layer" else {}
    if way == "selection":
        select(image, 120, 40, 80, 140)
    call("toon", layer, background="remove", **given)
    np.testing.assert_array_equal((pixels(layer) < 1).any(2)[:, :150], mask[:, :150, 0] > 0)
