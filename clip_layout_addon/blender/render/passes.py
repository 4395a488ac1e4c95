"""Depth, object ids and normals of some shots. They are Cycles' passes, one ray through the middle of each pixel."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import bpy
import numpy as np
from bpy.types import NodeSocket, NodeTree, Scene

from .metering import changed, read_render
from .scene import PhotoScene, Shot

LEAST_ALPHA = 0.02  # glass is a surface, and the gaps in a leaf's texture are not
NOTHING_HIT = 1e9  # Cycles writes 1e10


def render_passes(photos: PhotoScene, shots: Sequence[Shot]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Planar depth in the scene's units and each `pass_index`, both with the top row first and 0 for the sky."""
    layer = photos.scene.view_layers[0]
    layer.use_pass_z = layer.use_pass_object_index = True
    tree, passes, picture = _compositor(photos.scene)
    colour = tree.nodes.new("CompositorNodeCombineColor")
    tree.links.new(passes["Depth"], colour.inputs[0])
    tree.links.new(passes["IndexOB" if bpy.app.version < (5, 0) else "Object Index"], colour.inputs[1])
    tree.links.new(colour.outputs[0], picture)
    for shot in shots:
        depth, index, _ = np.moveaxis(_render(photos, shot), 2, 0)
        yield np.where(depth < NOTHING_HIT, depth, np.float32(0)), index.round().astype(np.uint16)


def render_normals(photos: PhotoScene, shots: Sequence[Shot]) -> Iterator[np.ndarray]:
    """Unit vectors in the world, and zeros for the sky. Smooth shading counts, and normal and bump maps do not."""
    photos.scene.view_layers[0].use_pass_normal = True
    tree, passes, picture = _compositor(photos.scene)
    tree.links.new(passes["Normal"], picture)
    trees = (*bpy.data.node_groups, *(material.node_tree for material in bpy.data.materials if material.node_tree))
    with ExitStack() as stack:
        for node in (node for tree in trees for node in tree.nodes if node.type in ("NORMAL_MAP", "BUMP")):
            stack.enter_context(changed(node.inputs["Strength"], default_value=0.0))
        for shot in shots:
            normals = _render(photos, shot)
            yield normals / np.linalg.norm(normals, axis=2, keepdims=True).clip(1e-9)


def _render(photos: PhotoScene, shot: Shot) -> np.ndarray:
    photos.show(shot, solid_panes=True)  # the pictures look through them, but a window's mask and depth have no holes
    scene = photos.scene
    scene.render.resolution_x, scene.render.resolution_y = shot.resolution
    scene.view_layers[0].pass_alpha_threshold = LEAST_ALPHA
    with (
        changed(scene.cycles, samples=1, use_denoising=False, filter_width=0.01, max_bounces=0),
        changed(scene.render, use_compositing=True),
    ):
        bpy.ops.render.render(scene=scene.name)
    return read_render(scene)


def _compositor(scene: Scene) -> tuple[NodeTree, dict[str, NodeSocket], NodeSocket]:
    """With the passes, and the picture that they are to go into: Blender can read back no other layer of a render."""
    scene.render.use_compositing, scene.render.compositor_device = False, "CPU"
    if bpy.app.version < (5, 0):
        scene.use_nodes = True
        (tree := scene.node_tree).nodes.clear()
        output = tree.nodes.new("CompositorNodeComposite")
    else:
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        output = tree.nodes.new("NodeGroupOutput")
    passes = tree.nodes.new("CompositorNodeRLayers")
    passes.scene = scene
    return tree, passes.outputs, output.inputs[0]
