"""What every filter keeps to. The operations come from GEGL's registry."""
import os
import subprocess
import sys

import numpy as np
import pytest
from measures import f_measure
from operations import Gegl, Graph, apply, color, names, properties, to_buffer, variations
from pictures import PROJECT, flat, sample

NAMES = names()
# These read the numbers that are stored, whose meaning a conversion changes.
READ_DATA = {"outline", "pass-edges", "intersection"}
each_operation = pytest.mark.parametrize("name", NAMES)
each_variation = pytest.mark.parametrize(
    "name, settings",
    [pytest.param(n, s, id=f"{n}{list(s.items())}") for n in NAMES for s in variations(n)
     if s != {"source": "selection"}],  # Only a procedure has a selection to give.
)


def scene():
    """Larger than a tile, of odd size, opaque in some tiles and not in others."""
    picture = sample()[90:251, 130:433].copy()
    picture[20:60, 10:50, 3] = 0
    picture[30:50, 50:70, 3] = 128 / 255
    return picture


def same(a, b):
    np.testing.assert_array_equal(a, b)


@each_variation
def test_pieces_make_the_whole(name, settings):
    whole = Graph(name, to_buffer(scene()), **settings)
    expected, box = whole.render(), whole.bounds()
    graph = Graph(name, to_buffer(scene()), **settings)
    for y in range(0, box.height, 67):
        for x in reversed(range(0, box.width, 109)):
            part = expected[y:y + 67, x:x + 109]
            same(graph.render((box.x + x, box.y + y, part.shape[1], part.shape[0])), part)


@each_variation
def test_origin_and_threads_do_not_matter(name, settings):
    results = []
    for threads, origin in (1, (0, 0)), (5, (-77, 131)):
        Gegl.config().props.threads = threads
        results.append(Graph(name, to_buffer(scene(), origin=origin), **settings).render())
    same(*results)


@each_operation
def test_only_what_was_asked_for_is_needed(name):
    """With an operation in front, only the rectangles that we require hold pixels."""
    graph = Graph(name, to_buffer(scene()))
    copy = graph.parent.create_child("inkfacet:bilateral")
    copy.set_property("radius", 0)
    graph.source.link(copy)
    for pad in ["input", *graph.pads()]:
        copy.connect_to("output", graph.node, pad)
    expected = apply(name, apply("bilateral", scene(), radius=0))
    same(graph.render((100, 70, 30, 20)), expected[70:90, 100:130])
    same(graph.render((200, 90, 30, 20)), expected[90:110, 200:230])


def test_instruction_sets_agree(tmp_path):
    script = (
        "import sys, numpy, operations as o, test_rules as t\n"
        "numpy.savez(sys.argv[1], **{f'{n} {s}': o.apply(n, t.scene(), 'R\\'G\\'B\\'A u8', **s)"
        " for n in o.names() for s in o.variations(n)})"
    )
    path = os.pathsep.join(str(PROJECT / "tests" / folder) for folder in ("support", "ops"))
    results = []
    for isa in "plain", "baseline", "avx2", "avx512":
        environment = dict(os.environ, INKFACET_ISA=isa, PYTHONPATH=path)
        subprocess.run([sys.executable, "-c", script, tmp_path / isa], env=environment, check=True)
        results.append(np.load(tmp_path / f"{isa}.npz"))
    for key in results[0]:
        for other in results[1:]:
            np.testing.assert_array_equal(other[key], results[0][key], key)


@each_variation
def test_a_changed_setting_leaves_nothing_stale(name, settings):
    graph = Graph(name, to_buffer(scene()))
    graph.render()
    graph.set(**settings)
    same(graph.render(), Graph(name, to_buffer(scene()), **settings).render())


@each_variation
def test_a_layer_without_alpha_gives_the_same(name, settings):
    """Its result may come as one grey channel, which a change of style has to undo."""
    picture = sample()[90:160, 130:300]
    graph = Graph(name, to_buffer(picture, "R'G'B' u8"))
    graph.render()
    graph.set(**settings)
    same(graph.render(), Graph(name, to_buffer(picture, "R'G'B'A u8"), **settings).render())


@pytest.mark.parametrize("name, settings", [
    ("canny", dict(detail=0.7)), ("canny", dict(auto=False, high=0.3)), ("canny", dict(width=3)),
    ("line-art", dict(detail=0.7)), ("line-art", dict(width=3)), ("pass-edges", dict(width=3)),
    ("line-art", dict(ink=color(1, 0, 0))), ("low-poly", dict(wire_width=2)),
])
def test_a_late_setting_does_not_read_the_picture_again(name, settings):
    buffer = to_buffer(scene())
    graph = Graph(name, buffer)
    graph.render()
    buffer.freeze_changed()
    buffer.clear(buffer.get_extent())
    graph.set(**settings)
    same(graph.render(), Graph(name, to_buffer(scene()), **settings).render())


@each_operation
def test_a_changed_number_leaves_nothing_stale(name):
    numbers = {key: s for key, s in properties(name).items() if hasattr(s, "maximum")}
    picture = scene()[:90, :120]
    for start in variations(name):
        if set(start) & {"style", "antialias"}:
            continue
        settings = dict(start)
        graph = Graph(name, to_buffer(picture), **settings)
        for key, spec in numbers.items():
            graph.render()
            default = spec.default_value
            settings[key] = type(default)(max(default * 0.6, spec.minimum) if default else 1)
            graph.set(**{key: settings[key]})
            fresh = Graph(name, to_buffer(picture), **settings).render()
            np.testing.assert_array_equal(graph.render(), fresh, str(settings))


@each_operation
def test_a_changed_input_leaves_nothing_stale(name):
    picture = scene()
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
def test_precision_does_not_matter(name, stored):
    expected, result = apply(name, scene()), apply(name, scene(), stored)
    assert (abs(result - expected) > 1e-3).mean() < 0.005


@each_variation
def test_colour_under_no_alpha_changes_nothing(name, settings):
    picture = scene()
    picture[20:60, 10:50, :3] = np.random.default_rng(0).random((40, 40, 3))
    picture[25, 25, :3] = np.nan
    same(apply(name, picture, **settings), apply(name, scene(), **settings))


@each_operation
def test_the_border_is_no_edge(name):
    graph = Graph(name, to_buffer(flat(0.7, 40, 30), origin=(5, -3)))
    box = graph.bounds()
    assert name == "hull" or (box.x, box.y, box.width, box.height) == (5, -3, 40, 30)
    wider = Graph(name, to_buffer(flat(0.7, 80, 60), origin=(5, -3))).render((5, -3, 40, 30))
    np.testing.assert_allclose(graph.render((5, -3, 40, 30)), wider, atol=1e-5)
    assert name == "hatch" or np.ptp(wider, axis=(0, 1)).max() < 1e-5


@each_variation
def test_missing_pixels_do_not_spread(name, settings):
    clean = scene()
    clean[98:105, 198:205] = clean[78:85, 98:105] = (0.4, 0.6, 0.2, 1)
    spoilt = clean.copy()
    spoilt[101, 201, 1], spoilt[81, 101, :3], spoilt[81, 102, 3] = np.nan, np.inf, -np.inf
    result, others = apply(name, spoilt, **settings), np.isfinite(spoilt).all(2)
    assert np.isfinite(result).all()
    same(result[others], apply(name, clean, **settings)[others])


@pytest.mark.parametrize("name", [name for name in NAMES if "antialias" in properties(name)
                                  and "style" in properties(name) and name not in READ_DATA])
def test_hard_and_smooth_lines_lie_together(name):
    hard, smooth = (apply(name, scene(), style="white-on-black", antialias=antialias)[..., 0]
                    for antialias in (False, True))
    assert np.isin(hard, (0, 1)).all()
    assert f_measure(smooth > 0.3, hard > 0) > 0.98


@each_operation
def test_the_same_seed_gives_the_same_picture(name):
    seed = {"seed": 7} if "seed" in properties(name) else {}
    same(apply(name, scene(), **seed), apply(name, scene(), **seed))
    if seed:
        assert (apply(name, scene(), **seed) != apply(name, scene(), seed=8)).any()
