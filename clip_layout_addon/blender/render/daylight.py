"""Light for a preview, as bright in a hall as in a box room."""

import math

import bpy
from mathutils import Matrix, Vector

from ...domain.room import signed_area
from ..build.materials import shader_node
from ..build.shell import Shell
from .studio import add_sun

DAYLIGHT = 1.9  # watts through the windows for each m² of floor
SET_BACK, SPREAD = 0.25, math.radians(150)  # or what stands at a window would burn out
FILL, FILL_WITHOUT_WINDOWS = 0.4, 0.6
SUN, SUN_ELEVATION, SUN_ASIDE = 5.0, math.radians(36), math.radians(32)
FLASH, FLASH_BY_DAY = 5.0, 1.5
BACKDROP = (0.04, 0.043, 0.05, 1)
# From below the horizon to the sky: lawn, trees, haze, blue.
OUTSIDE = ((0.3, (0.4, 0.48, 0.3)), (0.47, (0.55, 0.64, 0.48)), (0.56, (1.1, 1.15, 1.15)), (0.8, (0.7, 0.88, 1.15)))


def add_daylight(scene: bpy.types.Scene, shell: Shell) -> None:
    """Soft light at each window, the sun through the widest, and a glowing ceiling that stands in for many bounces."""
    windows = [(wall, o, span) for wall in shell.walls for o, span in shell.openings_in(wall) if o.kind == "window"]
    glass = sum((right - left) * (window.top - window.bottom) for _, window, (left, right) in windows)
    watts = DAYLIGHT * min(abs(signed_area(shell.room.floor)), 10 * glass) * shell.matrix.median_scale**2
    for wall, window, (left, right) in windows:
        light = bpy.data.lights.new("Daylight", "AREA")
        light.shape, light.size, light.size_y = "RECTANGLE", right - left, window.top - window.bottom
        light.energy, light.color = watts * light.size * light.size_y / glass, (0.93, 0.97, 1.0)
        light.spread = SPREAD
        obj = bpy.data.objects.new("Daylight", light)
        centre = Vector((*wall.at((left + right) / 2, -SET_BACK), (window.bottom + window.top) / 2))
        facing = wall.inward.to_3d().to_track_quat("-Z", "Y")
        obj.matrix_world, obj.visible_glossy = shell.matrix @ Matrix.LocRotScale(centre, facing, None), False
        scene.collection.objects.link(obj)
    for wall, _, _ in sorted(windows, key=lambda found: found[2][0] - found[2][1])[:1]:
        slant = Vector((*(Matrix.Rotation(SUN_ASIDE, 2) @ wall.inward), -math.tan(SUN_ELEVATION)))
        sun = add_sun(scene, shell.matrix.to_3x3() @ slant, SUN).data
        sun.angle, sun.color = 0.035, (1.0, 0.93, 0.82)
    for finish, strength in (("Ceiling", FILL if windows else FILL_WITHOUT_WINDOWS), ("Section", 0.05)):
        shader = shader_node(shell.materials[finish], "BSDF_PRINCIPLED")
        shader.inputs["Emission Color"].default_value = (1, 0.99, 0.97, 1)
        shader.inputs["Emission Strength"].default_value = strength
        shell.materials[finish].cycles.emission_sampling = "NONE"
    if "Ceiling" in shell.decoration.slots:
        _glow_unseen(shell.materials["Ceiling"])


def add_flash(scene: bpy.types.Scene, shell: Shell) -> None:
    """Even light from the camera, for a room that is too narrow for its ceiling to light what stands low."""
    light = bpy.data.lights.new("Flash", "POINT")
    light.energy = FLASH_BY_DAY if any(opening.kind == "window" for opening in shell.room.openings) else FLASH
    light.color, light.shadow_soft_size = (0.9, 0.96, 1.0), 0.0
    strength = shader_node(light, "EMISSION").inputs["Strength"]
    falloff = light.node_tree.nodes.new("ShaderNodeLightFalloff")
    falloff.inputs["Strength"].default_value = 1
    light.node_tree.links.new(falloff.outputs["Constant"], strength)
    scene.collection.objects.link(obj := bpy.data.objects.new("Flash", light))
    obj.parent, obj.visible_glossy = scene.camera, False


def _glow_unseen(ceiling: bpy.types.Material) -> None:
    """A bare ceiling lights the room white, and shows the camera its own finish."""
    tree, shader = ceiling.node_tree, shader_node(ceiling, "BSDF_PRINCIPLED")
    base, glow, seen = shader.inputs["Base Color"], shader.inputs["Emission Color"], tree.nodes.new("ShaderNodeMixRGB")
    seen.inputs[1].default_value, seen.inputs[2].default_value = glow.default_value, base.default_value
    for link in base.links:
        tree.links.new(link.from_socket, seen.inputs[2])
    tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], seen.inputs[0])
    tree.links.new(seen.outputs[0], glow)


def glaze(shell: Shell, from_outside: bool) -> None:
    """Panes let all light in. From outside they show the sky, where they would show the dark ground."""
    if glass := shell.materials.get("Glass"):
        shader, tree = shader_node(glass, "BSDF_PRINCIPLED"), glass.node_tree
        shader.inputs["Alpha"].default_value = 0
        if from_outside:
            tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], shader.inputs["Alpha"])
            shader.inputs["Base Color"].default_value, glass.cycles.emission_sampling = (0, 0, 0, 1), "NONE"
            shader.inputs["Emission Color"].default_value = (*OUTSIDE[-1][1], 1)
            shader.inputs["Emission Strength"].default_value = 0.75


def paint_sky(world: bpy.types.World, from_outside: bool) -> None:
    """A garden out of focus beyond the windows. From outside, the camera sees a dark ground that sets the room off."""
    nodes, links = world.node_tree.nodes, world.node_tree.links
    direction, noise = nodes.new("ShaderNodeNewGeometry").outputs["Position"], nodes.new("ShaderNodeTexNoise")
    noise.inputs["Scale"].default_value = 14
    links.new(direction, noise.inputs["Vector"])
    axes, height = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeMath")
    links.new(direction, axes.inputs[0])
    height.operation, height.inputs[1].default_value = "MULTIPLY_ADD", 0.9
    links.new(axes.outputs["Z"], height.inputs[0])
    treetops = nodes.new("ShaderNodeMapRange")
    treetops.inputs["To Min"].default_value, treetops.inputs["To Max"].default_value = 0.38, 0.62
    links.new(noise.outputs[0], treetops.inputs[0])
    links.new(treetops.outputs[0], height.inputs[2])
    ramp = nodes.new("ShaderNodeValToRGB")
    links.new(height.outputs[0], ramp.inputs[0])
    stops = ramp.color_ramp.elements
    stops[0].color, stops[1].color = (*OUTSIDE[0][1], 1), (*OUTSIDE[-1][1], 1)
    for position, colour in OUTSIDE:
        stops.new(position).color = (*colour, 1)
    seen = nodes.new("ShaderNodeMixRGB")
    seen.inputs[1].default_value, seen.inputs[2].default_value = (0.45, 0.45, 0.45, 1), BACKDROP
    links.new(nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], seen.inputs[0])
    if not from_outside:
        links.new(ramp.outputs[0], seen.inputs[2])
    links.new(seen.outputs[0], shader_node(world, "BACKGROUND").inputs[0])
    world.cycles.sampling_method = "NONE"
