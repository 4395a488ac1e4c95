"""Depth and object ids of a staged scene. They come from Cycles' passes, one ray through the middle of each pixel."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ..build.materials import shader_node
from ..build.shell import Shell
from .studio import render

LEAST_ALPHA = 0.02  # glass is a surface, and the gaps in a leaf's texture are not
NOTHING_HIT = 1e9  # Cycles writes 1e10


def render_passes(scene: Scene, shell: Shell, scratch: Path) -> tuple[np.ndarray, np.ndarray]:
    """Planar depth in the scene's units and each `pass_index`, both with the top row first and 0 for the sky."""
    layer = scene.view_layers[0]
    layer.use_pass_z = layer.use_pass_object_index = True
    layer.pass_alpha_threshold = LEAST_ALPHA
    _composite_passes(scene)
    with (
        _changed(scene.cycles, samples=1, use_denoising=False, filter_width=0.01, max_bounces=0),
        _changed(scene.render, use_compositing=True),
        _changed(scene.view_settings, use_curve_mapping=False),
        _changed(scene.render.image_settings, file_format="OPEN_EXR", color_depth="32"),
        _solid_panes(shell),
    ):
        render(scene, path := scratch / "passes.exr")
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    width, height = image.size
    image.pixels.foreach_get(pixels := np.empty(width * height * 4, np.float32))
    bpy.data.images.remove(image)
    depth, index = np.moveaxis(pixels.reshape(height, width, 4)[::-1, :, :2], 2, 0)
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


@contextmanager
def _changed(settings: Any, **values: object) -> Iterator[None]:
    before = {name: getattr(settings, name) for name in values}
    for name, value in values.items():
        setattr(settings, name, value)
    yield
    for name, value in before.items():
        setattr(settings, name, value)


@contextmanager
def _solid_panes(shell: Shell) -> Iterator[None]:
    """The pictures look through the panes, but a window's mask and depth have no holes."""
    if glass := shell.materials.get("Glass"):
        with _changed(shader_node(glass, "BSDF_PRINCIPLED").inputs["Alpha"], default_value=1.0):
            yield
    else:
        yield
