"""glTF, for game engines and the web."""

from collections.abc import Sequence
from pathlib import Path

import bpy

from .bodies import Body
from .options import MARK

GODOT = "-convcolonly"  # a node whose name ends so becomes a convex collider, and is not drawn
LONGEST_NAME = 40  # bytes of a piece's name in those of its colliders, which Blender would cut at 63


def write_gltf(path: Path, collided: Sequence[Body]) -> list[str]:
    """Returns notes."""
    scene, meshes, colliders = bpy.context.scene, {}, list[bpy.types.Object]()
    for body in collided:
        name = body.root.name.encode()[:LONGEST_NAME].decode(errors="ignore")
        for n, hull in enumerate(body.shape.hulls):
            if (body.shape, n) not in meshes:
                meshes[body.shape, n] = mesh = bpy.data.meshes.new("Collider")
                mesh.from_pydata(hull.mesh[0].tolist(), [], hull.mesh[1].tolist(), shade_flat=False)
            colliders.append(obj := bpy.data.objects.new(f"{name} {len(colliders) + 1}{GODOT}", meshes[body.shape, n]))
            obj.parent, obj.matrix_basis = body.root, body.frame
            obj.matrix_parent_inverse = body.root.matrix_world.inverted_safe()
            scene.collection.objects.link(obj)
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format="GLB",
        export_copyright=MARK,
        export_extras=True,
        export_apply=any(obj.modifiers for obj in scene.objects),
        export_lights=True,
        export_import_convert_lighting_mode="SPEC",
        export_animations=bool(bpy.data.actions),
        use_active_scene=True,
    )
    bpy.data.batch_remove([*colliders, *meshes.values()])
    lost = sum(obj.type == "LIGHT" and obj.data.type == "AREA" for obj in scene.objects)
    return [f"glTF has no area lights, so {lost} of the lights are left out"] if lost else []
