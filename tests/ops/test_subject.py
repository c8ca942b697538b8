"""The subject, its faces, and what becomes of the background."""
import numpy as np
import pytest
from networks import IRISES, faces
from operations import apply, names, properties
from pictures import disc, flat, outside_data, portrait, read, rgba, sample, to_bytes
from PIL import Image
from portraits import doubled
from presets import preset
from scipy import ndimage
from subject_score import overlap_and_border, subjects

PHOTO = portrait(384, 384)
# Places in it, as rows and columns.
FACE, SUIT, FLAG, WALL = (120, 185), (300, 150), (60, 10), (30, 310)
EYES = np.array([[164, 101], [207, 103]])
WITH_BACKGROUND = [name for name in names() if "background" in properties(name)]


@pytest.mark.score
def test_the_mask_beats_the_network_with_a_guided_filter():
    """The floors are that peer's figures; see docs/quality.md."""
    overlap, border = np.mean([
        overlap_and_border(apply("subject", read(path))[..., 3] > 0.5, truth)
        for path, truth in subjects()], 0)
    assert overlap > 0.931 and border > 0.72


@pytest.mark.score
def test_a_scrap_that_the_network_is_half_sure_of_goes():
    ((path, truth),) = [each for each in subjects() if each[0].stem == "118020"]
    mask = apply("subject", read(path))[..., 3] > 0.5
    assert (mask & (ndimage.distance_transform_edt(~truth) > 5)).sum() < 100
    assert mask[truth].mean() > 0.97


@pytest.mark.score
def test_a_blurred_field_behind_a_sharp_child_goes():
    cover = apply("subject", read(outside_data("bsds500/train/images/189011.jpg")))[..., 3]
    field, hat, shirt = np.s_[230:300, 420:470], np.s_[70:130, 330:400], np.s_[230:280, 210:240]
    assert cover[field].mean() < 0.05 and cover[hat].min() > 0.9 and cover[shirt].min() > 0.9


@pytest.mark.score
def test_a_hat_that_is_far_wider_than_its_head_stays_whole():
    cover = apply("subject", doubled(outside_data("bsds500/train/images/189011.jpg")))[..., 3]
    assert cover[140:260, 600:800].min() > 0.9


def test_a_cut_out_has_the_person_in_one_piece_and_nothing_hidden():
    result = apply("subject", PHOTO)
    assert [result[place][3] for place in (FACE, SUIT, FLAG, WALL)] == [1, 1, 0, 0]
    assert ndimage.label(result[..., 3] > 0.5)[1] == 1
    np.testing.assert_array_equal(result[FACE], PHOTO[FACE])
    assert not result[result[..., 3] == 0].any()
    np.testing.assert_allclose(apply("subject", PHOTO, as_mask=True)[..., 0], result[..., 3])


def test_a_cats_head_that_fills_the_picture_is_found():
    cover = apply("subject", sample("chelsea.png")[40:, :350])[..., 3]
    eyes_and_nose = cover[[75, 95, 200], [170, 315, 265]]
    assert eyes_and_nose.min() > 0.9 and cover.mean() < 0.97


def test_transparency_is_a_subject_already():
    picture = rgba(PHOTO[..., :3], disc(100, 384))
    np.testing.assert_allclose(apply("subject", picture)[..., 3], picture[..., 3], atol=1e-6)


@pytest.mark.parametrize("name", ["coffee.png", "rocket.jpg", "text.png"])
def test_things_have_no_faces(name):
    assert len(faces(sample(name))) == 0


@pytest.mark.parametrize("degrees", [0, -35, 40])
def test_the_irises_of_a_tilted_face_are_found(degrees):
    turned = Image.fromarray(to_bytes(PHOTO)).rotate(degrees, Image.Resampling.BICUBIC)
    (face,) = faces(np.asarray(turned) / 255)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    expected = (EYES - 192) @ np.array([[cos, -sin], [sin, cos]]) + 192
    assert abs(face[IRISES] - expected).max() < 4


@pytest.mark.score
def test_twenty_faces_of_a_thirtieth_of_the_width_are_found():
    picture, head = flat(0.6, 3000, 2000), PHOTO[:240, 85:285]
    corners = [(200 + 560 * (i % 5), 150 + 450 * (i // 5)) for i in range(20)]
    for x, y in corners:
        picture[y:y + 240, x:x + 200] = head
    found = faces(picture)[:, IRISES[0]]
    assert len(found) == 20
    for corner in corners:
        assert abs(found - corner - EYES[0] + (85, 0)).max(1).min() < 4


@pytest.mark.parametrize("way", [1, -1])
def test_faces_in_profile_are_found_up_to_the_ear(way):
    """A couple who look at each other. The places are model-labelled."""
    photo = read(outside_data("bsds500/val/images/157055.jpg"))
    found = faces(photo[:, ::way])
    found[..., 0] = found[..., 0] if way > 0 else photo.shape[1] - found[..., 0]
    assert len(found) == 2
    man, woman = sorted(found, key=lambda face: face[0, 0])
    for face, eye, ear in (man, (160, 73), 129), (woman, (383, 95), 410):
        assert abs(face[IRISES] - eye).max(1).min() < 4
        assert abs(face[[234, 454], 0] - ear).min() < 7


@pytest.mark.parametrize("name", ["train/images/100080", "train/images/159045",
                                  "train/images/25098", "val/images/108082", "val/images/41033"])
def test_what_is_only_a_little_like_a_face_is_none(name):
    """Animals and a market stall, in each of which the finder sees a box."""
    assert len(faces(read(outside_data(f"bsds500/{name}.jpg")))) == 0


def test_a_face_without_colour_is_not_taken_for_an_animals():
    grey = PHOTO.copy()
    grey[..., :3] = PHOTO[..., :3].mean(2, keepdims=True)
    (face,) = faces(grey)
    assert abs(face[IRISES] - EYES).max() < 4


@pytest.mark.parametrize("name", WITH_BACKGROUND)
def test_a_background_is_removed_only_when_asked(name):
    removed, automatic, calm, kept = (apply(name, PHOTO, background=how)
                                      for how in ("remove", "auto", "calm", "keep"))
    np.testing.assert_allclose(removed[20:100, 5:40], 1, atol=1e-5)
    assert removed[80:170, 150:220].min() < 0.7 and (kept[20:100, 5:40] < 0.7).any()
    np.testing.assert_array_equal(automatic, calm)
    assert (calm != kept).any()


def test_a_clear_style_leaves_the_background_clear():
    assert not apply("sketch", PHOTO, background="remove", style="ink-on-clear")[:100, :40, 3].any()


@pytest.mark.parametrize("name", WITH_BACKGROUND)
def test_without_a_subject_the_picture_is_kept(name):
    """Sketch's ink is thinned towards the rim, and so is Comic's if it has strands."""
    picture = sample("rocket.jpg")[::2, ::2]
    settings = {"strands": 0} if name == "comic" else {}
    removed, kept = (apply(name, picture, background=how, **settings) for how in ("remove", "keep"))
    if name == "sketch":
        middle = np.s_[:, 80:240, 0]
        assert (ndimage.minimum_filter(removed[middle], 5) < 0.5)[kept[middle] < 0.5].mean() > 0.9
    else:
        np.testing.assert_array_equal(removed, kept)


def test_a_scene_loses_the_litter_around_its_motif():
    gravel = ndimage.gaussian_filter(np.random.default_rng(4).normal(size=(600, 600)), 2)
    picture = flat(0.6, 600)
    picture[..., :3] += 0.17 * gravel[..., None] / gravel.std()
    picture[200:400, 200:400, :3] = 0.95, 0.9, 0.3
    picture[290:310, 290:310, :3] = 0.05
    removed, kept = (apply("sketch", picture.clip(0, 1), background=how)[..., 0]
                     for how in ("remove", "keep"))
    assert 1 - removed[:100].mean() < 0.5 * (1 - kept[:100].mean())
    assert removed[295:305, 295:305].mean() < 0.1


@pytest.mark.score
def test_a_vague_mask_around_a_person_calms_and_removes_nothing():
    """A man before a wall of lanterns."""
    photo = read(outside_data("bsds500/train/images/65019.jpg"))
    removed, calm, automatic, kept = (apply("toon", photo, background=how)
                                      for how in ("remove", "calm", "auto", "keep"))
    np.testing.assert_array_equal(removed, calm)
    np.testing.assert_array_equal(automatic, kept)
    assert (calm != kept).any()


@pytest.mark.score
def test_where_remove_can_only_calm_no_loose_marks_stay():
    """A monk under a tree, whose leaves are to his left."""
    photo = doubled(outside_data("bsds500/train/images/376020.jpg"))
    removed, calm = (apply("sketch", photo, **{**preset("sketch/portrait"), "background": how})
                     for how in ("remove", "calm"))
    leaves, robe = np.s_[40:250, :200, 0], np.s_[350:550, 450:650, 0]
    assert removed[leaves].min() > 0.9 and calm[leaves].min() < 0.1
    assert abs(removed[robe] - calm[robe]).mean() < 0.01


@pytest.mark.score
@pytest.mark.parametrize("name", ["train/images/48055", "train/images/61086", "val/images/14037"],
                         ids=["angler", "skier", "rock"])
def test_a_landscape_is_not_dropped_for_a_figure_at_its_rim(name):
    photo = read(outside_data(f"bsds500/{name}.jpg"))
    assert apply("subject", photo)[..., 3].mean() < 0.3
    for how in "auto", "remove":
        np.testing.assert_array_equal(apply("toon", photo, background=how),
                                      apply("toon", photo, background="keep"))


def test_a_portrait_at_the_side_of_a_banner_is_still_its_subject():
    banner = np.hstack([PHOTO, np.broadcast_to(PHOTO[WALL], (384, 600, 4))])
    removed = apply("toon", banner, background="remove")
    assert removed[:, 500:].min() > 0.99 and removed[SUIT][2] < 0.6


def test_a_sticker_of_a_photo_goes_around_the_person():
    result = apply("hull", PHOTO, **preset("hull/sticker"))
    np.testing.assert_allclose(result[FACE], PHOTO[FACE], atol=0.01)
    np.testing.assert_allclose(result[SUIT], PHOTO[SUIT], atol=0.01)
    assert result[FLAG][3] == result[WALL][3] == 0


def test_artwork_that_fills_most_of_its_border_is_not_taken_for_the_ground():
    picture = flat(1, 300)
    picture[90:, :, :3] = 0.1, 0.2, 0.6
    picture[130:170, 130:170, :3] = 0.9, 0.1, 0.1
    result = apply("hull", picture,
                   **preset("hull/sticker"))
    assert result[10, 150, 3] == 0 and result[250, 150, 3] == result[150, 150, 3] == 1


@pytest.mark.score
def test_a_half_sure_subject_is_used_only_when_asked_for():
    """An aeroplane, with a cloud in the lower left corner."""
    photo = read(outside_data("bsds500/val/images/3096.jpg"))
    removed, automatic, kept = (apply("toon", photo, background=how)
                                for how in ("remove", "auto", "keep"))
    np.testing.assert_array_equal(automatic, kept)
    aeroplane = photo[:220, 150:, 1] < 0.15
    assert removed[260:, :100].min() > 0.99
    assert (removed[:220, 150:, 1][aeroplane] < 0.5).mean() > 0.9


@pytest.mark.parametrize("name", ["coffee.png", "rocket.jpg"])
def test_a_blur_behind_a_sharp_thing_is_no_subject(name):
    photo = ndimage.gaussian_filter(sample("coffee.png")[:300, :420, :3], (7, 7, 0))
    photo[:, :170] = sample(name)[100:400, 150:320, :3]
    assert apply("subject", rgba(photo))[:, :170, 3].min() == 1
