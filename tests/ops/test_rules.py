"""What every filter keeps to. The operations come from GEGL's registry."""
import math
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest
from measures import f_measure
from operations import (NEED_A_SUBJECT, Gegl, Graph, apply, color, names, nicks, properties,
                        to_buffer, variations)
from pictures import PROJECT, flat, portrait, sample
from presets import FILE, preset

NAMES = names()
# These read the numbers that are stored, whose meaning a conversion changes.
READ_DATA = {"outline", "pass-edges", "intersection"}
# Every processor runs the baseline, so one set at least is always compared with plain C.
NEEDED_FLAGS = {"baseline": [], "avx2": ["avx2", "fma"], "avx512": ["avx512f", "avx512bw"]}
ABOUT_THE_SUBJECT = {"background", "faces", "show-subject", "strands"}
each_operation = pytest.mark.parametrize("name", NAMES)
# Only a procedure has a selection to give.
VARIATIONS = [(n, s) for n in NAMES for s in variations(n) if s != {"source": "selection"}]
CASES = {f"{n}{list(s.items())}": (n, s) for n, s in VARIATIONS} | {
    name: (name.split("/")[0], preset(name)) for name in FILE.sections()}
Case = namedtuple("Case", "name settings bounds expected")


def scene(name="", settings=()):
    """Larger than a tile, of odd size, opaque in some tiles and not in others. Where the settings
    are about the scale, it is large enough to have one. Where they are about the subject, it is
    a portrait, with too little that is clear to pass for a cut-out."""
    picture = sample()[90:251, 130:433].copy()
    if name == "subject" or ABOUT_THE_SUBJECT & set(settings):
        picture = portrait(303, 291)
    if "follow-scale" in settings and len(settings) <= 3:
        picture = np.pad(picture, ((0, 260), (0, 400), (0, 0)), "symmetric")
    # Any neighbour stands in for a pixel that is missing from these.
    picture[98:105, 198:205] = picture[78:85, 98:105] = (0.4, 0.6, 0.2, 1)
    picture[20:60, 10:50, 3] = 0
    picture[30:50, 50:70, 3] = 128 / 255
    return picture


@pytest.fixture(scope="module", params=CASES)
def case(request):
    """A variation or a preset, and its scene drawn in one piece, which the rules compare with."""
    name, settings = CASES[request.param]
    graph = Graph(name, to_buffer(scene(name, settings)), **settings)
    return Case(name, settings, graph.bounds(), graph.render())


def same(a, b):
    np.testing.assert_array_equal(a, b)


@pytest.mark.parametrize("name, key", sorted({(n, list(s)[-1]) for n, s in VARIATIONS if s}))
@pytest.mark.again
def test_each_variation_changes_something(name, key):
    """Or the rules below would never reach its code. "Automatic" is one of the other choices,
    and so is a cut-out's subject."""
    cases = [s for n, s in VARIATIONS if n == name and list(s)[-1:] == [key]]
    spec = properties(name)[key]
    choices = set(nicks(spec)) if hasattr(spec, "enum_class") else set()
    if key != "follow-scale" and not choices & {"auto", "subject"}:
        cases.append({k: value for k, value in cases[0].items() if k != key})
    picture = scene(name, cases[0])
    results = {Graph(name, to_buffer(picture), **s).render().tobytes() for s in cases}
    assert len(results) == len(cases)


def test_pieces_make_the_whole(case):
    name, settings, box, expected = case
    graph = Graph(name, to_buffer(scene(name, settings)), **settings)
    for y in range(0, box.height, 67):
        for x in reversed(range(0, box.width, 109)):
            part = expected[y:y + 67, x:x + 109]
            same(graph.render((box.x + x, box.y + y, part.shape[1], part.shape[0])), part)


@pytest.mark.again
def test_origin_and_threads_do_not_matter(case, monkeypatch):
    name, settings, _, expected = case
    config = Gegl.config().props
    monkeypatch.setattr(config, "threads", 1 if config.threads > 1 else 5)
    buffer = to_buffer(scene(name, settings), origin=(-77, 131))
    same(Graph(name, buffer, **settings).render(), expected)


@each_operation
def test_only_what_was_asked_for_is_needed(name):
    """With an operation in front, only the rectangles that we require hold pixels."""
    graph = Graph(name, to_buffer(scene(name)))
    copy = graph.parent.create_child("inkfacet:bilateral")
    copy.set_property("radius", 0)
    graph.source.link(copy)
    for pad in ["input", *graph.pads()]:
        copy.connect_to("output", graph.node, pad)
    expected = apply(name, apply("bilateral", scene(name), radius=0))
    same(graph.render((100, 70, 30, 20)), expected[70:90, 100:130])
    same(graph.render((200, 90, 30, 20)), expected[90:110, 200:230])


def run_with(isa, script, *arguments):
    """In a new process, as the choice is made once. Returns whether the module took that set."""
    environment = dict(os.environ, INKFACET_ISA=isa, PYTHONPATH=str(PROJECT / "tests/support"))
    done = subprocess.run([sys.executable, "-c", script, *arguments], env=environment, text=True,
                          capture_output=True)
    assert done.returncode == 0, done.stderr
    return f"INKFACET_ISA={isa} does not run here" not in done.stderr


def results_with(isa, folder):
    script = (
        "import sys, numpy, operations as o\n"
        "scene = numpy.load(sys.argv[1])\n"
        "numpy.savez(sys.argv[2], **{f'{n} {s}': o.apply(n, scene, 'R\\'G\\'B\\'A u8', **s)"
        " for n in o.names() for s in o.variations(n)})"
    )
    np.save(folder / "scene.npy", scene("subject")[30:230])
    assert run_with(isa, script, folder / "scene.npy", folder / isa), f"{isa} was not used"
    return np.load(folder / f"{isa}.npz")


@pytest.fixture(scope="module")
def plain_results(tmp_path_factory):
    return results_with("plain", tmp_path_factory.mktemp("plain"))


@pytest.mark.parametrize("isa", NEEDED_FLAGS)
@pytest.mark.again
def test_instruction_sets_agree(isa, plain_results, tmp_path):
    lacking = [flag for flag in NEEDED_FLAGS[isa]
               if flag not in Path("/proc/cpuinfo").read_text().split()]
    if lacking:
        pytest.skip(f"{isa} was not compared: this processor lacks {' and '.join(lacking)}")
    results = results_with(isa, tmp_path)
    assert results.files == plain_results.files and len(results.files) >= len(NAMES)
    for key, expected in plain_results.items():
        np.testing.assert_allclose(results[key], expected, 0, 1e-5 * key.startswith("bilateral"),
                                   err_msg=key)


def test_an_instruction_set_that_is_not_used_says_so():
    """Or the comparison above could be of one set with itself."""
    script = "import numpy, operations; operations.apply('sobel', numpy.ones((8, 8, 4)))"
    assert not run_with("unknown", script)


def test_a_changed_setting_leaves_nothing_stale(case):
    name, settings, _, expected = case
    graph = Graph(name, to_buffer(scene(name, settings)))
    graph.render()
    graph.set(**settings)
    same(graph.render(), expected)


@pytest.mark.parametrize("name, settings", CASES.values(), ids=CASES.keys())
@pytest.mark.again
def test_a_layer_without_alpha_gives_the_same(name, settings):
    """Its result may come as one grey channel, which a change of style has to undo."""
    picture = portrait(170, 170) if name in NEED_A_SUBJECT else sample()[90:160, 130:300]
    graph = Graph(name, to_buffer(picture, "R'G'B' u8"))
    graph.render()
    graph.set(**settings)
    same(graph.render(), Graph(name, to_buffer(picture, "R'G'B'A u8"), **settings).render())


@pytest.mark.parametrize("name, settings", [
    ("canny", dict(detail=0.7)), ("canny", dict(auto=False, high=0.3)), ("canny", dict(width=3)),
    ("line-art", dict(detail=0.7)), ("line-art", dict(width=3)), ("pass-edges", dict(width=3)),
    ("line-art", dict(ink=color(1, 0, 0))), ("low-poly", dict(wire_width=2)),
    ("sketch", dict(detail=0.7)), ("sketch", dict(blacks=0.8)),
])
def test_a_late_setting_does_not_read_the_picture_again(name, settings):
    buffer = to_buffer(scene(name))
    graph = Graph(name, buffer)
    graph.render()
    buffer.freeze_changed()
    buffer.clear(buffer.get_extent())
    graph.set(**settings)
    same(graph.render(), Graph(name, to_buffer(scene(name)), **settings).render())


@each_operation
@pytest.mark.again
def test_a_changed_number_leaves_nothing_stale(name):
    numbers = {key: s for key, s in properties(name).items() if hasattr(s, "maximum")}
    picture = scene(name)[:90, :120]
    for start in variations(name):
        if set(start) & {"style", "antialias", "follow-scale"}:
            continue
        settings = dict(start)
        graph = Graph(name, to_buffer(picture), **settings)
        for key, spec in numbers.items():
            graph.render()
            default = spec.default_value
            settings[key] = type(default)(max(default * 0.6, spec.minimum) if default
                                          else min(1, spec.maximum))
            graph.set(**{key: settings[key]})
            fresh = Graph(name, to_buffer(picture), **settings).render()
            np.testing.assert_array_equal(graph.render(), fresh, str(settings))


@each_operation
def test_a_changed_input_leaves_nothing_stale(name):
    picture = scene(name)
    buffer = to_buffer(picture)
    graph = Graph(name, buffer)
    graph.render()
    picture[100:130, 200:240] = 1
    buffer.set(Gegl.Rectangle.new(200, 100, 40, 30), "R'G'B'A u8", b"\xff" * (4 * 40 * 30))
    same(graph.render(), Graph(name, to_buffer(picture)).render())
    graph.source.set_property("buffer", to_buffer(picture[::-1]))
    same(graph.render(), Graph(name, to_buffer(picture[::-1])).render())


@pytest.mark.parametrize("name", sorted(set(NAMES) - READ_DATA))
@pytest.mark.parametrize("stored", ["R'G'B'A u8", "R'G'B'A u16", "RGBA float"])
@pytest.mark.again
def test_precision_does_not_matter(name, stored):
    expected, result = apply(name, scene(name)), apply(name, scene(name), stored)
    assert (abs(result - expected) > 1e-3).mean() < 0.005


@pytest.mark.again
def test_colour_under_no_alpha_changes_nothing(case):
    name, settings, _, expected = case
    picture = scene(name, settings)
    picture[20:60, 10:50, :3] = np.random.default_rng(0).random((40, 40, 3))
    picture[25, 25, :3] = np.nan
    same(Graph(name, to_buffer(picture), **settings).render(), expected)


def extent(graph):
    box = graph.bounds()
    return box.x, box.y, box.width, box.height


def flat_layer(width=40, height=30):
    return to_buffer(flat(0.7, width, height), origin=(5, -3))


def grown(margin):
    return 5 - margin, -3 - margin, 40 + 2 * margin, 30 + 2 * margin


def hull_margin(offset, shading):
    """The offset, which may be raised to 0.55, the shading outside it, and a pixel to spare."""
    return math.ceil(max(offset, 0.55) + shading) + 1


@pytest.mark.parametrize("name", sorted(set(NAMES) - NEED_A_SUBJECT))
def test_the_border_is_no_edge(name):
    graph = Graph(name, flat_layer())
    assert extent(graph) == grown(0)
    wider = Graph(name, flat_layer(80, 60)).render(grown(0))
    if name != "pen-shading":  # Its strokes are laid out from the picture's middle.
        np.testing.assert_allclose(graph.render(grown(0)), wider, atol=1e-5)
    if name in ("hatch", "pen-shading"):
        # Its strokes are no even tone, but each side of the border has its share of them.
        ink = 1 - Graph(name, flat_layer(600, 600)).render()[..., 0]
        sides = ink[0], ink[-1], ink[:, 0], ink[:, -1]
        if name == "pen-shading":  # A pen stays on the sheet.
            sides = ink[2], ink[-3], ink[:, 2], ink[:, -3]
        shares = [part.mean() for part in (ink, *sides)]
        assert shares == pytest.approx([1 - 0.7] * 5, abs=0.03 if name == "hatch" else 0.05)
    else:
        assert np.ptp(wider, axis=(0, 1)).max() < 1e-5


@pytest.mark.parametrize("settings, shading", [
    (dict(thickness=3), 3), (dict(thickness=7.5, offset=10), 7.5),
    (dict(thickness=3, offset=-10), 3), (dict(thickness=9, side="inside"), 0),
    (dict(shading="gradient", thickness=12, side="both"), 12),
    (dict(shading="contours", rings=3, spacing=8, thickness=2), 2 * 8 + 2 / 2),
])
def test_hull_makes_room_around_a_flat_picture_and_draws_nothing(settings, shading):
    graph = Graph("hull", flat_layer(), **settings)
    margin = hull_margin(settings.get("offset", 0), shading)
    assert extent(graph) == grown(margin)
    result = graph.render()
    same(result[..., 3], np.pad(np.ones((30, 40)), margin))
    np.testing.assert_allclose(result[margin:-margin, margin:-margin], flat(0.7, 40, 30), atol=1e-5)


def test_a_flat_picture_is_all_ground_which_a_sticker_cuts_away():
    graph = Graph("hull", flat_layer(), shading="sticker", offset=15)
    assert extent(graph) == grown(hull_margin(15, 0))
    assert not graph.render()[..., 3].any()


def test_missing_pixels_do_not_spread(case):
    name, settings, box, expected = case
    spoilt = scene(name, settings)
    spoilt[101, 201, 1], spoilt[81, 101, :3], spoilt[81, 102, 3] = np.nan, np.inf, -np.inf
    result, others = apply(name, spoilt, **settings), np.isfinite(spoilt).all(2)
    assert np.isfinite(result).all()
    same(result[others], expected[-box.y:, -box.x:][:len(result), :result.shape[1]][others])


@pytest.mark.parametrize("name", [name for name in NAMES if "antialias" in properties(name)
                                  and "style" in properties(name) and name not in READ_DATA])
def test_hard_and_smooth_lines_lie_together(name):
    hard, smooth = (apply(name, scene(name), style="white-on-black", antialias=antialias)[..., 0]
                    for antialias in (False, True))
    assert np.isin(hard, (0, 1)).all()
    assert f_measure(smooth > 0.3, hard > 0) > 0.98


@each_operation
@pytest.mark.again
def test_the_same_seed_gives_the_same_picture(name):
    seed = {"seed": 7} if "seed" in properties(name) else {}
    same(apply(name, scene(name), **seed), apply(name, scene(name), **seed))
    if seed:
        assert (apply(name, scene(name), **seed) != apply(name, scene(name), seed=8)).any()
