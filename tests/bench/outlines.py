"""F and ink of outline on the reference renders, from several sets of passes."""
from measures import f_measure
from renders import normalised, outline, reference

print("| Passes | courtyard F | Ink | board F | Ink |\n|---|---|---|---|---|")
scenes = [reference(name) for name in ("courtyard", "board")]
for with_normals in True, False:
    for label, bits in ("float", None), ("16-bit", 16), ("8-bit", 8):
        row = f"| {label} depth{' and normals' if with_normals else ' alone'} |"
        for depth, normal, truth in scenes:
            passes = dict(depth=normalised(depth, bits) if bits else depth)
            found = outline(**passes, **(dict(normal=normal) if with_normals else {})) > 0
            row += f" {f_measure(found, truth):.4f} | {found.sum() / truth.sum():.2f} |"
        print(row)
