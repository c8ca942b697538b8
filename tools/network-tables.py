"""Turns a TensorFlow Lite file into the tables of src/network/network.h, so that no model is parsed
inside GIMP:   network-tables.py NAME MODEL OUTPUT.c

Field and operator numbers are those of TensorFlow Lite's schema. Only what our three networks use
is understood, and anything else stops the build.
"""
import math
import struct
import sys
from pathlib import Path
from typing import Any

OPERATORS = {0: "ADD", 1: "MEAN", 3: "CONVOLVE", 4: "DEPTHWISE", 6: "WIDEN", 14: "SIGMOID",
             17: "MAX_POOL", 18: "MULTIPLY", 19: "RELU", 22: "RESHAPE", 23: "RESIZE", 34: "PAD",
             45: "RESHAPE", 54: "PRELU", 117: "HARD_SWISH",
             "Convolution2DTransposeBias": "SPREAD", "Landmarks2TransformMatrix": "FRAME",
             "TransformTensorBilinear": "CROP", "TransformLandmarks": "UNFRAME"}
# The field of an operator's options that names its activation.
FUSED = {"CONVOLVE": 3, "DEPTHWISE": 4, "ADD": 0, "MULTIPLY": 0}
IN_PLACE = {"RELU", "PRELU", "HARD_SWISH", "SIGMOID", "ADD", "MULTIPLY"}
ALIGNMENT = 16


class Record:
    """A FlatBuffers table."""

    def __init__(self, data: bytes, start: int):
        self.data, self.start = data, start

    def get(self, kind: str, at: int) -> int:
        return struct.unpack_from("<" + kind, self.data, at)[0]

    def address(self, field: int) -> int | None:
        fields = self.start - self.get("i", self.start)
        if 4 + 2 * field >= self.get("H", fields):
            return None
        distance = self.get("H", fields + 4 + 2 * field)
        return self.start + distance if distance else None

    def scalar(self, field: int, kind: str) -> int:
        at = self.address(field)
        return 0 if at is None else self.get(kind, at)

    def record(self, field: int) -> "Record | None":
        at = self.address(field)
        return None if at is None else Record(self.data, at + self.get("I", at))

    def vector(self, field: int, kind: str) -> tuple[int, ...]:
        head = self.record(field)
        return struct.unpack_from(f"<{self.get('I', head.start)}{kind}", self.data,
                                  head.start + 4) if head else ()

    def records(self, field: int) -> list["Record"]:
        head = self.record(field)
        return [Record(self.data, head.start + 4 * (n + 1) + distance)
                for n, distance in enumerate(self.vector(field, "I"))] if head else []


def flex_options(data: bytes) -> dict[str, Any]:
    """A FlexBuffers map of numbers and lists of whole numbers."""
    def whole(at: int, width: int) -> int:
        return int.from_bytes(data[at:at + width], "little")

    def value(at: int, width: int, packed: int) -> Any:
        kind, inner = packed >> 2, 1 << (packed & 3)
        if kind == 3:
            return struct.unpack_from("<f" if width == 4 else "<d", data, at)[0]
        if kind in (1, 2):
            return whole(at, width)
        start = at - whole(at, width)
        places = [start + n * inner for n in range(whole(start - inner, inner))]
        if kind != 9:
            return [whole(place, inner) for place in places]
        keys, key_width = start - 3 * inner, whole(start - 2 * inner, inner)
        keys -= whole(keys, inner)
        names = [key - whole(key, key_width)
                 for key in range(keys, keys + len(places) * key_width, key_width)]
        return {data[name:data.index(0, name)].decode():
                value(place, inner, data[places[-1] + inner + n])
                for n, (name, place) in enumerate(zip(names, places))}
    return value(len(data) - 2 - data[-1], data[-1], data[-2])


class Converter:
    def __init__(self, data: bytes):
        model = Record(data, struct.unpack_from("<I", data)[0])
        self.graph, buffers = model.records(2)[0], model.records(4)
        self.kinds = [OPERATORS[bytes(code.vector(1, "B")).decode() or code.scalar(0, "b")]
                      for code in model.records(1)]
        tensors = self.graph.records(0)
        self.shapes = [(1, 1, 1, *tensor.vector(0, "i"))[-4:] for tensor in tensors]
        self.constants = {n: (tensor.scalar(1, "b"), stored) for n, tensor in enumerate(tensors)
                          if (stored := bytes(buffers[tensor.scalar(2, "I")].vector(0, "B")))}
        self.numbers: list[int] = []
        # The tensor whose memory each one is, and where those lie that are in use.
        self.owners = list(range(len(tensors)))
        self.places: dict[int, int] = {}
        self.size = 0
        self.steps: list[tuple[str, tuple[int, ...], int, Record]] = []
        for step in self.graph.records(3):
            kind = self.kinds[step.scalar(0, "I")]
            inputs, (output,) = step.vector(1, "i"), step.vector(2, "i")
            if kind == "WIDEN":
                self.constants[output] = self.constants[inputs[0]]
            elif kind == "RESHAPE":
                self.owners[output] = self.owners[inputs[0]]
            else:
                self.steps.append((kind, inputs, output, step))

    def keep(self, numbers: list[int]) -> int:
        self.numbers += numbers
        return len(self.numbers) - len(numbers)

    def halves(self, tensor: int) -> list[int]:
        kind, stored = self.constants[tensor]
        assert kind == 1, "weights are 16-bit floats"
        return list(struct.unpack(f"<{len(stored) // 2}H", stored))

    def allot(self, tensor: int) -> None:
        """The first gap that is large enough."""
        start, length = 0, math.prod(self.shapes[tensor])
        for other, place in sorted(self.places.items(), key=lambda item: item[1]):
            if start + length <= place:
                break
            start = -(-(place + math.prod(self.shapes[other])) // ALIGNMENT) * ALIGNMENT
        self.places[tensor] = start
        self.size = max(self.size, start + length)

    def tensor(self, number: int) -> str:
        return "{ %d, %d, %d, %d }" % (self.places[self.owners[number]], *self.shapes[number][1:])

    def particulars(self, kind: str, inputs: tuple[int, ...], step: Record) -> dict[str, Any]:
        options, shape = step.record(4), self.shapes[inputs[-1 if len(inputs) < 3 else 1]]
        assert kind not in FUSED or not options or not options.scalar(FUSED[kind], "b")
        if kind in ("CONVOLVE", "DEPTHWISE", "SPREAD"):
            weights, depth = self.halves(inputs[1]), math.prod(shape[1:])
            # The kernels want the outputs of each input side by side.
            if kind != "DEPTHWISE":
                depth = shape[3] if kind == "SPREAD" else depth
                weights = [each for n in range(depth) for each in weights[n::depth]]
            bias = self.halves(inputs[2]) * (4 if kind == "SPREAD" else 1)
            return {"size": shape[1], "step": options.scalar(1, "i") if options else 2,
                    "first": self.keep(weights + bias), "count": len(weights + bias)}
        if kind == "FRAME":
            given = flex_options(bytes(step.vector(5, "B")))
            assert [given[key] for key in ("scale_x", "scale_y", "output_width", "output_height",
                                           "target_rotation_radians")] == [1.5, 1.5, 16, 16, 0]
            points = [given["left_rotation_idx"], given["right_rotation_idx"],
                      *given["subset_idxs"]]
            return {"first": self.keep(points), "count": len(points)}
        if kind in ("PRELU", "MULTIPLY") and inputs[1] in self.constants:
            return {"first": self.keep(self.halves(inputs[1])), "count": math.prod(shape)}
        if kind in ("ADD", "MULTIPLY", "CROP", "UNFRAME"):
            return {"other": self.tensor(inputs[1])}
        return {}

    def source(self, name: str) -> str:
        (first,), outputs = self.graph.vector(1, "i"), self.graph.vector(2, "i")
        last_use = {self.owners[each]: n for n, step in enumerate(self.steps) for each in step[1]}
        last_use |= {self.owners[each]: len(self.steps) for each in outputs}
        self.allot(first)
        entrance, layers = self.tensor(first), []
        for n, (kind, inputs, output, step) in enumerate(self.steps):
            fields = {"in": self.tensor(inputs[0]), **self.particulars(kind, inputs, step)}
            if kind in IN_PLACE and last_use[self.owners[inputs[0]]] == n:
                self.places[output] = self.places.pop(self.owners[inputs[0]])
            else:
                self.allot(output)
            fields["out"] = self.tensor(output)
            layers.append(f"{{ INK_LAYER_{kind}, "
                          + ", ".join(f".{key} = {value}" for key, value in fields.items()) + " },")
            self.places = {each: place for each, place in self.places.items()
                           if last_use.get(each, 0) > n}
        # As text, a compiler takes the numbers ten times as fast.
        rows = ["".join(f"\\x{number:x}" for number in self.numbers[n:n + 64])
                for n in range(0, len(self.numbers), 64)]
        return "\n".join([
            '#include "network.h"', "static const InkNetworkLayer layers[] = {", *layers, "};",
            "static const guint16 numbers[] =", *(f'u"{row}"' for row in rows), ";",
            f"const InkNetwork ink_{name}_network = {{ layers, G_N_ELEMENTS (layers), numbers,",
            f"{self.size}, {entrance}, {{ {', '.join(map(self.tensor, outputs))} }} }};", ""])


Path(sys.argv[3]).write_text(Converter(Path(sys.argv[2]).read_bytes()).source(sys.argv[1]))
