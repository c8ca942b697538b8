"""Runs inside Blender: renders a turntable, and one frame with Freestyle, into a folder."""
import math
import sys

import bpy

folder, scene = sys.argv[-1], bpy.context.scene
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.mesh.primitive_plane_add(size=14)
bpy.ops.object.empty_add()
table = bpy.context.object


def part(add, modifier=None, smooth=True, settings=(), **shape):
    add(**shape)
    bpy.context.object.parent = table
    for key, value in dict(settings).items():
        modifiers = bpy.context.object.modifiers
        setattr(modifiers.get(modifier) or modifiers.new(modifier, modifier), key, value)
    if smooth:
        bpy.ops.object.shade_smooth()


mesh = bpy.ops.mesh
part(mesh.primitive_monkey_add, "SUBSURF", settings={"render_levels": 2}, location=(0, 1, 1.5),
     size=2.6, rotation=(0, 0, 0.3))
part(mesh.primitive_cube_add, "BEVEL", settings={"width": 0.1, "segments": 6}, size=1.3,
     location=(2.4, -0.6, 0.65), rotation=(0, 0, 0.5))
part(mesh.primitive_cube_add, "BEVEL", False, {"width": 0.08, "segments": 3}, size=1,
     location=(0.6, -1.8, 0.5), rotation=(0, 0, 0.9))
part(mesh.primitive_cylinder_add, "BEVEL", settings={"width": 0.08, "segments": 5}, radius=0.55,
     depth=1, vertices=64, location=(-1, -1.8, 0.5))
part(mesh.primitive_torus_add, major_radius=0.8, minor_radius=0.28, location=(-2.5, 0, 0.7),
     rotation=(0.6, 0, 0))
scene.camera.location, scene.camera.rotation_euler = (0, -9.5, 5), (1.16, 0, 0)
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 16, 0, False
scene.render.resolution_x, scene.render.resolution_y = 640, 480
layer = scene.view_layers[0]
layer.use_pass_z = layer.use_pass_normal = layer.use_pass_mist = True
scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
for frame in range(8):
    table.rotation_euler[2] = math.radians(frame)
    scene.render.filepath = f"{folder}/{frame}.exr"
    bpy.ops.render.render(write_still=True)
scene.render.use_freestyle, scene.render.image_settings.file_format = True, "PNG"
scene.render.filepath = f"{folder}/freestyle.png"
bpy.ops.render.render(write_still=True)
