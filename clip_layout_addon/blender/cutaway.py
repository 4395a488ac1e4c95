"""Stages and renders a preview. This runs in a Blender of its own, started by `preview`."""

import json
import math
from pathlib import Path

import bpy
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import intersect_line_line_2d

from ..scene.room import Piece
from ..scene.schema import room_from_json
from .materials import shader_node
from .shell import CUT_HEIGHT, PRISM, Shell, Wall
from .studio import add_sun, new_studio, render

RESOLUTION = (1200, 900)
ELEVATIONS = (38, 54)  # degrees; the steeper one looks over a wardrobe
BACKDROP = (0.045, 0.05, 0.06, 1)


def _is_cut_away(shell: Shell, wall: Wall, toward_camera: Vector) -> bool:
    """True for a wall that the camera sees from behind, or that would hide floor beyond it."""
    if wall.inward.dot(toward_camera.xy) < 0.05:
        return True
    reach = -toward_camera.xy / toward_camera.z * shell.room.ceiling_height * 0.75
    starts = [wall.at(wall.length * share, -0.01) for share in (0.1, 0.5, 0.9)]
    return any(intersect_line_line_2d(s, s + reach, other.start, other.end) for s in starts for other in shell.walls)


def _box(shell: Shell, piece: Piece) -> list[Vector]:
    return [Vector((*corner, z)) - shell.origin for z in (piece.bottom, piece.top) for corner in piece.corners()]


def _viewpoint(shell: Shell) -> Vector:
    """The direction to the camera: across a corner, with the main pieces seen from the front and unobstructed."""
    pieces = [piece for piece in shell.room.objects if piece.bottom < 1 and piece.top > 0.1]
    tall = [(piece, BVHTree.FromPolygons(_box(shell, piece), PRISM)) for piece in pieces if piece.top > 1.7]

    def shown(piece: Piece, toward_camera: Vector) -> float:
        facing = toward_camera.xy.normalized().dot(Vector((math.sin(piece.yaw), -math.cos(piece.yaw))))
        box = _box(shell, piece)
        samples = [box[n].lerp(box[(n + 2) % 4 + 4], 0.3) for n in range(4)]
        hidden = sum(
            any(other is not piece and tree.ray_cast(sample, toward_camera)[0] for other, tree in tall)
            for sample in samples
        )
        weight = 6 if piece.kind in ("bed", "sofa") else piece.size[0] * piece.size[2]
        return weight * (facing * (piece.kind not in ("dining_table", "chair", "plant")) - 0.4 * hidden)

    def merit(toward_camera: Vector) -> float:
        tie_break = 0.01 * toward_camera.dot(Vector((0.5, -1, 0)))
        return sum(shown(piece, toward_camera) for piece in pieces) - 3 * toward_camera.z + tie_break

    inward = max(shell.walls, key=lambda wall: wall.length).inward
    sides = [Matrix.Rotation(math.radians(at + off), 2) @ inward for at in (0, 90, 180, 270) for off in (30, 60)]
    views = [Vector((*side, math.tan(math.radians(up)))).normalized() for side in sides for up in ELEVATIONS]
    return max(views, key=merit)


def _frame(camera: bpy.types.Object, shell: Shell, toward_camera: Vector, points: list[Vector]) -> None:
    """Move the camera back along its axis until every point is in the picture."""
    rotation = toward_camera.to_track_quat("Z", "Y").to_matrix()
    seen = [rotation.transposed() @ point for point in points]
    slope_x = 0.94 * math.tan(camera.data.angle / 2)
    position = Vector((0, 0, -math.inf))
    for axis, slope in enumerate((slope_x, slope_x * RESOLUTION[1] / RESOLUTION[0])):
        high, low = max(p[axis] + slope * p.z for p in seen), min(p[axis] - slope * p.z for p in seen)
        position[axis], position.z = (high + low) / 2, max(position.z, (high - low) / 2 / slope)
    location, turn, _ = (shell.matrix @ Matrix.LocRotScale(rotation @ position, rotation, None)).decompose()
    camera.matrix_world = Matrix.LocRotScale(location, turn, None)
    camera.data.clip_start, camera.data.clip_end = (metres * shell.matrix.median_scale for metres in (0.1, 500))


def _darken_backdrop(world: bpy.types.World) -> None:
    """The sky lights the room, while the camera sees a dark ground that sets the pale walls off."""
    nodes, links, colour = world.node_tree.nodes, world.node_tree.links, shader_node(world, "BACKGROUND").inputs[0]
    mix = nodes.new("ShaderNodeMixRGB")
    mix.inputs[1].default_value, mix.inputs[2].default_value = colour.default_value, BACKDROP
    links.new(nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], mix.inputs[0])
    links.new(mix.outputs[0], colour)


def main(folder_name: str) -> None:
    """Turn request.json and objects.blend in the folder into preview.png."""
    import _cycles

    folder = Path(folder_name)
    request = json.loads((folder / "request.json").read_text())
    shell = Shell(room_from_json(request["room"]))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    can_denoise = _cycles.with_openimagedenoise
    scene = new_studio("Preview", RESOLUTION, samples=12 if can_denoise else 40, sky=0.85)
    scene.cycles.use_denoising = can_denoise
    scene.cycles.denoising_prefilter, scene.cycles.denoising_quality = "FAST", "BALANCED"
    scene.cycles.sample_clamp_indirect = 2  # the inside of a lit shade throws fireflies
    scene.frame_current = request["frame"]
    _darken_backdrop(scene.world)
    with bpy.data.libraries.load(str(folder / "objects.blend")) as (_, wanted):
        wanted.objects = request["objects"]
    for obj in filter(None, wanted.objects):
        scene.collection.objects.link(obj)

    toward_camera = _viewpoint(shell)
    cut = [wall for wall in shell.walls if _is_cut_away(shell, wall, toward_camera)]
    shell.add_walls(scene.collection, lambda wall: wall in cut)
    if request["needs_floor"]:
        shell.add_floor(scene.collection)
    heights = [(wall, (-CUT_HEIGHT, CUT_HEIGHT if wall in cut else shell.room.ceiling_height)) for wall in shell.walls]
    points = [Vector((*end, z)) for wall, span in heights for end in wall.outer_ends for z in span]
    points += [corner for piece in shell.room.objects for corner in _box(shell, piece)]
    _frame(scene.camera, shell, toward_camera, points)
    sideways = Matrix.Rotation(0.45, 2) @ toward_camera.xy.normalized()
    add_sun(scene, shell.matrix.to_3x3() @ -Vector((*sideways, 1.3)), strength=1.25)
    render(scene, folder / "preview.png")
