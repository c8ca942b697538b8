"""Render passes: the two reference scenes, and small scenes traced here."""
import exr
import numpy as np
from operations import HARD_LINES, Gegl, Graph, to_array, to_buffer
from pictures import PROJECT, flat, outside_data, read, rgba

PADS = {"depth": "aux", "normal": "aux2", "id": "aux3"}
DATA = "RGBA float"


def load(path, encoding=DATA):
    parent = Gegl.Node()
    node = parent.create_child("gegl:load")
    node.set_property("path", str(path))
    box = node.get_bounding_box()
    buffer = Gegl.Buffer.new(encoding, 0, 0, box.width, box.height)
    node.blit_buffer(buffer, box, 0, Gegl.AbyssPolicy.NONE)
    return to_array(buffer, encoding=encoding)


def reference(scene):
    """Depth, normals and the true lines. Of the two scenes, only the courtyard is a sample."""
    folder = PROJECT / "data/samples" / scene
    if not folder.exists():
        folder = outside_data("renders") / scene
    depth, normal = load(folder / "depth.exr"), load(folder / "normal.exr")
    return depth[..., 0], normal[..., :3], read(folder / "truth.png")[..., 0] > 0


def write_as_blender_does(path, depth, normal):
    """A multi-layer EXR with Blender's names. Its picture is flat, and so shows no lines."""
    planes = {"Depth.Z": depth}
    planes |= {f"Normal.{axis}": normal[..., i] for i, axis in enumerate("XYZ")}
    planes |= {f"Combined.{c}": np.full_like(depth, 1 if c == "A" else 0.2) for c in "RGBA"}
    return exr.write(path, {f"ViewLayer.{name}": plane.astype(np.float32)
                            for name, plane in planes.items()})


def pass_buffer(values, **options):
    return to_buffer(rgba(values), DATA, given=DATA, **options)


def outline(picture=None, **arguments):
    passes = {pad: arguments.pop(key) for key, pad in PADS.items() if key in arguments}
    if picture is None:
        picture = flat(0.5, *next(iter(passes.values())).shape[1::-1])
    graph = Graph("outline", to_buffer(picture), False, **{**HARD_LINES, **arguments})
    for pad, values in passes.items():
        graph.connect(pad, pass_buffer(values))
    return graph.render()[..., 0]


def normalised(depth, bits=None):
    """Near is black, and the background is 1."""
    hit = depth < 1e9
    values = np.where(hit, (depth - depth[hit].min()) / np.ptp(depth[hit]), 1)
    return (values * (2**bits - 1)).round() / (2**bits - 1) if bits else values


def boundaries(labels):
    found = np.zeros(labels.shape, bool)
    found[:, :-1] |= labels[:, :-1] != labels[:, 1:]
    found[:-1] |= labels[:-1] != labels[1:]
    return found


def traced(seed, orthographic=False, width=480, height=300):
    """Boxes, plates and balls on a floor, from a random view: depth, normals and face numbers."""
    random = np.random.default_rng(seed)
    turn, tilt = random.uniform(0, 7), random.uniform(0.5 if orthographic else 0.1, 0.9)
    ahead = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), -np.sin(tilt)])
    right = np.array([np.sin(turn), -np.cos(turn), 0])
    y, x = (np.mgrid[:height, :width][..., None] + 0.5) / width
    aside = (x - 0.5) * right + (y - height / width / 2) * np.cross(ahead, right)
    origin = -300 * ahead + 14 * aside if orthographic else -14 * ahead + 0 * aside
    ray = ahead + (0 if orthographic else 1) * aside
    depth = np.full((height, width), 1e10)
    normal, face = np.zeros((height, width, 3)), np.zeros((height, width), int)

    def put(distance, hit, facing, number):
        hit = hit & (distance > 0) & (distance < depth)
        depth[hit], normal[hit], face[hit] = distance[hit], facing[hit], number[hit]

    boxes = [((-400, -400, -1), (400, 400, 0))]
    for _ in range(9):
        low = np.append(random.uniform(-5, 3, 2), 0)
        boxes.append((low, low + np.append(random.uniform(0.5, 2, 2), 2 ** random.uniform(-4, 1))))
    for i, (low, high) in enumerate(boxes):
        a, b = (np.subtract(corner, origin) / (ray + 1e-12) for corner in (low, high))
        enter, axis = np.minimum(a, b).max(2), np.minimum(a, b).argmax(2)
        put(enter, enter < np.maximum(a, b).min(2), -np.eye(3)[axis] * np.sign(ray),
            1 + 3 * i + axis)
    for i in range(3):
        radius = random.uniform(0.3, 1.2)
        centre = np.append(random.uniform(-5, 5, 2), 2.2 + radius)
        a, b = (ray**2).sum(2), ((origin - centre) * ray).sum(2)
        square = b**2 - a * (((origin - centre) ** 2).sum(2) - radius**2)
        distance = (-b - np.sqrt(abs(square))) / a
        put(distance, square > 0, (origin + distance[..., None] * ray - centre) / radius,
            np.full_like(face, 100 + i))
    return depth, normal, face


def marched(distance, size, turn=0.6, tilt=0.5, samples=3):
    """An orthographic view of a signed distance, in pixels: depth from each pixel's middle, and
    antialiased normals. Also a function that gives the pixel coordinates of points."""
    ahead = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), -np.sin(tilt)])
    right = np.array([np.sin(turn), -np.cos(turn), 0])
    axes = np.array([right, np.cross(ahead, right)])
    y, x = (np.mgrid[:size * samples, :size * samples].reshape(2, -1) + 0.5) / samples - size / 2
    start = np.column_stack([x, y]) @ axes - size * ahead
    depth, going = np.zeros(len(x)), np.arange(len(x))
    for _ in range(300):
        step = distance(start[going] + depth[going, None] * ahead)
        depth[going] += step
        going = going[(step > 1e-3) & (depth[going] < 2 * size)]
    at, hit = start + depth[:, None] * ahead, depth < 2 * size
    normal = np.column_stack([distance(at + d) - distance(at - d) for d in 0.01 * np.eye(3)]) / 0.02
    normal = (normal * hit[:, None]).reshape(size, samples, size, samples, 3).mean((1, 3))
    depth = np.where(hit, depth + size, 1e10).reshape(size, samples, size, samples)
    return depth[:, samples // 2, :, samples // 2], normal, lambda p: p @ axes.T + size / 2


def rounded_box(half, radius):
    def distance(points):
        beyond = abs(points) - (half - radius)
        return np.linalg.norm(beyond.clip(0), axis=1) + beyond.max(1).clip(None, 0) - radius
    return distance


def cryptomatte(cover, inside=-3.1e-21, outside=7.4e17):
    """Two ranks, each an ID and its coverage."""
    first, second = np.where(cover >= 0.5, [[[inside]], [[outside]]], [[[outside]], [[inside]]])
    most = np.maximum(cover, 1 - cover)
    return np.dstack([first, most, second * (most < 1), 1 - most]).astype(np.float32)
