"""Depth and object ids of the last shot. They come from Cycles' passes, one ray through the middle of each pixel."""

import bpy
import numpy as np
from bpy.types import Scene

from ..build.materials import shader_node
from .metering import changed, read_render
from .scene import PhotoScene

LEAST_ALPHA = 0.02  # glass is a surface, and the gaps in a leaf's texture are not
NOTHING_HIT = 1e9  # Cycles writes 1e10


def render_passes(photos: PhotoScene) -> tuple[np.ndarray, np.ndarray]:
    """Planar depth in the scene's units and each `pass_index`, both with the top row first and 0 for the sky."""
    scene, layer = photos.scene, photos.scene.view_layers[0]
    layer.use_pass_z = layer.use_pass_object_index = True
    layer.pass_alpha_threshold = LEAST_ALPHA
    _composite_passes(scene)
    with (
        changed(scene.cycles, samples=1, use_denoising=False, filter_width=0.01, max_bounces=0),
        changed(scene.render, use_compositing=True),
        # The pictures look through the panes, but a window's mask and depth have no holes.
        changed(shader_node(photos.pane, "BSDF_PRINCIPLED").inputs["Alpha"], default_value=1.0),
    ):
        bpy.ops.render.render(scene=scene.name)
    depth, index, _ = np.moveaxis(read_render(scene), 2, 0)
    return np.where(depth < NOTHING_HIT, depth, np.float32(0)), index.round().astype(np.uint16)


def _composite_passes(scene: Scene) -> None:
    """Depth as red and the index as green: Blender can read back no other layer of a render than its picture."""
    scene.render.use_compositing, scene.render.compositor_device = False, "CPU"
    if bpy.app.version < (5, 0):
        scene.use_nodes = True
        (tree := scene.node_tree).nodes.clear()
        output = tree.nodes.new("CompositorNodeComposite")
    else:
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        output = tree.nodes.new("NodeGroupOutput")
    passes, colour = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("CompositorNodeCombineColor")
    passes.scene = scene
    tree.links.new(passes.outputs["Depth"], colour.inputs[0])
    tree.links.new(passes.outputs["IndexOB" if bpy.app.version < (5, 0) else "Object Index"], colour.inputs[1])
    tree.links.new(colour.outputs[0], output.inputs[0])
